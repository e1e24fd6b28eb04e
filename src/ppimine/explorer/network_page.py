"""The network page. All that it shows follows from its URL."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow as pa
from nicegui import ui

from ppimine.errors import PpimineError
from ppimine.explorer import wording
from ppimine.explorer.chart import Chart
from ppimine.explorer.edge_table import EdgeTable
from ppimine.explorer.evidence_panel import TABLES, EvidencePanel
from ppimine.explorer.filter_bar import FilterBar
from ppimine.explorer.frame import QUIET, box, download_menu, line, notice, rich, start
from ppimine.explorer.graph import ends_of
from ppimine.explorer.neighbourhood import (
    Neighbourhood,
    Shown,
    key_of,
    neighbourhood,
    statements_of,
    weight_of,
)
from ppimine.explorer.parameters import Search
from ppimine.explorer.search import name_for, search_field, tell_matches
from ppimine.explorer.wording import Row, counted
from ppimine.store.store import Store
from ppimine.writers.networks import stream_network

_FILES = (
    *TABLES,
    ("graphml", ".graphml", "Network (GraphML)"),
    ("cx2", ".cx2", "Network (CX2)"),
    ("sif", ".sif", "Network (SIF)"),
)


class NetworkPage:
    def __init__(self, store: Store, query: str) -> None:
        self._store, self._shown = store, Shown()
        self._found: tuple[Shown, Neighbourhood] | None = None
        self._verdicts: list[str] = []
        self._turn = asyncio.Lock()
        with box("row-of bar"):
            self._search = search_field(store, self._search_for)
            self._filters = FilterBar(self._change)
        self._notes = box("notes")
        with box("split") as self._split:
            with box("card picture"):
                with box("row-of head"):
                    self._summary = line("", "grow summary")
                    self._collapse = ui.button("Undo expanding", on_click=self._step_back)
                    self._collapse.props(QUIET).set_visibility(False)
                    self._menu = download_menu("network", _FILES, self._writer)
                self._chart = Chart(self._choose_edge, self._choose)
                with self._menu:
                    self._chart.offer_pictures()
            with box("side"):
                self._table = EdgeTable(self._choose_edge)
                self._detail = box("card detail")
        ui.on("moved", lambda event: self._go(lambda: Shown.from_url(event.args), push=False))
        start(self._go(lambda: Shown.from_url(query), push=False))

    async def _search_for(self, names: list[str]) -> None:
        await self._go(lambda: self._shown.choosing().changed(protein=names, expand=[]))

    async def _change(self, **changes: Any) -> None:
        await self._go(lambda: self._shown.changed(**changes))

    async def _choose(self, *key: str) -> None:
        await self._go(lambda: self._shown.choosing(*key))

    async def _choose_edge(self, number: int) -> None:
        for edge in self._found[1].edges[number : number + 1] if self._found else ():
            await self._choose(*key_of(edge))

    async def _step_back(self) -> None:
        await self._change(expand=self._shown.expand[:-1])

    def _writer(self) -> Callable[..., Any]:
        assert self._found
        return partial(stream_network, self._found[1].table)

    async def _go(self, wanted: Callable[[], Shown], push: bool = True, anew: bool = False) -> None:
        """One change at a time, each on top of the one before."""
        async with self._turn:
            self._split.classes("busy")
            try:
                self._shown = shown = wanted()
                if push:
                    ui.run_javascript(f"ppimine.moveTo({json.dumps(shown.url('/network'))})")
                if anew or not self._found or self._found[0] != shown.choosing():
                    self._search.value = ", ".join(shown.protein)
                    self._filters.set(shown)
                    found = await asyncio.to_thread(neighbourhood, self._store, shown)
                    self._found = shown.choosing(), found
                    self._draw(found)
                await self._describe(self._found[1].edges)
            except PpimineError as error:
                self._found = None
                self._split.set_visibility(False)
                with self._notes.clear():
                    notice(str(error))
                    ui.link("Start again", "/network")
            finally:
                self._split.classes(remove="busy")

    def _draw(self, found: Neighbourhood) -> None:
        with self._notes.clear():
            tell_matches(found.matches, self._search_for)
            if not found.edges and (not found.matches or any(x.nodes for x in found.matches)):
                filtered = self._shown.options(limit=None) != Shown().options(limit=None)
                notice("No edge passes these filters." if filtered else "No edges here.", "hint")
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

    async def _describe(self, edges: list[Row]) -> None:
        shown, keys = self._shown, list(map(key_of, edges))
        key = shown.a, shown.b, shown.type
        number = keys.index(key) if key in keys else None
        self._chart.select(number)
        self._table.select(number)
        if number is not None:
            statements = await asyncio.to_thread(statements_of, self._store, shown, edges[number])
            self._describe_edge(edges[number], statements)
            return
        sides = ((edge, x) for edge in edges for x in "ab" if ends_of(edge)[x == "b"] == shown.a)
        with self._detail.clear():
            self._offer_undo()
            if not shown.b and (side := next(sides, None)):
                self._describe_node(*side)
            else:
                line("Click an edge for its sentences, or a protein to expand it.", "faint prompt")

    def _describe_edge(self, edge: Row, statements: pa.Table) -> None:
        with self._detail.clear():
            self._offer_undo()
            with box("row-of"):
                line(wording.claim_of(edge), "heading grow")
                line(weight_of(edge), "faint")
            EvidencePanel(edge, self._shown, statements, self._judge)
        ui.run_javascript(f"ppimine.reveal({self._detail.id}, {json.dumps(key_of(edge))})")

    def _describe_node(self, edge: Row, x: str) -> None:
        node = ends_of(edge)[x == "b"]

        async def centre() -> None:
            await self._search_for([await asyncio.to_thread(name_for, self._store, edge[x], node)])

        line(edge[x], "heading")
        rich(wording.identity(edge[f"{x}_id"], edge[f"{x}_uniprot"], edge[f"{x}_taxon"]), "faint")
        with box("row-of"):
            expand = ui.button("Expand", icon="hub").props("unelevated no-caps")
            expand.on_click(lambda: self._change(expand=[*self._shown.expand, node]))
            ui.button("Search for it", on_click=centre).props("flat no-caps")
            ui.link("Review its statements", Search(protein=[node]).url("/review"))

    def _offer_undo(self) -> None:
        if self._verdicts:
            with box("row-of notice done"):
                line(f"{counted(len(self._verdicts), 'verdict')} saved from this page", "grow")
                ui.button("Undo the last", on_click=self._undo).props(QUIET)

    async def _judge(self, statement: str, accept: bool) -> None:
        judge = self._store.accept if accept else self._store.reject
        await self._save(lambda: self._verdicts.append(judge(statement)))

    async def _undo(self) -> None:
        def undo() -> None:
            for serial in self._verdicts[-1:]:
                self._store.undo(serial)
                self._verdicts.remove(serial)

        await self._save(undo)

    async def _save(self, saving: Callable[[], None]) -> None:
        with self._split:  # the button that was clicked may be gone by the end
            try:
                async with self._turn:
                    await asyncio.to_thread(saving)
            except PpimineError as error:
                with self._notes:
                    notice(f"Not saved: {error}")
            else:
                await self._go(lambda: self._shown, push=False, anew=True)
