"""A table of edges as nodes and edges, each with its attributes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ppimine.linking.species import HUMAN
from ppimine.writers.networks.tables import columns_of, records_of, rows_of
from ppimine.writers.printable import printable

if TYPE_CHECKING:
    import networkx

Attributes = dict[str, Any]

NODE_COLUMNS = {"name": str, "identifier": str, "uniprot": str, "taxon": int}
TYPE_NAMES = {str: "string", int: "long", float: "double", bool: "boolean"}  # in GraphML and CX2
_SIDES = [[side, f"{side}_id", f"{side}_uniprot", f"{side}_taxon"] for side in "ab"]


class Graph:
    """A node goes by its symbol. Where several have that, all but the first add their ID."""

    def __init__(self, edges: pa.Table) -> None:
        self._edges = edges
        own = edges.drop_columns([name for side in _SIDES for name in side])
        self.edge_columns = {"interaction": str, **columns_of(own)}
        distinct = (edges.group_by(side).aggregate([]) for side in _SIDES)
        found = {row for table in distinct for row in rows_of(table)}
        self.nodes: dict[str, Attributes] = {}
        self._names: dict[tuple[str, str | None], str] = {}
        for symbol, identifier, *details in sorted(found, key=_precedence):
            name = printable(symbol)
            while name in self.nodes:
                name += f" ({printable(identifier or 'unlinked')})"
            self._names[symbol, identifier] = name
            self.nodes[name] = _present(NODE_COLUMNS, (name, identifier, *details))

    def edges(self) -> Iterator[tuple[str, str, Attributes]]:
        """`interaction` repeats the type, under the name that Cytoscape looks for."""
        for edge in records_of(self._edges):
            edge["interaction"] = edge["type"]
            a, b = (self._names[edge[side], edge[f"{side}_id"]] for side in "ab")
            yield a, b, {name: edge[name] for name in self.edge_columns if edge[name] is not None}


def to_networkx(edges: pa.Table) -> "networkx.MultiDiGraph":
    import networkx

    graph, result = Graph(edges), networkx.MultiDiGraph()
    result.add_nodes_from(graph.nodes.items())
    result.add_edges_from((a, b, edge["type"], edge) for a, b, edge in graph.edges())
    return result


def _precedence(node: tuple[Any, ...]) -> tuple[str, bool, bool, str]:
    symbol, identifier, _, taxon = node
    return symbol, taxon not in HUMAN.taxa, not identifier, identifier or ""


def _present(names: dict[str, type], values: tuple[object, ...]) -> Attributes:
    return {name: value for name, value in zip(names, values, strict=True) if value is not None}
