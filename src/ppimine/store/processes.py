"""Workers on this machine. Run as a module, this is one of them.

The pools of the standard library and of loky do not serve here: one death there fails the units
of all workers, and the workers outlive a parent that is killed.
"""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from ppimine.errors import PpimineError
from ppimine.store.running import KILLED, Pending
from ppimine.store.units import Done, Failed, in_worker

ATTEMPTS = 2


class Processes:
    """Each thread starts a process when it first needs one, and then only waits for it."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._running: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._starting = threading.Lock()
        self._closed = False

    def count(self) -> int:
        return self._jobs

    def submit(self, job: bytes) -> Pending:
        return self._threads.submit(self._run, job).result

    def close(self) -> None:
        with self._starting:
            self._closed = True
            for process in self._running.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._running.values():
            _reap(process)

    def _run(self, job: bytes) -> Done | Failed:
        for _ in range(ATTEMPTS):
            process = self._own_process()
            assert process.stdin and process.stdout
            try:
                pickle.dump(job, process.stdin)
                process.stdin.flush()
                answer: Done | Failed | PpimineError = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                _reap(process)
                continue
            if isinstance(answer, PpimineError):
                raise answer
            return answer
        return KILLED

    def _own_process(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise PpimineError("the run has ended")
            process = self._running.get(threading.get_ident())
            if not process or process.returncode is not None:
                process = self._running[threading.get_ident()] = _start()
            return process


def _start() -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the parent
        )
    except OSError as error:
        raise PpimineError(f"cannot start a worker: {error.strerror}; lower --jobs") from error


def _reap(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # leaving closes its pipes and waits for it
        pass


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not garble the answers
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """The pipe closes however the parent ends, and this process ends with it."""
        try:
            with open(0, "rb") as pipe:
                while True:
                    jobs.put(pickle.load(pipe))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError), answers:
        while True:
            try:
                pickle.dump(in_worker(jobs.get()), answers)
            except PpimineError as error:
                pickle.dump(error, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
