"""The pairs that a database already lists: PSI-MITAB, BioGRID's tab files, or two columns."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path

from ppimine.errors import PpimineError
from ppimine.linking.index import NCBI
from ppimine.linking.species import BUNDLED_SPECIES
from ppimine.network.lookup import identify, merged_id
from ppimine.network.nodes import families_of, node_id
from ppimine.readers.source import opened
from ppimine.store.view import View

Names = tuple[str, ...]  # all that a row calls one partner

_MAMMALS = {str(taxon) for species in BUNDLED_SPECIES for taxon in species.taxa}
_GENE = re.compile(r'(?:^|\|)(?:entrez ?gene[\w/]*|ncbigene|geneid):"?(\d+)"?(?![^|(])', re.I)
_ACCESSION = re.compile(r'(?:^|\|)(?:uniprot[\w/-]*):"?([A-Z]\d\w{4,8})\b', re.I)
_FAMILY = re.compile(r'(?:^|\|)(?:fplx|famplex):"?([^|("]+)')
_SYMBOL = re.compile(r':"?([^|:"]+)"?\("?gene name"?\)')
_TAXON = re.compile(r"taxid:(-?\d+)")
_BIOGRID = ("entrez gene interactor {}", "official symbol interactor {}")
_MITAB_COLUMNS, _NEGATIVE = 15, 35


def known_pairs(view: View, path: Path) -> set[tuple[str, str]]:
    """By merged IDs. A family's edge is known if it is for one of its members."""
    try:
        with opened(path) as source:
            pairs = set(_pairs(source.lines()))
    except (PpimineError, csv.Error) as error:
        raise PpimineError(f"{path}: {error}") from error
    if not pairs:
        raise PpimineError(f"{path}: no pairs; expected MITAB, a BioGRID tab file or two columns")
    partners = set(chain.from_iterable(pairs))
    identifiers = identify(view, set(chain.from_iterable(partners)))
    nodes = {}
    for names in partners:
        own = {merged_id(x) for name in names for x in identifiers[name]}
        nodes[names] = own.union(*map(families_of, own))
    return {pair for a, b in pairs for pair in product(nodes[a], nodes[b])}


def _pairs(lines: Iterator[str]) -> Iterator[tuple[Names, Names]]:
    biogrid: list[list[int]] = []
    for line in lines:
        cells = line.rstrip("\n").split("\t")
        if not biogrid and _BIOGRID[0].format("a") in line.lower():
            header = [cell.strip('#" ').lower() for cell in cells]
            biogrid = [_biogrid_columns(header, side) for side in "ab"]
        elif line.startswith("#") or not line.strip():
            continue
        elif biogrid:
            if len(cells) > max(biogrid[1]):
                a, b = ([cells[column] for column in side] for side in biogrid)
                yield _names([a[0]], [a[1]], a[2]), _names([b[0]], [b[1]], b[2])
        elif len(cells) >= _MITAB_COLUMNS and ":" in cells[0]:
            if cells[_NEGATIVE : _NEGATIVE + 1] != ["true"]:
                yield _from_mitab(cells[0:6:2], cells[9]), _from_mitab(cells[1:6:2], cells[10])
        elif len(names := _split(line)) > 1:
            yield (names[0],), (names[1],)


def _biogrid_columns(header: list[str], side: str) -> list[int]:
    wanted = [name.format(side) for name in _BIOGRID]
    organism = (f"organism id interactor {side}", f"organism interactor {side}")
    wanted.append(next((name for name in organism if name in header), organism[0]))
    if missing := [name for name in wanted if name not in header]:
        raise PpimineError(f"BioGRID's headings, but no column {missing[0]!r} between tabs")
    return [header.index(name) for name in wanted]


def _from_mitab(cells: list[str], organism: str) -> Names:
    fields = "|".join(cells)
    taxon = found[1] if (found := _TAXON.search(organism)) else ""
    others = (
        *_ACCESSION.findall(cells[0] + "|" + cells[1])[:1],
        *map("fplx:{}".format, _FAMILY.findall(fields)),
    )
    return *_names(_GENE.findall(fields), _SYMBOL.findall(fields), taxon), *others


def _names(numbers: list[str], symbols: list[str], taxon: str) -> Names:
    """A symbol of another organism may mean an unlinked name, but never a human gene."""
    identifiers = [NCBI + number for number in numbers if number.isdigit()]
    if taxon in _MAMMALS or not taxon:
        return tuple(identifiers or symbols)
    return *identifiers, *(node_id(None, symbol) for symbol in symbols)


def _split(line: str) -> list[str]:
    separator = next((mark for mark in "\t,;" if mark in line), " ")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]
