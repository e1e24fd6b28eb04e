"""Word vectors from the files of SENNA, GloVe and word2vec."""

import gzip
import re
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ppimine.errors import PpimineError
from ppimine.relations.vectors import WordVectors
from ppimine.syntax.tokens import normal

MAX_WORDS = 200_000  # the first of a file, which are its commonest
MAX_WIDTH = 2_000
LONGEST_LINE = 64 * MAX_WIDTH

Entries = Iterator[tuple[bytes, NDArray[np.float32]]]


def read_vectors(path: Path) -> WordVectors:
    """Of words with one normal form ("The", "the"), the first counts."""
    found: dict[str, NDArray[np.float32]] = {}
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for word, vector in _entries(file, path):
                found.setdefault(normal(word.decode(errors="replace")), vector)
                if len(found) == MAX_WORDS:
                    break
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise PpimineError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    table = np.array(list(found.values()))
    if len(found) < 2 or not 2 <= table.shape[1] <= MAX_WIDTH or not np.isfinite(table).all():
        raise PpimineError(f"{path}: needs two words or more, of 2 to {MAX_WIDTH:,} finite numbers")
    return WordVectors.of(found, table)


def _entries(file: BufferedIOBase, path: Path) -> Entries:
    lines = iter(lambda: file.readline(LONGEST_LINE), b"")
    first = next(lines, b"").removeprefix(b"\xef\xbb\xbf")
    if header := re.fullmatch(rb"(\d+) (\d{1,4})\s*", first):  # word2vec
        words, width = map(int, header.groups())
        return _binary(file, words, width) if ".bin" in path.suffixes else _text(lines, width, 2)
    width, lines = len(first.split()), chain([first], lines)
    if not re.match(rb"\s*-?\d+\.\d", first):  # GloVe
        return _text(lines, width - 1, 1)
    lists = [folder / "words.lst" for folder in (path.parent, path.parent / "../hash")]  # SENNA
    if not (listed := next(filter(Path.is_file, lists), None)):
        raise ValueError("has no words; SENNA's need words.lst beside them or in ../hash")
    named = listed.read_bytes().split()
    return _text((word + b" " + line for word, line in zip(named, lines, strict=True)), width, 1)


def _text(lines: Iterator[bytes], width: int, first: int) -> Entries:
    """A word may hold spaces, as some of GloVe's do."""
    for number, line in enumerate(lines, start=first):
        if line.strip():
            word, *values = line.strip().rsplit(maxsplit=width)
            try:
                yield word, np.array(values, np.float32).reshape(width)
            except ValueError:
                raise ValueError(
                    f"line {number}: not a word and {width} numbers; a binary file must end in .bin"
                ) from None


def _binary(file: BufferedIOBase, words: int, width: int) -> Entries:
    for number in range(1, words + 1):
        word = b"".join(iter(lambda: file.read(1).strip(b" "), b"")).strip()
        if len(values := file.read(4 * width)) < 4 * width:
            raise ValueError(f"truncated at word {number:,} of {words:,}")
        yield word, np.frombuffer(values, "<f4")
