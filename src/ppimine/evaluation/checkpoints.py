"""Finished folds, kept until their run ends so that an interrupted one can go on."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

import ppimine
from ppimine.errors import PpimineError


class Checkpoints:
    """A fold's file is named by all that its result depends on, so none is ever stale."""

    def __init__(self) -> None:
        self._folder = user_cache_path("ppimine") / "folds"
        self._used: list[Path] = []

    def file(self, *parts: bytes) -> Path:
        digests = b"".join(hashlib.sha256(part).digest() for part in (_package_digest(), *parts))
        self._used.append(self._folder / f"{hashlib.sha256(digests).hexdigest()}.npy")
        return self._used[-1]

    def clear(self) -> None:
        for file in self._used:
            file.unlink(missing_ok=True)


def load(file: Path) -> NDArray[np.float32] | None:
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(file))
    return None


def save(file: Path, result: NDArray[np.float32]) -> None:
    draft = file.with_suffix(f".{os.getpid()}.npy")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        np.save(draft, result)
        draft.replace(file)
    except OSError as error:
        cause = f"cannot keep finished folds: {error.strerror}; set XDG_CACHE_HOME to another place"
        raise PpimineError(f"{file.parent}: {cause}") from error


@cache
def _package_digest() -> bytes:
    digest = hashlib.sha256()
    for file in sorted(Path(ppimine.__file__).parent.rglob("*")):
        if file.is_file() and file.parent.name != "__pycache__":
            digest.update(file.read_bytes())
    return digest.digest()
