"""What a node stands for: a gene, a family or complex, or a name that has no ID."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import pyarrow as pa

from ppimine.linking.index import FAMPLEX, REMEMBERED, Gene, GeneIndex
from ppimine.words import name_key
from ppimine.writers.tables import Table

UNLINKED = "name:"

genes = cache(GeneIndex.open)


def node_id(identifier: str | None, name: str) -> str:
    """The spellings of an unlinked name share a node."""
    return identifier or UNLINKED + (name_key(name) or name)


def label_of(symbol: str, identifier: str | None) -> str:
    linked = identifier and not identifier.startswith(UNLINKED)
    return f"{symbol} ({identifier if linked else 'no ID'})"


@lru_cache(REMEMBERED)
def human_of(identifier: str) -> Gene | None:
    """The ortholog of a mouse or rat gene."""
    gene = None if identifier.startswith(UNLINKED) else genes().gene(identifier)
    return genes().gene(gene.human) if gene and gene.human else None


def merged_id(identifier: str) -> str:
    return human.id if (human := human_of(identifier)) else identifier


def spelling_table(spellings: Iterable[Sequence[Any]]) -> pa.Table:
    """Each (id, text, symbol, uniprot, taxon, uses) with its node and the one it merges into.

    That human gene gets a row too, without a text.
    """
    from ppimine.writers.tables.arrow import as_arrow

    def rows() -> Iterator[tuple[object, ...]]:
        for identifier, text, symbol, uniprot, taxon, uses in spellings:
            own = merged = node_id(identifier, text)
            if human := human_of(own):
                merged = human.id
                yield None, None, None, merged, merged, human.symbol, human.uniprot, human.taxon, 0
            label = symbol if identifier and symbol else text
            yield identifier, text, name_key(text), own, merged, label, uniprot, taxon, uses

    texts = dict.fromkeys(("id", "text", "key", "node", "merged", "symbol", "uniprot"), str)
    return as_arrow(Table({**texts, "taxon": int, "uses": int}, rows()))


@cache
def families_of(identifier: str) -> frozenset[str]:
    """The families and complexes that a human gene belongs to, at any level."""
    direct = _direct_families().get(identifier, ())
    return frozenset(direct).union(*map(families_of, direct))


@cache
def _direct_families() -> dict[str, list[str]]:
    families = defaultdict(list)
    for family in set(genes().having(FAMPLEX)):
        for member in family.members:
            families[member].append(family.id)
    return families
