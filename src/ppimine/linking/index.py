"""A gene index: a table of genes, and a sorted array of their names' hashes.

An entry of the array packs a name's hash, its kind and the gene's row into 64 bits. Both files are
memory-mapped, so opening takes no time and processes share the pages.
"""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ppimine.document import Mention
from ppimine.linking.spelling import cased_key, is_phrase, loose_key, phrase_key

BUNDLED = Path(__file__).parents[1] / "assets/genes"
GENES, STARTS, NAMES = "genes.tsv", "starts.npy", "names.npy"
NCBI, FAMPLEX = "ncbigene:", "fplx:"
_SHORT = "^"  # stands for NCBI in the table
ROW_BITS, KIND_BITS = 19, 2
MAX_GENES = 2**ROW_BITS
REMEMBERED = 30_000  # entries of each cache


class Kind(IntEnum):
    SYMBOL = 0
    NAME = 1  # the official full name, or one that FamPlex or MeSH has found in papers
    USUAL = 2  # an alias that MeSH has found in papers
    ALIAS = 3  # also former symbols and other full names


_KINDS = tuple(Kind)


class Gene(NamedTuple):
    """A gene, or a family or complex, which has no taxon."""

    id: str
    symbol: str
    taxon: int | None = None
    uniprot: str | None = None
    human: str | None = None  # the ID of a rodent gene's human ortholog
    papers: int = 0  # that NCBI links to it, or to that ortholog
    members: tuple[str, ...] = ()  # the IDs of a family's human genes and subfamilies

    def mention(self, start: int, end: int, text: str, why: str) -> Mention:
        return Mention(start, end, text, self.id, self.symbol, self.uniprot, self.taxon, why)


@dataclass
class Named:
    gene: Gene
    names: list[tuple[str, Kind]] = field(default_factory=list)


class GeneIndex:
    def __init__(
        self, table: NDArray[np.uint8], starts: NDArray[np.uint32], entries: NDArray[np.uint64]
    ) -> None:
        self._table, self._starts, self._entries = table.data, starts.data, entries.data
        self._gene = lru_cache(REMEMBERED)(self._read_gene)

    @classmethod
    def open(cls, folder: Path = BUNDLED) -> "GeneIndex":
        arrays = (np.load(folder / name, mmap_mode="r") for name in (STARTS, NAMES))
        return cls(np.memmap(folder / GENES, mode="r"), *arrays)

    @classmethod
    def of(cls, genes: Iterable[Named]) -> "GeneIndex":
        lines, entries = [], []
        for row, named in enumerate(genes):
            *values, members = named.gene
            line = "\t".join([*(str(x or "") for x in values), *members])
            lines.append(f"{line.replace(NCBI, _SHORT)}\n".encode())
            entries += [_hashed(key) | kind << ROW_BITS | row for key, kind in _keys(named).items()]
        starts = np.cumsum([0, *map(len, lines)], dtype=np.uint32)
        table = np.frombuffer(b"".join(lines), np.uint8)
        return cls(table, starts, np.sort(np.array(entries, np.uint64)))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / GENES).write_bytes(self._table)
        np.save(folder / STARTS, self._starts)
        np.save(folder / NAMES, self._entries)

    def find(self, key: str) -> Iterator[tuple[Gene, Kind]]:
        """The genes that have a name with this key of `spelling`."""
        low, entries = _hashed(key), self._entries
        place = bisect_left(entries, low)
        while place < len(entries) and (rest := entries[place] - low) < 1 << ROW_BITS + KIND_BITS:
            kind, row = divmod(rest, MAX_GENES)
            yield self._gene(row), _KINDS[kind]
            place += 1

    def gene(self, identifier: str, taxon: int | None = None) -> Gene | None:
        """The gene with this ID or, given another `taxon`, a human gene's one ortholog there."""
        found = [gene for gene, _ in self.find(f"#{identifier}") if taxon in (None, gene.taxon)]
        found = [gene for gene in found if taxon or gene.id == identifier]
        return found[0] if len(found) == 1 else None

    def having(self, text: str) -> Iterator[Gene]:
        """The genes whose row of the table has this text, such as an accession."""
        for found in re.finditer(re.escape(text.encode(errors="replace")), self._table):
            yield self._gene(bisect_right(self._starts, found.start()) - 1)

    def _read_gene(self, row: int) -> Gene:
        line = str(self._table[self._starts[row] : self._starts[row + 1] - 1], "utf-8")
        identifier, symbol, taxon, uniprot, human, papers, *members = line.replace(
            _SHORT, NCBI
        ).split("\t")
        details = int(taxon or 0) or None, uniprot or None, human or None, int(papers or 0)
        return Gene(identifier, symbol, *details, tuple(members))


def _keys(named: Named) -> dict[str, Kind]:
    """Each key under the best kind of name that has it."""
    keys = {f"#{x}": Kind.SYMBOL for x in (named.gene.id, named.gene.human) if x}
    for name, kind in sorted(named.names, key=lambda item: item[1]):
        for key in loose_key(name), (phrase_key if is_phrase(name) else cased_key)(name):
            keys.setdefault(key, kind)
    return keys


def _hashed(key: str) -> int:
    digest = hashlib.blake2b(key.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) >> ROW_BITS + KIND_BITS << ROW_BITS + KIND_BITS
