"""A real Dask scheduler and its workers, as processes that listen on loopback only."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

from distributed import Client

PRIVATE = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Loopback(ExitStack):
    """Leaving the block kills the processes."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._file = folder, folder / "scheduler.json"

    def start_scheduler(self):
        self.scheduler = self._start("scheduler", "--port", "0")
        while not (self._file.exists() and self._file.read_text().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.02)
        self.address = json.loads(self._file.read_text())["address"]

    def start_workers(self, number, **environment):
        options = ("--nthreads", "1", "--no-nanny", "--local-directory", self._folder)
        with Client(self.address, set_as_default=False) as client:
            expected = len(client.nthreads()) + number
            workers = [self._start("worker", *options, **environment) for _ in range(number)]
            client.wait_for_workers(expected, timeout=60)
        return workers

    def _start(self, *arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *PRIVATE, "--scheduler-file", self._file],
            stderr=subprocess.DEVNULL,
            cwd=self._folder,
            env={**os.environ, "OMP_NUM_THREADS": "1", **environment},
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process
