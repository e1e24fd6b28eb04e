"""Files, folders and streams as documents. Each format has a module with a `read` function."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from ppimine.corpus import Corpus, LabelledPair
from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers import corpus, jsonl, pubmed, text
from ppimine.readers.stream import Replayed

Reader = Callable[[io.BufferedReader, str], Iterator[Document]]

STANDARD_INPUT = Path("-")
READERS: dict[str, Reader] = {
    ".txt": text.read,
    ".jsonl": jsonl.read,
    ".ndjson": jsonl.read,
    ".json": jsonl.read,
    ".xml": pubmed.read,
}
_HEAD_BYTES = 1024
_GZIP = b"\x1f\x8b"


def read(*inputs: str | os.PathLike[str]) -> Iterator[Document]:
    """Stream the documents of files and folders; "-" is standard input.

    Whatever can be read is yielded. After that, one PpimineError has a line for each bad file.
    """
    faults: list[str] = []
    files, _ = find_files(map(Path, inputs), faults.append)
    yield from read_files(files, faults.append)
    if faults:
        raise PpimineError("\n".join(faults))


def find_files(
    inputs: Iterable[Path], report: Callable[[str], None]
) -> tuple[list[Path], list[Path]]:
    """The files to read, and those in folders that are passed over for their extension."""
    files: list[Path] = []
    others: list[Path] = []
    for path in inputs:
        if path == STANDARD_INPUT or not os.path.isdir(path):
            files.append(path)
            continue
        before = len(files)
        for file in _walk(path, report):
            (files if _extension(file) in READERS else others).append(file)
        if len(files) == before:
            report(f"{path}: the folder has no file to read ({', '.join(READERS)}, also as .gz)")
    return files, others


def _walk(folder: Path, report: Callable[[str], None]) -> Iterator[Path]:
    """Files at any depth, in order of name, without the hidden ones."""
    for parent, folders, names in os.walk(
        folder, onerror=lambda error: report(f"{error.filename}: {error.strerror}")
    ):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def read_files(
    files: Iterable[Path],
    report: Callable[[str], None],
    advance: Callable[[int], None] = lambda size: None,
) -> Iterator[Document]:
    """`report` gets one line for each bad file, and `advance` the number of bytes of each read."""
    for path in files:
        name, count = "stdin" if path == STANDARD_INPUT else str(path), 0
        try:
            with _opened(path, advance) as stream:
                for document in _reader(path, stream.head)(io.BufferedReader(stream), name):
                    count += 1
                    yield document
        except _Damaged as error:
            report(f"{name}: after {count} documents: {error}")
        except PpimineError as error:
            report(f"{name}: {error}")


def read_corpora(*inputs: str | os.PathLike[str]) -> list[Corpus]:
    """The labelled corpora of XML files, or of those directly in a folder.

    Files with one `source`, such as a train and a test file, join into one corpus.
    """
    joined: dict[str, tuple[LabelledPair, ...]] = {}
    for path in (file for given in inputs for file in _corpus_files(Path(given))):
        try:
            with _opened(path) as stream:
                part = corpus.read_labels(io.BufferedReader(stream), path.name.partition(".")[0])
        except PpimineError as error:
            raise PpimineError(f"{path}: {error}") from error
        if not part.pairs:
            raise PpimineError(f"{path}: no sentence has a labelled pair of entities")
        earlier = joined.get(part.name, ())
        if twice := {pair.document for pair in earlier} & {pair.document for pair in part.pairs}:
            raise PpimineError(f"{path}: document {min(twice)} of {part.name} was given before")
        joined[part.name] = earlier + part.pairs
    return [Corpus(name, pairs) for name, pairs in joined.items()]


def _corpus_files(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    if files := sorted(file for file in path.glob("[!.]*") if _extension(file) == ".xml"):
        return files
    raise PpimineError(f"{path}: the folder has no corpus (.xml or .xml.gz)")


class _Damaged(PpimineError):
    """Compressed data that fails part of the way through."""


@contextmanager
def _opened(path: Path, advance: Callable[[int], None] = lambda size: None) -> Iterator[Replayed]:
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            stream = Replayed(file, _HEAD_BYTES, advance)
            compressed = stream.head.startswith(_GZIP)
            yield Replayed(gzip.GzipFile(fileobj=stream), _HEAD_BYTES) if compressed else stream
    except EOFError as error:
        raise _Damaged("truncated, the compressed data ends early") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise _Damaged(f"damaged compressed data ({error})") from error
    except OSError as error:
        raise PpimineError(error.strerror) from error


def _extension(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _reader(path: Path, head: bytes) -> Reader:
    """The content tells the format where it can, since exports are often saved as .txt."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise PpimineError("byte 0: the file is in UTF-16; save it as UTF-8")
    if head.startswith(b"%PDF-"):
        raise PpimineError("byte 0: a binary file (PDF), not text; save its text as .txt")
    if 0 in head:
        raise PpimineError(f"byte {head.index(0)}: a binary file, not UTF-8 text")
    start = head.removeprefix(codecs.BOM_UTF8).lstrip()
    if not start and len(head) < _HEAD_BYTES:
        raise PpimineError("the file is empty")
    if start.startswith((b"<?xml", b"<!DOCTYPE", b"<Pubmed", b"<corpus")):
        return corpus.read if re.search(rb"<corpus[\s>]", start) else pubmed.read
    if re.match(rb'\[\s*\{\s*"|\{\r?\n\s*"', start):
        raise PpimineError("line 1: a JSON array or indented JSON; write one object a line")
    if re.match(rb'\{\s*"', start):
        return jsonl.read
    return READERS.get(_extension(path), text.read)
