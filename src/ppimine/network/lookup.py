"""From the names and IDs that a user types to genes, and to the nodes of a store."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ppimine.errors import PpimineError
from ppimine.linking.index import FAMPLEX, NCBI, Gene, Kind
from ppimine.linking.lexicon import Lexicon
from ppimine.linking.linker import LONGEST
from ppimine.linking.species import HUMAN, MOUSE, RAT, Species
from ppimine.network.nodes import UNLINKED, families_of, genes, label_of, merged_id, node_id
from ppimine.store.view import View
from ppimine.words import name_key
from ppimine.writers.printable import printable

SUGGESTIONS = 3
HELPED = 200  # of the names that are not found, so many get suggestions: each takes a search

_NUMBER = re.compile(r"(?:(?:ncbigene|geneid|entrez):\s*)?(\d{1,10})(?:\.0)?", re.I | re.ASCII)
_DATE = re.compile(
    r"\d\d?[-./ ]+(?:mar|sep|oct|dec)\b.*|(?:mar|sep|oct|dec)[-. ]\d\d|\d+([-./])\d+\1\d{2,4}\b.*",
    re.I,
)
_ACCESSION = re.compile(r"(?:UNIPROT(?:KB)?:)?([A-Z]\d[A-Z\d]{3}\d(?:[A-Z\d]{4})?)(?:-\d+)?")
_lexicon = cache(lambda: Lexicon([genes()]))


@dataclass(frozen=True)
class Match:
    """A name as typed. Without nodes it has `suggestions`, or is a `known` gene all the same.

    `others` are the store's other genes that have this name.
    """

    name: str
    labels: tuple[str, ...] = ()  # of its nodes, such as "TP53 (ncbigene:7157)"
    nodes: frozenset[int] = frozenset()
    families: frozenset[int] = frozenset()
    known: str | None = None
    suggestions: tuple[str, ...] = ()
    others: tuple[str, ...] = ()

    def __str__(self) -> str:
        also = f"; it can also mean {' or '.join(self.others)}" if self.others else ""
        if self.labels:
            return f"{self.name} is {' and '.join(self.labels)}{also}"
        if self.known:
            return f"{self.name} is {self.known}, which no statement names{also}"
        if _DATE.fullmatch(self.name):
            return f"{self.name} is a date, which Excel makes of SEPT2 or MARCH1; give the symbol"
        hint = f"; did you mean {' or '.join(self.suggestions)}?" if self.suggestions else ""
        return f"no protein is called {self.name}{hint}"


def explicit_id(name: str) -> str | None:
    if number := _NUMBER.fullmatch(name):
        return f"{NCBI}{int(number[1])}"
    if name.startswith((FAMPLEX, UNLINKED)):
        return name
    accession = _ACCESSION.fullmatch(name.upper())
    return _by_accession().get(accession[1]) if accession else None


def gene_called(name: str, species: Sequence[Species] = (HUMAN, MOUSE, RAT)) -> Gene | None:
    """By the bundled index alone: the likeliest reading, in the first species that has one."""
    if identifier := explicit_id(name):
        return genes().gene(identifier)
    found = (_lexicon().readings(name, one) for one in species if len(name) <= LONGEST)
    readings = next(filter(None, found), [])
    typed = (x for x in readings if x.kind == Kind.SYMBOL and x.gene.symbol.lower() == name.lower())
    return next(typed, readings[0]).gene if readings else None


def identify(view: View, names: Iterable[str]) -> dict[str, list[str]]:
    """The IDs that each name may have in a store: that of its gene, if any, then its unlinked one.

    A symbol of the bundled index comes first; then a symbol or name that the store's papers use
    for a gene beyond that index; then any other name in the index, unless those papers use it only
    for other genes.
    """
    keys = {name: name_key(name) for name in names}
    used = defaultdict(list)
    for key, identifier in view.rows(_USED, "\n".join(keys.values())):
        used[key].append(identifier)
    found = {}
    for name, key in keys.items():
        if identifier := explicit_id(name):
            found[name] = [identifier]
            continue
        gene = gene_called(name)
        foreign = [x for x in used[key] if not genes().gene(x)]
        meant = [x for x in used[key] if x not in foreign]
        if gene and name_key(gene.symbol) == key:
            bundled = [gene.id, *(x for x in meant if x != gene.id and _is_lone(x, key))]
        elif gene and foreign:
            bundled = []
        elif gene and (not meant or merged_id(gene.id) in map(merged_id, meant)):
            bundled = [gene.id]
        else:
            bundled = meant[:1]
        found[name] = [*bundled, *foreign, node_id(None, name)]
    return found


def _is_lone(identifier: str, key: str) -> bool:
    """A gene with this symbol that no human one stands for, such as the mouse's Cxcl2."""
    gene = genes().gene(identifier)
    return bool(gene and gene.taxon and not gene.human and name_key(gene.symbol) == key)


