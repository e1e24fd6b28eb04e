"""The pairs that a database already lists: PSI-MITAB, BioGRID's tab files, or two columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, product
from operator import itemgetter
from pathlib import Path

from ppimine.errors import PpimineError
from ppimine.linking.index import NCBI, REMEMBERED
from ppimine.linking.species import BUNDLED_SPECIES
from ppimine.network.lookup import gene_called, identify
from ppimine.network.nodes import UNLINKED, families_of, merged_id, node_id
from ppimine.network.sheets import cells_in, columns, counts_rows
from ppimine.store.view import View

Names = tuple[str, ...]  # all that a row calls one partner
Pair = tuple[Names, Names]
Rows = Iterator[list[str]]

_MAMMALS = {str(taxon) for species in BUNDLED_SPECIES for taxon in species.taxa}
_GENE = re.compile(r'(?:^|\|)(?:entrez ?gene[\w/]*|ncbigene|geneid):"?(\d+)"?(?![^|(])', re.I)
_ACCESSION = re.compile(r'(?:^|\|)(?:uniprot[\w/-]*):"?([A-Z]\d\w{4,8})\b', re.I)
_FAMILY = re.compile(r'(?:^|\|)(?:fplx|famplex):"?([^|("]+)')
_SYMBOL = re.compile(r':"?([^|:"]+)"?\("?gene name"?\)')
_TAXON = re.compile(r"taxid:(-?\d+)")
_BIOGRID = (
    *("entrez gene interactor {}", "official symbol interactor {}"),
    *("organism id interactor {}", "organism interactor {}"),  # in tab3, and in tab2
)
_HEAD_ROWS = 200
_SOME = 0.25  # of a column's cells
_MITAB_COLUMNS, _NEGATIVE = 15, 35


def known_pairs(view: View, path: Path) -> set[tuple[str, str]]:
    """Of the store's nodes, by merged IDs. A family's edge is known if a member's is."""
    with cells_in(path) as rows:
        head = list(islice(rows, _HEAD_ROWS))
        read = _reader(head)
        pairs = set(read(chain(head, rows)))
    partners = set(chain.from_iterable(pairs))
    identifiers = identify(view, set(chain.from_iterable(partners)))
    stored = {identifier for (identifier,) in view.rows("SELECT id FROM nodes")}
    nodes, proteins = {}, set()
    for names in partners:
        own = {merged_id(x) for name in names for x in identifiers[name]}
        nodes[names] = own.union(*map(families_of, own)) & stored
        if read is not _two_columns or nodes[names] or any(not x.startswith(UNLINKED) for x in own):
            proteins.add(names)
    if not any(map(proteins.issuperset, pairs)):  # or every edge would look new
        raise PpimineError(
            f"{path}: no pairs of proteins; expected MITAB, a BioGRID tab file, or two columns of "
            "names, NCBI Gene IDs or UniProt accessions"
        )
    return {pair for a, b in pairs for pair in product(nodes[a], nodes[b])}


def _reader(head: list[list[str]]) -> Callable[[Rows], Iterator[Pair]]:
    if any(map(_is_biogrid_header, head)):
        return _biogrid
    return _mitab if any(map(_is_mitab, head)) else _two_columns


def _is_biogrid_header(cells: list[str]) -> bool:
    return any(_BIOGRID[0].format("a") in cell.lower() for cell in cells)


def _biogrid(rows: Rows) -> Iterator[Pair]:
    header = [cell.strip("# ").lower() for cell in next(filter(_is_biogrid_header, rows))]
    sides = [_biogrid_columns(header, side) for side in "ab"]
    width, (a, b) = max(chain(*sides)) + 1, (itemgetter(*side) for side in sides)
    partner = cache(lambda number, symbol, taxon="": _names([number], [symbol], taxon))
    return ((partner(*a(row)), partner(*b(row))) for row in rows if len(row) >= width)


def _biogrid_columns(header: list[str], side: str) -> list[int]:
    wanted = [name.format(side) for name in _BIOGRID]
    if missing := [name for name in wanted[:2] if name not in header]:
        raise PpimineError(f"BioGRID's headings, but no column {missing[0]!r}")
    return [header.index(name) for name in wanted if name in header][:3]


def _is_mitab(cells: list[str]) -> bool:
    return len(cells) >= _MITAB_COLUMNS and ":" in cells[0] and not cells[0].startswith("#")


def _mitab(rows: Rows) -> Iterator[Pair]:
    partner = lru_cache(REMEMBERED)(_from_mitab)
    for cells in filter(_is_mitab, rows):
        if cells[_NEGATIVE:] == [] or cells[_NEGATIVE].lower() != "true":
            yield partner(*cells[0:6:2], cells[9]), partner(*cells[1:6:2], cells[10])


def _from_mitab(identifier: str, others: str, aliases: str, organism: str) -> Names:
    identifiers = f"{identifier}|{others}"
    symbols = _SYMBOL.findall(f"{identifiers}|{aliases}")
    taxon = found[1] if (found := _TAXON.search(organism)) else ""
    return (
        *_names(_GENE.findall(identifiers), symbols, taxon),
        *_ACCESSION.findall(identifiers)[:1],
        *map("fplx:{}".format, _FAMILY.findall(identifiers)),
    )


def _two_columns(rows: Rows) -> Iterator[Pair]:
    """The first two that name genes, as in a SIF file; else the first two beside row numbers."""
    body = (row if any(row[1:]) else row[0].split() for row in rows if not row[0].startswith("#"))
    head = list(islice(body, _HEAD_ROWS))
    table = columns(head)
    chosen = [at for at, column in enumerate(table) if _names_genes(column)]
    if len(chosen) < 2:
        chosen = [1, 2] if len(table) > 2 and counts_rows(table[0]) else [0, 1]
    a, b = chosen[:2]
    return (((row[a],), (row[b],)) for row in chain(head, body) if len(row) > b)


def _names_genes(column: Sequence[str]) -> bool:
    genes = sum(1 for cell in column if not cell.isdigit() and gene_called(cell))
    return genes >= _SOME * len(column)


def _names(numbers: list[str], symbols: list[str], taxon: str) -> Names:
    """A symbol of another organism may mean an unlinked name, but never a human gene."""
    identifiers = [NCBI + number for number in numbers if number.isdigit()]
    if taxon in _MAMMALS or not taxon:
        return tuple(identifiers or symbols)
    return *identifiers, *(node_id(None, symbol) for symbol in symbols)
