"""What the network page shows for a URL. Everything here waits for the store."""

import threading
import weakref
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pyarrow as pa
from pydantic import Field

from ppimine.display.labels import rounded
from ppimine.display.markup import Row
from ppimine.explorer.graph import ends_of, graph_options
from ppimine.explorer.parameters import EdgeSearch, Name
from ppimine.network.lookup import Match
from ppimine.network.nodes import label_of, merged_id, node_id
from ppimine.phrases import counted
from ppimine.store.store import Store

SIZES = (25, 50, 100, 200)
EXPANSION, EXPANDED_NODES = 12, 20  # the edges that one expansion adds, and the most nodes
PICTURE = 760 + 580j

_whole_lock = threading.Lock()


class Shown(EdgeSearch):
    """`a`, `b` and `type` tell the chosen edge, and `a` alone the chosen node."""

    limit: int = Field(default=SIZES[1], ge=1, le=SIZES[-1])
    expand: list[Name] = Field(default=[], max_length=EXPANDED_NODES)
    a: Name | None = None
    b: Name | None = None
    type: Name | None = None

    def choosing(
        self, a: str | None = None, b: str | None = None, type: str | None = None
    ) -> "Shown":
        return self.changed(a=a, b=b, type=type)


@dataclass(frozen=True)
class Neighbourhood:
    """Of the `total` edges that the search finds, the `strongest` are in the table."""

    matches: list[Match]
    total: int
    strongest: int
    table: pa.Table
    edges: list[Row]
    picture: dict[str, Any] | None


def key_of(edge: Row) -> tuple[str, str, str]:
    return *ends_of(edge), edge["type"]


def neighbourhood(store: Store, shown: Shown) -> Neighbourhood:
    """A whole network is slow to weigh, and every visit starts with it, so it is remembered."""
    if shown.protein:
        return _gathered(store, shown)
    with _whole_lock:
        return _whole(store, weakref.ref(store.view()), shown.choosing().url(""))


@lru_cache(maxsize=16)
def _whole(store: Store, state: object, query: str) -> Neighbourhood:
    return _gathered(store, Shown.from_url(query))


def _gathered(store: Store, shown: Shown) -> Neighbourhood:
    found = store.network(*shown.protein, **shown.options())
    table = found.edges
    for node in shown.expand:
        table = pa.concat_tables([table, _further(store, shown, node, table)])
    edges = table.to_pylist()
    labels = {label for match in found.matches for label in match.labels}
    asked = {
        node
        for edge in edges
        for x, node in zip("ab", ends_of(edge), strict=True)
        if label_of(edge[x], node) in labels
    }
    picture = graph_options(edges, PICTURE, weight_of, asked) if edges else None
    return Neighbourhood(found.matches, found.total, len(found.edges), table, edges, picture)


def weight_of(edge: Row) -> str:
    return f"confidence {rounded(edge['confidence'])}, {counted(edge['papers'], 'paper')}"


def statements_of(store: Store, shown: Shown, edge: Row) -> pa.Table:
    """Only those in the edge's own direction."""
    options = shown.options(types=[edge["type"]], families=False, limit=None)
    found = store.evidence(*ends_of(edge), **options)
    if not edge["directed"]:
        return found
    sides = zip(found["a_id"].to_pylist(), found["a"].to_pylist(), strict=True)
    return found.filter(pa.array([is_first(edge, *x, shown) for x in sides], pa.bool_()))


def is_first(edge: Row, identifier: str | None, name: str, shown: Shown) -> bool:
    """Whether a statement's partner is the edge's `a`."""
    node = node_id(identifier, name)
    return (merged_id(node) if shown.orthologs else node) == ends_of(edge)[0]


def _further(store: Store, shown: Shown, node: str, table: pa.Table) -> pa.Table:
    """The node's strongest edges among those that are not in the table."""
    there = set(map(key_of, table.to_pylist()))
    limit = EXPANSION + sum(node in key[:2] for key in there)
    edges = store.network(node, **shown.options(among=False, families=False, limit=limit)).edges
    new = [key_of(edge) not in there for edge in edges.to_pylist()]
    return edges.filter(pa.array(new, pa.bool_())).slice(0, EXPANSION)
