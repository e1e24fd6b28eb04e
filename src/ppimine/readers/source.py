"""An open input, as every reader takes it, and the limits on its size."""

import gzip
import io
import json
import lzma
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO

from ppimine.document import MAX_CHARACTERS
from ppimine.errors import PpimineError
from ppimine.readers.stream import Replayed

STANDARD_INPUT = Path("-")
MAX_WHOLE_BYTES = 500_000_000  # of a format that cannot be streamed
MAX_LINE = 7 * MAX_CHARACTERS  # an escaped character takes six
EXPANSION, FREE_BYTES = 100, 50_000_000  # packed data may grow so many times, or to this size

_GZIP = b"\x1f\x8b"
_BUFFER_BYTES = 65_536


@dataclass(frozen=True)
class Reading:
    """The user's choices. With `deletions`, PubMed's notices come as documents too."""

    text_column: str | None = None
    given_mentions: bool = False
    deletions: bool = False


DEFAULTS = Reading()


class Damaged(PpimineError):
    """Compressed data that fails part of the way through."""


class Source:
    """Read it once: by `file`, `lines` or `whole`. A pipe or an archive's member has no `path`."""

    def __init__(
        self,
        file: IO[bytes],
        name: str,
        reading: Reading = DEFAULTS,
        path: Path | None = None,
        advance: Callable[[int], None] = lambda size: None,
    ) -> None:
        self.name, self.reading, self.path = name, reading, path
        stream = raw = Replayed(file, advance)
        if raw.head.startswith(_GZIP):
            unpacked = gzip.GzipFile(fileobj=raw)
            stream = Replayed(unpacked, lambda _: check_expansion(raw.given, stream.given))
        self.stream = stream
        self.file: io.BufferedReader = io.BufferedReader(stream, _BUFFER_BYTES)
        self.encoding = json.detect_encoding(stream.head)  # by the byte order mark; else UTF-8
        self.head = stream.head.decode(self.encoding, "replace")

    def lines(self) -> Iterator[str]:
        """Each ends in a line feed, whatever ended it in the file; the last may have none."""
        text = io.TextIOWrapper(self.file, self.encoding, "surrogateescape")
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), start=1):
            if len(line) == MAX_LINE:
                raise PpimineError(f"line {number}: over the limit of {MAX_LINE:,} characters")
            try:
                line.isascii() or line.encode()
            except UnicodeEncodeError as error:
                cause = "not UTF-8 text; save the file as UTF-8"
                raise PpimineError(f"line {number}: {cause}") from error
            yield line

    @cached_property
    def whole(self) -> bytes:
        if len(content := self.file.read(MAX_WHOLE_BYTES + 1)) > MAX_WHOLE_BYTES:
            raise PpimineError(f"over the limit of {MAX_WHOLE_BYTES:,} bytes; split the file")
        return content

    @cached_property
    def zip(self) -> zipfile.ZipFile:
        """`zipfile` gives no more of a member than its declared size, so those can be trusted."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.whole))
        except NotImplementedError as error:
            raise zipfile.BadZipFile(error) from error
        check_expansion(len(self.whole), sum(member.file_size for member in archive.infolist()))
        return archive


@contextmanager
def opened(
    path: Path, reading: Reading = DEFAULTS, advance: Callable[[int], None] = lambda size: None
) -> Iterator[Source]:
    piped = path == STANDARD_INPUT
    with unpacking(), nullcontext(sys.stdin.buffer) if piped else path.open("rb") as file:
        name = "stdin" if piped else str(path)
        yield Source(file, name, reading, None if piped else path, advance)


@contextmanager
def unpacking() -> Iterator[None]:
    """The faults of reading bytes, as errors for users."""
    try:
        yield
    except EOFError as error:
        raise Damaged("truncated, the compressed data ends early") from error
    except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, lzma.LZMAError) as error:
        raise Damaged(f"damaged compressed data ({error})") from error
    except UnicodeDecodeError as error:
        raise PpimineError(f"not {error.encoding.upper()} text; save the file as UTF-8") from error
    except OSError as error:
        raise PpimineError(error.strerror or str(error)) from error


def extension(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_BYTES, EXPANSION * packed):
        raise PpimineError(f"over the limit: it unpacks to more than {EXPANSION} times its size")
