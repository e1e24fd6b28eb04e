"""The answer to a query."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from ppimine.network import edges
from ppimine.network.evidence import evidence
from ppimine.network.excerpt import Excerpt, sampled, totals
from ppimine.network.known import known_pairs
from ppimine.network.lookup import Match, find
from ppimine.network.query import Query
from ppimine.store.view import View
from ppimine.writers.formats import format_of
from ppimine.writers.networks import REPORT, WITH_REPORT, write_network
from ppimine.writers.networks.graph import to_networkx
from ppimine.writers.omitted import Omitted
from ppimine.writers.replacing import replacing_bytes

if TYPE_CHECKING:
    import networkx

File = str | os.PathLike[str]


class Network:
    """`matches` tells what each name was taken for. `total` counts the edges before any limit."""

    def __init__(
        self, view: View, proteins: Sequence[str], query: Query, known: File | None = None
    ) -> None:
        self._view, self._query = view, query
        self._known = view.pairs(known_pairs(view, Path(known))) if known else None
        self.matches = find(view, proteins, query.orthologs)
        self._via = _asked_for(self.matches, query.families)
        self._nodes = edges.reached(view, query, self._via.keys()) if proteins else None
        self._ranked = edges.ranked(view, query, self._nodes)
        self.total: int = self._ranked["total"][0].as_py() if len(self._ranked) else 0

    def __str__(self) -> str:
        shown = len(self._ranked)
        of = f" of {self.total:,}" if shown < self.total else ""
        return f"{shown:,}{of} edge{'s' * (self.total != 1)}"

    @property
    def unmatched(self) -> list[Match]:
        return [match for match in self.matches if not match.nodes]

    @cached_property
    def edges(self) -> pa.Table:
        """A row for each pair and type, the strongest first."""
        return self._described(self._ranked)

    def evidence(self) -> pa.Table:
        """A row for each statement of these edges, also those that give them no support."""
        chosen = f"({self._paired()}) SEMI JOIN edges USING (x, y, type)"
        return evidence(self._view, chosen, edges=self._ranked)

    def excerpt(self, most_edges: int, most_statements: int, per_stance: int) -> Excerpt:
        """The strongest edges, each with its share of the statements."""
        best = self._view.table(f"FROM edges WHERE rank <= {most_edges:d}", edges=self._ranked)
        rows = sampled(self._view, self._paired(), best, most_statements, per_stance)
        counts = totals(self._view, self._paired(), self._ranked)
        return Excerpt(self._query, self._described(best), rows, counts)

    def to_networkx(self) -> "networkx.MultiDiGraph":
        return to_networkx(self.edges)

    def write(self, path: File, format: str | None = None) -> list[Omitted]:
        """In the format that the extension names. Returns what that could not hold."""
        format = format_of(Path(path), format, WITH_REPORT)
        if format != REPORT:
            return write_network(self.edges, Path(path), format)
        from ppimine.writers.report import write_report

        with replacing_bytes(Path(path)) as file:
            return write_report(self, file)

    def _paired(self) -> str:
        about = edges.touching(self._query, self._nodes)
        return f"SELECT *, {edges.pair_of(self._query)} FROM {about}"

    def _described(self, ranked: pa.Table) -> pa.Table:
        via = self._view.pairs(self._via.items())
        return edges.described(self._view, self._query, self._nodes, ranked, via, self._known)


def _asked_for(matches: Iterable[Match], families: bool) -> dict[int, str]:
    """Each node; a family that only stands for some of the names comes with those."""
    members, own = defaultdict(list), {}
    for match in matches:
        own.update(dict.fromkeys(match.nodes, ""))
        for family in match.families if families else ():
            members[family].append(match.name)
    return {family: "|".join(names) for family, names in members.items()} | own
