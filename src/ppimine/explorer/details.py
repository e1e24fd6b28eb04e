"""The panel for the chosen edge or node, with the verdicts that are given from it."""

import asyncio
import json
from collections.abc import Awaitable, Callable

import pyarrow as pa
from nicegui import ui

from ppimine.display.markup import Row
from ppimine.errors import PpimineError
from ppimine.explorer import wording
from ppimine.explorer.evidence_panel import EvidencePanel
from ppimine.explorer.frame import QUIET, box, line, notice, rich
from ppimine.explorer.graph import ends_of
from ppimine.explorer.neighbourhood import Shown, key_of, weight_of
from ppimine.explorer.parameters import Search
from ppimine.explorer.search import Searching, name_for
from ppimine.phrases import counted
from ppimine.store.store import Store


class Details:
    """What became of a verdict is told in `saved`. `judged` is called after each."""

    def __init__(
        self,
        store: Store,
        saved: ui.element,
        search: Searching,
        expand: Callable[[str], Awaitable[None]],
        judged: Callable[[], Awaitable[None]],
    ) -> None:
        self._store, self._search, self._expand, self._judged = store, search, expand, judged
        self._serials: list[str] = []
        self._saved, self._saving = saved, asyncio.Lock()
        self._panel = box("card detail")

    def show_nothing(self) -> None:
        with self._panel.clear():
            line("Click an edge for its sentences, or a protein to expand it.", "faint")

    def show_edge(self, edge: Row, shown: Shown, statements: pa.Table) -> None:
        with self._panel.clear():
            with box("row-of"):
                line(wording.claim_of(edge), "heading grow")
                line(weight_of(edge), "faint")
            EvidencePanel(edge, shown, statements, self._judge)
            self._reveal(*key_of(edge))

    def show_node(self, edge: Row, side: str) -> None:
        node, symbol = ends_of(edge)[side == "b"], edge[side]

        async def search() -> None:
            await self._search([await asyncio.to_thread(name_for, self._store, symbol, node)])

        with self._panel.clear():
            line(symbol, "heading")
            rich(wording.identity_of(edge, side), "faint")
            with box("row-of"):
                ui.button("Expand", on_click=lambda: self._expand(node)).props("unelevated no-caps")
                ui.button("Search for it", on_click=search).props("flat no-caps")
                ui.link("Review its statements", Search(protein=[node]).url("/review"))
            self._reveal(node)

    def _reveal(self, *subject: str) -> None:
        ui.run_javascript(f"ppimine.reveal({self._panel.id}, {json.dumps(subject)})")

    async def _judge(self, statement: str, accept: bool) -> None:
        judge = self._store.accept if accept else self._store.reject
        await self._save(lambda: self._serials.append(judge(statement)))

    def _undo(self) -> None:
        if self._serials:
            self._store.undo(self._serials[-1])
            self._serials.pop()

    async def _save(self, saving: Callable[[], None]) -> None:
        failure = None
        async with self._saving:
            try:
                await asyncio.to_thread(saving)
            except PpimineError as error:
                failure = f"Not saved: {error}"
        with self._saved.clear():
            if failure:
                notice(failure)
            if self._serials:
                with box("row-of notice done"):
                    line(f"{counted(len(self._serials), 'verdict')} saved from this page")
                    ui.button("Undo the last", on_click=lambda: self._save(self._undo)).props(QUIET)
        if not failure:
            await self._judged()