_USED = f"""
WITH asked AS (SELECT DISTINCT unnest(split(?, chr(10))) AS key),
called AS (
    SELECT key, node, uses FROM names SEMI JOIN asked USING (key)
    UNION ALL SELECT key, node, uses FROM nodes JOIN asked
        ON key = regexp_replace(lower(symbol), '[^a-z0-9]', '', 'g')
    UNION ALL SELECT key, node, uses FROM nodes JOIN asked ON key = lower(uniprot)
)
SELECT key, id FROM called JOIN nodes USING (node) WHERE NOT starts_with(id, '{UNLINKED}')
GROUP BY ALL ORDER BY sum(called.uses) DESC, id
"""

_NODES = """
SELECT asked, node, merged, id, symbol
FROM (SELECT DISTINCT unnest(split(?, chr(10))) AS asked) JOIN nodes ON hash(asked) = merged
ORDER BY uses DESC, id
"""

_SIMILAR = f"""
SELECT symbol FROM (
    SELECT symbol, uses, damerau_levenshtein(lower(symbol), $1) AS distance FROM nodes
    WHERE node = merged AND jaro_similarity(lower(symbol), $1) > 0.7
)
WHERE distance <= 1 + length($1) // 4
GROUP BY symbol ORDER BY min(distance), sum(uses) DESC, symbol LIMIT {SUGGESTIONS}
"""


def find(view: View, names: Iterable[str], orthologs: bool) -> list[Match]:
    """Where orthologs stay apart, a name finds the gene in each species, and an ID only itself."""
    identifiers = identify(view, map(_typed, names))
    rivals = {name: _rivals(name, found[0]) for name, found in identifiers.items()}
    merged = {x: merged_id(x) for found in identifiers.values() for x in found}
    wanted = set(merged.values()).union(*map(families_of, merged.values()), *rivals.values())
    stored = defaultdict(list)
    for asked, *node in view.rows(_NODES, "\n".join(wanted)):
        stored[asked].append(node)

    matches, missed = [], 0
    for name, found in identifiers.items():
        labels = {
            node: label_of(symbol, identifier)
            for x in found
            for node, human, identifier, symbol in stored[merged[x]]
            if (node == human if orthologs else identifier == x or not explicit_id(name))
        }
        families = (row[0] for x in found for y in families_of(merged[x]) for row in stored[y])
        gene = None if labels else genes().gene(found[0])
        missed += (unknown := not (labels or gene))
        similar = (
            view.rows(_SIMILAR, name.lower()[:LONGEST]) if unknown and missed <= HELPED else []
        )
        matches.append(
            Match(
                name,
                tuple(labels.values()),
                frozenset(labels),
                frozenset(families),
                gene and label_of(gene.symbol, gene.id),
                tuple(symbol for (symbol,) in similar),
                tuple(row[3] for x in rivals[name] for row in stored[x] if row[2] == x)[
                    :SUGGESTIONS
                ],
            )
        )
    return matches


def _typed(name: str | int) -> str:
    if not isinstance(name, str | int):
        raise PpimineError(f"a protein is a name or an ID, not {type(name).__name__}; use *names")
    return " ".join(printable(str(name)).split())


def _rivals(name: str, chosen: str) -> list[str]:
    """The other human genes that an alias may mean. An official symbol has none."""
    readings = _lexicon().readings(name, HUMAN) if len(name) <= LONGEST else []
    if explicit_id(name) or any(reading.kind == Kind.SYMBOL for reading in readings):
        return []
    return [reading.gene.id for reading in readings if reading.gene.id != merged_id(chosen)]


@cache
def _by_accession() -> dict[str, str]:
    human = genes().having(f"\t{HUMAN.taxa[0]}\t")
    return {gene.uniprot: gene.id for gene in human if gene.uniprot}
