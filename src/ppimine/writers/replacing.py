"""Writing a file or a folder so that a failure leaves the older one whole."""

import io
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from ppimine.errors import PpimineError


@contextmanager
def replacing_bytes(path: Path) -> Iterator[BinaryIO]:
    with _drafting(path, os.unlink) as (target, draft):
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PpimineError(f"{path}: cannot write: it is read-only, or not a regular file")
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    with replacing_bytes(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
        yield text
        text.flush()


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """It appears once it is finished. Nothing but an empty folder is ever replaced."""
    with _drafting(path, shutil.rmtree) as (target, draft):
        if target.exists() and not (target.is_dir() and not any(target.iterdir())):
            raise PpimineError(f"{path}: exists, and is left as it is; name a new or empty folder")
        draft.mkdir()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        if target.exists():
            target.rmdir()
        draft.rename(target)


@contextmanager
def _drafting(path: Path, remove: Callable[[Path], None]) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".ppimine-{secrets.token_hex(6)}.part"
    try:
        yield target, draft
    except OSError as error:
        raise PpimineError(f"{path}: cannot write: {error.strerror}") from error
    finally:
        with suppress(OSError):
            remove(draft)
