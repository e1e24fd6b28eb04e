"""A unit of work: consecutive documents, from one input or many, that are committed together."""

import os
import pickle
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, cast

import pyarrow as pa

from ppimine.batching import batched
from ppimine.document import MAX_CHARACTERS, Document
from ppimine.errors import PpimineError, naming
from ppimine.extractor import CHUNK_CHARACTERS, DOCUMENT_OVERHEAD, Extractor
from ppimine.store import rows
from ppimine.store.options import Options, differences
from ppimine.store.tally import Tally

# Units grow with the store: a small job still spreads over the cores, a large one has few parts.
FIRST_CHARACTERS = CHUNK_CHARACTERS
GROWTH = 20  # characters for each document that came before
MOST_CHARACTERS = 10 * CHUNK_CHARACTERS

_loading = threading.Lock()


class Entry(NamedTuple):
    """A document, with the columns of the documents table that tell where it came from."""

    document: Document
    added: int
    source: str
    stamp: str
    place: int
    last: bool


Unit = list[Entry]


@dataclass(frozen=True)
class Done:
    name: str
    tables: dict[str, pa.Table]
    tally: Tally
    warnings: list[str]


@dataclass(frozen=True)
class Failed:
    cause: str


def pack(entries: Iterable[Entry]) -> Iterator[Unit]:
    def share(entry: Entry) -> float:
        return size(entry) / min(FIRST_CHARACTERS + GROWTH * entry.added, MOST_CHARACTERS)

    return batched(entries, share, 1)


def size(entry: Entry) -> int:
    return len(entry.document.text) + DOCUMENT_OVERHEAD


@dataclass(frozen=True)
class Work:
    """What a worker needs beside a unit. It is sent with each, since workers come and go."""

    options: Options
    settings: tuple[tuple[str, object], ...]

    def run(self, unit: Unit, extractor: Extractor) -> Done | Failed:
        try:
            found = list(extractor.extract(entry.document for entry in unit))
            if len(found[0].text) > MAX_CHARACTERS:  # so large that it is alone in its unit
                return Failed(found[0].skipped[0])
            return self._done(unit, found)
        except Exception as error:
            return Failed(f"not read: {cause_of(error)}")

    def _done(self, unit: Unit, found: list[Document]) -> Done:
        origins = [(entry.document.id, *entry[1:]) for entry in unit]
        name = f"{unit[0].added:012d}-{rows.digest(repr((self.settings, origins)))[:16]}"
        tables = rows.tables(found, name, unit[0].added, unit[0].source)
        columns = {field: [getattr(entry, field) for entry in unit] for field in Entry._fields[1:]}
        tables["documents"] = rows.with_columns(tables["documents"], **columns)
        tally = Tally()
        for document in found:
            tally.count(
                document, sum(not (x.negated or x.speculative) for x in document.interactions)
            )
        warnings = [f"document {each.id}: {note}" for each in found for note in each.skipped]
        return Done(name, tables, tally, warnings)


def in_worker(job: bytes) -> Done | Failed:
    """`job` is a pickled Work and Unit. A worker that is unfit for it raises a PpimineError."""
    work, unit = cast(tuple[Work, Unit], pickle.loads(job))
    with _loading:
        extractor = _extractor(work)
    return work.run(unit, extractor)


def cause_of(error: Exception) -> str:
    message = " ".join(str(error).split())
    return message if isinstance(error, PpimineError) else f"{type(error).__name__}: {message}"


@lru_cache(maxsize=1)
def _extractor(work: Work) -> Extractor:
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    with naming("a worker cannot do this job"):
        if other := differences(work.options.settings(), dict(work.settings)):
            raise PpimineError(f"it has another {other}")
        return work.options.extractor(jobs=1)
