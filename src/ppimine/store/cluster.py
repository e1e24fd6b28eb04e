"""Workers of a Dask cluster. They get documents and return rows, and never touch the store."""

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker

import ppimine
from ppimine.errors import PpimineError
from ppimine.store.rows import digest
from ppimine.store.running import KILLED, Pending
from ppimine.store.units import Done, Failed, cause_of, in_worker

CONNECT_SECONDS = 10
_SAME_VERSION = "install the same ppimine for the scheduler, its workers and this command"


class Cluster:
    def __init__(self, address: str, say: Callable[[str], None]) -> None:
        self._address = address
        try:
            self._client: Any = Client(  # type: ignore[no-untyped-call]
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise PpimineError(
                f"{address}: no Dask scheduler answers ({cause_of(error)})"
            ) from error
        if not self.count():
            say(f"{address}: waiting for workers")

    def count(self) -> int:
        with self._explained():
            return sum(self._client.nthreads().values())

    def submit(self, job: bytes) -> Pending:
        with self._explained(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future = self._client.submit(extract_unit, _version(), job, pure=False)

        def wait() -> Done | Failed:
            with self._explained():
                try:
                    result: Done | Failed = future.result()
                except KilledWorker:
                    return KILLED
            return result

        return wait

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except PpimineError as error:
            raise PpimineError(f"{self._address}: {error}") from error
        except Exception as error:
            lost = isinstance(error, OSError | CancelledError) or self._client.status != "running"
            remedy = "the scheduler is lost; run the command again" if lost else _SAME_VERSION
            raise PpimineError(f"{self._address}: {remedy} ({cause_of(error)})") from error


def extract_unit(version: str, job: bytes) -> Done | Failed:
    """Checked for each unit, since a worker may join at any time."""
    if version != _version():
        raise PpimineError(f"a worker has another version of ppimine; {_SAME_VERSION}")
    return in_worker(job)


@cache
def _version() -> str:
    """A hash of the code, since installs from different commits can share a version number."""
    files = Path(ppimine.__file__).parent.rglob("*.py")
    return digest("".join(sorted(file.read_text("utf-8") for file in files)))
