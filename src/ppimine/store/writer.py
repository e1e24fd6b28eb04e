"""Becoming a store's one writer, and its log."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ppimine.errors import PpimineError
from ppimine.store import folder
from ppimine.store.options import Settings, differences
from ppimine.writers.printable import printable

LOCK = ".lock"
LOG = "problems.log"

_NOTHING = {LOCK, folder.DRAFTS, ".DS_Store"}  # a folder with no more than these is empty


@contextmanager
def sole_writer(path: Path, settings: Settings) -> Iterator[None]:
    """Makes the store if need be. The system frees the lock of a process that dies."""
    lock = FileLock(path / LOCK, blocking=False)
    with folder.writing(path):
        _check(path, settings)  # before the lock, whose file a foreign folder must not get
        path.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise PpimineError(f"{path}: another run is writing to this store; wait") from None
    try:
        _check(path, settings)
        folder.clear_leftovers(path)
        if not folder.committed(path):
            folder.create(path, settings)
        yield
    finally:
        with suppress(PpimineError):
            folder.clear_leftovers(path)
        lock.release()


def log(path: Path, line: str) -> None:
    with folder.writing(path), (path / LOG).open("a", -1, "utf-8", "backslashreplace") as file:
        print(time.strftime("%Y-%m-%dT%H:%M:%S%z"), printable(line), sep="\t", file=file)


def _check(path: Path, settings: Settings) -> None:
    """A store without a document is not yet bound to its settings."""
    if not os.path.lexists(path) or (path.is_dir() and {*os.listdir(path)} <= _NOTHING):
        return
    other = differences(folder.read_manifest(path)["settings"], settings)
    if other and folder.committed(path):
        raise PpimineError(
            f"{path}: the store was made with another {other}; give the same, or use a new store"
        )
