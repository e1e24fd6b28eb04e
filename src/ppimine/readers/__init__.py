"""Files, folders and streams as documents. Each format has a module with a `read` function."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.annotated import ANNOTATIONS, text_of_brat
from ppimine.readers.formats import EXTENSIONS, documents_of
from ppimine.readers.source import DEFAULTS, STANDARD_INPUT, Damaged, Reading, extension, opened
from ppimine.store import is_store

_HIDDEN = (".", "~$")


def read(
    *inputs: str | os.PathLike[str], text_column: str | None = None, given_mentions: bool = False
) -> Iterator[Document]:
    """Stream the documents of files and folders; "-" is standard input.

    Whatever can be read is yielded. After that, one PpimineError has a line for each bad file.
    """
    faults: list[str] = []
    files, _ = find_files(map(Path, inputs), faults.append)
    yield from read_files(files, faults.append, Reading(text_column, given_mentions))
    if faults:
        raise PpimineError("\n".join(faults))


def find_files(
    inputs: Iterable[Path], report: Callable[[str], None]
) -> tuple[list[Path], list[Path]]:
    """The files to read, and those in folders that are passed over for their extension."""
    files: list[Path] = []
    others: list[Path] = []
    given = list(inputs)
    named = set(given)
    for path in given:
        if path == STANDARD_INPUT or not os.path.isdir(path):
            if (text := text_of_brat(path)) == path or text not in named:
                named.add(text)
                files.append(path)
            continue
        if is_store(path):
            others.append(path)
            continue
        before = len(files)
        for file in _walk(path, report):
            if (ending := extension(file.name)) not in ANNOTATIONS:
                (files if ending in EXTENSIONS else others).append(file)
        if len(files) == before:
            report(f"{path}: the folder has no file to read ({', '.join(EXTENSIONS)})")
    return files, others


def _walk(folder: Path, report: Callable[[str], None]) -> Iterator[Path]:
    """Files at any depth, in order of name, without hidden ones, Office's locks and stores."""
    for parent, folders, names in os.walk(
        folder, onerror=lambda error: report(f"{error.filename}: {error.strerror}")
    ):
        visible = (name for name in sorted(folders) if not name.startswith("."))
        folders[:] = [name for name in visible if not is_store(Path(parent, name))]
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith(_HIDDEN))


def read_files(
    files: Iterable[Path],
    report: Callable[[str], None],
    reading: Reading = DEFAULTS,
    advance: Callable[[int], None] = lambda size: None,
) -> Iterator[Document]:
    """`report` gets one line for each bad file, and `advance` the number of bytes of each read."""
    for path in files:
        name, count = "stdin" if path == STANDARD_INPUT else str(path), 0
        try:
            with opened(path, reading, advance) as source:
                for document in documents_of(source):
                    count += 1
                    yield document
        except Damaged as error:
            report(f"{name}: after {count} documents: {error}")
        except PpimineError as error:
            report(f"{name}: {error}")
