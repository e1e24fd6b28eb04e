"""From inputs to the documents that a store still lacks."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers import read_files
from ppimine.readers.annotated import annotation_files
from ppimine.readers.source import STANDARD_INPUT, Reading, extension
from ppimine.store.inventory import STREAM, Inventory
from ppimine.store.listening import Listener
from ppimine.store.options import file_hash
from ppimine.store.rows import digest
from ppimine.store.units import Entry, cause_of

Input = Path | Iterable[Document]

_NEVER_TABLES = (".xml", ".nxml", ".pdf", ".docx", ".nbib", ".ris", ".bib")


class Intake:
    """`stamps` has the stamp of each file met, by source; `flawed` the sources with a fault."""

    def __init__(self, inventory: Inventory, reading: Reading, listener: Listener) -> None:
        self._inventory, self._reading, self._listener = inventory, reading, listener
        self._added = self._settled = inventory.next_added - 1
        self._ahead: deque[tuple[int, int]] = deque()  # bytes read, after the `added` they follow
        self.stamps: dict[str, str] = {}
        self.flawed: set[str] = set()

    def entries(self, inputs: Iterable[Input]) -> Iterator[Entry]:
        for item in inputs:
            if not isinstance(item, Path):
                yield from self._stream("documents", item)
            elif item == STANDARD_INPUT:
                yield from self._stream("stdin", self._read(item, "stdin"))
            elif os.path.isfile(item):
                yield from self._file(item)
            else:
                yield from self._stream(str(item), self._read(item, str(item)))

    def settle(self, added: int) -> None:
        """Progress follows the documents that are dealt with, not the reading ahead of them."""
        self._settled = added
        while self._ahead and self._ahead[0][0] <= added:
            self._listener.advance(self._ahead.popleft()[1])

    def _advance(self, size: int) -> None:
        self._ahead.append((self._added, size))
        self.settle(self._settled)

    def _file(self, path: Path) -> Iterator[Entry]:
        source = os.path.realpath(path).encode(errors="backslashreplace").decode()
        try:
            stamp, size = self._stamp(path, source), os.path.getsize(path)
        except (PpimineError, OSError) as error:
            self._listener.fault(str(error))
            return
        if source in self.stamps:  # named twice
            self._advance(size)
            return
        self.stamps[source] = stamp
        if finished := self._inventory.finished(stamp):
            self._listener.tally.known += finished
            self._advance(size)
            return
        stored = self._inventory.places(stamp)
        documents = self._guarded(self._read(path, source), source)
        for place, (document, following) in enumerate(pairwise(chain(documents, [None]))):
            if document and self._is_new(place, stored):
                last = following is None and source not in self.flawed
                self._added += 1
                yield Entry(document, self._added, source, stamp, place, last)

    def _stream(self, source: str, documents: Iterable[Document]) -> Iterator[Entry]:
        """A stream cannot be known in advance, so each of its documents is known by content."""
        for document in self._guarded(documents, source):
            place = int(digest(repr(document))[:15], 16)
            if self._is_new(place, self._streamed):
                self._added += 1
                yield Entry(document, self._added, source, STREAM, place, False)

    @cached_property
    def _streamed(self) -> Counter[int]:
        return self._inventory.places(STREAM)

    def _is_new(self, place: int, stored: Counter[int]) -> bool:
        if not stored[place]:
            return True
        stored[place] -= 1
        self._listener.tally.known += 1
        return False

    def _stamp(self, path: Path, source: str) -> str:
        files = [path]
        if self._reading.given_mentions:
            files += annotation_files(path)
        column = None if extension(path.name) in _NEVER_TABLES else self._reading.text_column
        return digest(repr((source, column, *map(file_hash, files))))

    def _read(self, path: Path, source: str) -> Iterator[Document]:
        def fault(line: str) -> None:
            self.flawed.add(source)
            self._listener.fault(line)

        return read_files([path], fault, self._reading, self._advance)

    def _guarded(self, documents: Iterable[Document], source: str) -> Iterator[Document]:
        """Whatever one input raises, a job of days must get past it."""
        try:
            for document in documents:
                if not isinstance(document, Document):
                    raise PpimineError(f"expected a Document, not {type(document).__name__}")
                yield document
        except Exception as error:
            self.flawed.add(source)
            self._listener.fault(f"{source}: {cause_of(error)}")
