"""`Store`: a folder of findings to add to, to query and to curate."""

import os
import threading
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.network import edges
from ppimine.network.evidence import evidence
from ppimine.network.lookup import Match, find
from ppimine.network.network import Network
from ppimine.network.query import Query
from ppimine.store import folder, judging, verdicts
from ppimine.store.index import database_faults, index_of
from ppimine.store.tally import Tally
from ppimine.store.view import View, among

File = str | os.PathLike[str]


class Store:
    """Each call sees the store as it stands then. Several threads may call at once."""

    def __init__(self, path: File) -> None:
        self.path = Path(path)
        self._verdicts = self.path / verdicts.FILE
        self._scratch = TemporaryDirectory(prefix="ppimine-", ignore_cleanup_errors=True)
        self._lock = threading.Lock()
        self._current: tuple[object, View] | None = None

    def add(self, *inputs: File | Document | Iterable[Document], **options: Any) -> Tally:
        """Extract from what the store lacks, making it if need be. See `adding.add`."""
        from ppimine.store.adding import add

        tally = add(self.path, *inputs, **options)
        self.view()
        return tally

    def network(self, *proteins: str, known: File | None = None, **options: Any) -> Network:
        """The edges of these proteins, or all. `options` are the fields of `Query`."""
        return Network(self.view(), proteins, Query(**options), known)

    def evidence(self, a: str, b: str, **options: Any) -> pa.Table:
        """Every statement about the pair, in either direction, whether or not it counts."""
        view, query = self.view(), Query(**options)
        sides = [_nodes(find(view, [name], query.orthologs)[0], query) for name in (a, b)]
        one, other = (" AND ".join(map(among, query.ends, x)) for x in (sides, sides[::-1]))
        between = edges.touching(replace(query, among=True), sides[0] | sides[1])
        chosen = f"{between} WHERE {one} OR {other}"
        return evidence(view, chosen, query.limit)

    def find(self, *names: str) -> list[Match]:
        return find(self.view(), names, orthologs=True)

    def queue(self, *proteins: str, limit: int | None = 100, **options: Any) -> pa.Table:
        """The statements that support an edge and have no verdict yet, the likeliest first."""
        view, query = self.view(), Query(limit=limit, **options)
        found = (_nodes(match, query) for match in find(view, proteins, query.orthologs))
        about = edges.touching(query, frozenset().union(*found) if proteins else None)
        chosen = f"{about} WHERE {edges.COUNTS} AND NOT negated AND accepted IS NULL"
        return evidence(view, chosen, limit)

    def accept(
        self,
        statement: str,
        *,
        type: str | None = None,
        a: str | None = None,
        b: str | None = None,
        reverse: bool = False,
    ) -> str:
        """Accept it, with any corrections. Returns the verdict's serial, which `undo` takes."""
        verdict = self._verdict_on(statement)
        claim = judging.corrected(verdict.claim, type, a, b, reverse)
        verdicts.save(self._verdicts, replace(verdict, claim=claim))
        return verdict.serial

    def reject(self, statement: str) -> str:
        verdict = replace(self._verdict_on(statement), accepted=False)
        verdicts.save(self._verdicts, verdict)
        return verdict.serial

    def undo(self, serial: str) -> None:
        """Take a verdict back, so that the one before it holds again, if there was one."""
        folder.read_manifest(self.path)
        verdicts.undo(self._verdicts, serial)

    def counts(self) -> dict[str, int]:
        (found,) = self.view().table(_COUNTS).to_pylist()
        return dict(found)

    def view(self) -> View:
        """Builds the index, if the store has changed since the last one."""
        folder.read_manifest(self.path)
        with self._lock:
            while True:
                units = folder.committed(self.path)
                try:
                    return self._view_of(units)
                except PpimineError:
                    if units == folder.committed(self.path):  # or a writer took parts away
                        raise

    def _view_of(self, units: list[str]) -> View:
        with database_faults(self.path):
            scratch = Path(self._scratch.name)
            status = self._verdicts.stat() if self._verdicts.exists() else None
            state = units, status and (status.st_size, status.st_mtime_ns)
            if not self._current or self._current[0] != state:
                index = index_of(self.path, units, scratch)
                given = verdicts.read_verdicts(self._verdicts)
                self._current = state, View(self.path, index, given, scratch)
            return self._current[1]

    def _verdict_on(self, statement: str) -> verdicts.Verdict:
        return judging.verdict_on(self.path, self.view(), statement)


_COUNTS = """
SELECT (SELECT count(*) FROM papers) AS papers, count(*) AS statements,
    count(*) FILTER (accepted) AS accepted, count(*) FILTER (NOT accepted) AS rejected
FROM statements
"""


def _nodes(match: Match, query: Query) -> frozenset[int]:
    return match.nodes | match.families if query.families else match.nodes
