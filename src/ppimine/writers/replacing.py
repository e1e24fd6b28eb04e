"""Writing a file so that a failure leaves the older one whole."""

import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from ppimine.errors import PpimineError


@contextmanager
def replacing_bytes(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".ppimine-{secrets.token_hex(6)}.part")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PpimineError(f"{path}: cannot write: it is read-only, or not a regular file")
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise PpimineError(f"{path}: cannot write: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    with replacing_bytes(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
        yield text
        text.flush()
