"""Tar and zip archives, read in place: PMC's packages, bioRxiv's MECA files, a packed folder."""

import io
import re
import tarfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from pathlib import PurePosixPath
from typing import IO, NamedTuple, cast

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.formats import EXTENSIONS, documents_of
from ppimine.readers.fulltext import unzipped
from ppimine.readers.signatures import is_zip
from ppimine.readers.source import Damaged, Source, check_expansion, extension, unpacking

MAX_DEPTH = 2  # an archive of archives
MAX_HELD_BYTES = 100_000_000  # of files that wait to see whether their article's XML follows
LISTED = 3

_PACKAGE = re.compile(r"PMC\d+(?:\.\d+)?")  # the folder of one article
_MECA_ARTICLE = re.compile(r"content/[^/]+\.xml")
_HIDDEN = re.compile(r"\.[^.]|~\$|__MACOSX")


class Entry(NamedTuple):
    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


class Member(Source):
    depth = 0


def read(source: Source) -> Iterator[Document]:
    """A bad member does not cost the others: the error that names it comes at the end."""
    if isinstance(source, Member) and source.depth >= MAX_DEPTH:
        raise PpimineError(f"over the limit of {MAX_DEPTH} archives, one inside the other")
    archive = _Archive(source)
    entries = filter(_is_readable, _zip_entries(source) if is_zip(source) else _tar_entries(source))
    try:
        for _, folder in groupby(entries, lambda entry: entry.path.parent):
            yield from archive.folder(folder)
    except tarfile.TarError as error:
        raise Damaged(f"a damaged or truncated tar archive ({error})") from error
    if faults := archive.faults:
        more = f"; and {len(faults) - LISTED} more bad files" if faults[LISTED:] else ""
        raise PpimineError("; ".join(faults[:LISTED]) + more)
    if not archive.unpacked:
        raise PpimineError(f"the archive has no file to read ({', '.join(EXTENSIONS)})")


class _Archive:
    def __init__(self, source: Source) -> None:
        self.source, self.unpacked = source, 0
        self.faults: list[str] = []

    def folder(self, entries: Iterator[Entry]) -> Iterator[Document]:
        """An article's XML stands for the PDF of its name, and for all else in a PMC package."""
        articles: set[str] = set()
        held: list[Entry] = []
        room = MAX_HELD_BYTES
        for entry in entries:
            ending, key = extension(entry.path.name), _article_of(entry.path)
            if ending == ".nxml" or (ending == ".xml" and key not in articles):
                for document in self._documents(entry):
                    if ending == ".nxml" or document.paper.full_text:
                        articles.add(key)
                    yield document
            elif (ending != ".pdf" and not _PACKAGE.fullmatch(key)) or (
                key not in articles and entry.size > room
            ):
                yield from self._documents(entry)
            elif key not in articles:
                room -= entry.size
                held.append(entry if is_zip(self.source) else _in_memory(entry))
        for entry in held:
            if _article_of(entry.path) not in articles:
                yield from self._documents(entry)

    def _documents(self, entry: Entry) -> Iterator[Document]:
        source, size = self.source, entry.size
        try:
            with unpacking():
                member = Member(entry.open(), f"{source.name}/{entry.path}", source.reading)
                member.depth = source.depth + 1 if isinstance(source, Member) else 1
                for document in documents_of(member):
                    size += len(document.text)
                    yield document
            size = max(size, member.stream.given)
        except (PpimineError, tarfile.TarError) as error:
            self.faults.append(f"{str(entry.path)!r}: {error}")
        self.unpacked += size
        packed = source.path.stat().st_size if source.path else 0
        check_expansion(packed or source.stream.given, self.unpacked)


def _zip_entries(source: Source) -> Iterator[Entry]:
    names = source.zip.namelist()
    is_meca = "manifest.xml" in names and any(map(_MECA_ARTICLE.fullmatch, names))
    for info in sorted(source.zip.infolist(), key=lambda info: info.filename.rpartition("/")):
        if not info.is_dir() and (not is_meca or _MECA_ARTICLE.fullmatch(info.filename)):
            yield Entry(
                PurePosixPath(info.filename), info.file_size, partial(unzipped, source, info)
            )


def _tar_entries(source: Source) -> Iterator[Entry]:
    with tarfile.open(fileobj=source.file, mode="r|", errors="replace") as archive:
        while info := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # they would fill the memory
            if info.isfile() and not info.issparse():
                extract = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
                yield Entry(PurePosixPath(info.name), info.size, extract)
        # tarfile takes a cut or damaged header for the end, which is two blocks of nulls.
        if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError("its end mark is missing")


def _is_readable(entry: Entry) -> bool:
    is_hidden = any(map(_HIDDEN.match, entry.path.parts))
    return extension(entry.path.name) in EXTENSIONS and not is_hidden


def _article_of(path: PurePosixPath) -> str:
    return path.parent.name if _PACKAGE.fullmatch(path.parent.name) else f"/{path.stem}"


def _in_memory(entry: Entry) -> Entry:
    return entry._replace(open=partial(io.BytesIO, entry.open().read()))
