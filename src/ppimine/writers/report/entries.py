"""The rows of the table: each edge with its two proteins and its statements."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ppimine.network.excerpt import Excerpt
from ppimine.network.lookup import Match
from ppimine.network.nodes import label_of
from ppimine.writers.networks.graph import Attributes, Graph

Row = dict[str, Any]


@dataclass(frozen=True)
class Protein:
    number: int
    name: str
    identifier: str | None
    uniprot: str | None
    taxon: int | None
    asked: bool


@dataclass(frozen=True)
class Entry:
    """`stances` has the statements of each stance, the strongest first."""

    number: int
    a: Protein
    b: Protein
    edge: Attributes
    stances: dict[str, list[Row]]


def entries_of(excerpt: Excerpt, matches: Sequence[Match]) -> list[Entry]:
    graph = Graph(excerpt.edges)
    asked = {label for match in matches for label in match.labels}
    proteins = {}
    for number, (name, node) in enumerate(graph.nodes.items()):
        identifier, uniprot, taxon = map(node.get, ("identifier", "uniprot", "taxon"))
        label = label_of(name.removesuffix(f" ({identifier or 'unlinked'})"), identifier)
        proteins[name] = Protein(number, name, identifier, uniprot, taxon, label in asked)
    stances: dict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in excerpt.evidence.to_pylist():
        stances[row["edge"]][row["stance"]].append(row)
    return [
        Entry(number, proteins[a], proteins[b], edge, stances[number])
        for number, (a, b, edge) in enumerate(graph.edges())
    ]


def last_name(document: str) -> str:
    """A document may be named after its file, whose folders are no reader's business."""
    return re.split(r"[/\\]", document.rstrip("/\\"))[-1]
