"""The network page. All that it shows follows from its URL."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from ppimine.errors import PpimineError
from ppimine.explorer.chart import Chart
from ppimine.explorer.details import Details
from ppimine.explorer.downloads import NETWORKS, TABLES, Writer, download_menu
from ppimine.explorer.edge_table import EdgeTable
from ppimine.explorer.filter_bar import FilterBar
from ppimine.explorer.frame import QUIET, box, line, notice, start
from ppimine.explorer.graph import ends_of
from ppimine.explorer.neighbourhood import (
    Neighbourhood,
    Shown,
    key_of,
    neighbourhood,
    statements_of,
)
from ppimine.explorer.search import search_field, tell_matches
from ppimine.phrases import counted
from ppimine.store.store import Store
from ppimine.writers.networks import stream_network

_NO_SUPPORT = "No statement supports an edge here."


class NetworkPage:
    def __init__(self, store: Store, query: str) -> None:
        self._store, self._client, self._turn = store, ui.context.client, 0
        self._shown = Shown()
        self._drawn: Shown | None = None
        self._found: Neighbourhood | None = None
        with box("row-of bar"):
            self._search = search_field(store, self._search_for)
            self._filters = FilterBar(self._change)
        self._notes, verdicts = box("notes"), box("notes")
        with box("split") as self._split:
            with box("card picture"):
                with box("row-of head"):
                    self._summary = line("Loading…", "grow summary")
                    self._collapse = ui.button("Undo expanding", on_click=self._step_back)
                    self._collapse.props(QUIET).set_visibility(False)
                    menu = download_menu("network", TABLES | NETWORKS, self._writer)
                self._chart = Chart(self._choose_edge, self._choose)
                with menu:
                    self._chart.offer_pictures()
            with box("side"):
                self._table = EdgeTable(self._choose_edge)
                self._details = Details(
                    store, verdicts, self._search_for, self._expand, self._reload
                )
        ui.on("moved", lambda event: self._open(event.args))
        start(self._open(query))

    async def _open(self, query: str) -> None:
        await self._go(lambda: Shown.from_url(query), push=False)

    async def _reload(self) -> None:
        self._drawn = None
        await self._go(lambda: self._shown, push=False)

    async def _search_for(self, names: list[str]) -> None:
        self._drawn = None
        await self._go(lambda: self._shown.choosing().changed(protein=names, expand=[]))

    async def _change(self, **changes: Any) -> None:
        await self._go(lambda: self._shown.changed(**changes))

    async def _choose(self, *key: str) -> None:
        await self._go(lambda: self._shown.choosing(*key))

    async def _choose_edge(self, number: int) -> None:
        if self._found and number < len(self._found.edges):
            await self._choose(*key_of(self._found.edges[number]))

    async def _expand(self, node: str) -> None:
        await self._change(expand=[*self._shown.expand, node])

    async def _step_back(self) -> None:
        await self._change(expand=self._shown.expand[:-1])

    def _writer(self) -> Writer:
        if not self._found:
            raise PpimineError("the network is still loading")
        return partial(stream_network, self._found.table)

    async def _go(self, wanted: Callable[[], Shown], push: bool = True) -> None:
        """A later change does not wait for this one, and discards its result."""
        self._turn = turn = self._turn + 1
        self._split.classes("busy")
        try:
            self._shown = shown = wanted()
            if push:
                self._client.run_javascript(f"ppimine.moveTo({json.dumps(shown.url('/network'))})")
            self._search.value = ", ".join(shown.protein)
            self._filters.set(shown)
            if self._drawn != shown.choosing():
                found = await asyncio.to_thread(neighbourhood, self._store, shown)
                if turn != self._turn:
                    return
                self._drawn, self._found = shown.choosing(), found
                self._draw(found)
            await self._describe(shown)
        except PpimineError as error:
            if turn == self._turn:
                self._drawn = None
                self._split.set_visibility(False)
                with self._notes.clear():
                    notice(str(error))
                    ui.link("Start again", "/network")
        finally:
            if turn == self._turn:
                self._split.classes(remove="busy")

    def _draw(self, found: Neighbourhood) -> None:
        with self._notes.clear():
            tell_matches(found.matches, self._search_for)
            if not found.edges and (not found.matches or any(x.nodes for x in found.matches)):
                filtered = self._shown.options(limit=None) != Shown().options(limit=None)
                lack = "No edge passes these filters." if filtered else _NO_SUPPORT
                notice(lack, "hint")
        self._split.set_visibility(bool(found.picture))
        self._summary.text = counted(found.total, "edge")
        if found.total > found.strongest:
            self._summary.text = f"The {found.strongest:,} strongest of {found.total:,} edges"
        if self._shown.expand:
            self._summary.text += f", and {len(found.edges) - found.strongest} by expanding"
        self._collapse.set_visibility(bool(self._shown.expand))
        self._table.show(found.edges)
        if found.picture:
            self._chart.draw(found.picture)

    async def _describe(self, shown: Shown) -> None:
        edges = self._found.edges if self._found else []
        numbers = {key_of(edge): number for number, edge in enumerate(edges)}
        number = numbers.get((shown.a or "", shown.b or "", shown.type or ""))
        self._chart.select(number)
        self._table.select(number)
        sides = ((edge, x) for edge in edges for x in "ab" if ends_of(edge)[x == "b"] == shown.a)
        if number is not None:
            statements = await asyncio.to_thread(statements_of, self._store, shown, edges[number])
            if shown is self._shown:
                self._details.show_edge(edges[number], shown, statements)
        elif not shown.b and (side := next(sides, None)):
            self._details.show_node(*side)
        else:
            self._details.show_nothing()
