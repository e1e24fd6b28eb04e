"""The review queue.

Each card has a number, its turn. The browser sends a key with the turn of the card on the screen,
and only once that has been there for a moment. A key for any other turn than the present is lost.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nicegui import ui
from nicegui.events import GenericEventArguments

from ppimine.errors import PpimineError
from ppimine.explorer.curation import Curation
from ppimine.explorer.frame import box, line, notice, start
from ppimine.explorer.parameters import Search
from ppimine.explorer.review_card import ReviewCard, key_button
from ppimine.explorer.search import search_field, tell_matches
from ppimine.explorer.verdict_list import VerdictList
from ppimine.store.store import Store

RECENT = 5
_COUNTS = "{accepted:,} accepted and {rejected:,} rejected, of {statements:,} statements"


class ReviewPage:
    def __init__(self, store: Store, query: str) -> None:
        self._store, self._turn, self._busy = store, 0, True
        self._card: ReviewCard | None = None
        with box("review"):
            with box("row-of bar"):
                self._search = search_field(store, self._search_for)
                ui.space()
                self._counts = line("", "faint counts")
            self._notes, self._faults = box("notes"), box("notes")
            self._place, self._recent = box(""), box("recent")
            self._given = VerdictList(store, self._withdraw)
        self._curation = Curation(store, Search())
        ui.on("pressed", self._pressed)
        start(self._open(query))

    async def _open(self, query: str) -> None:
        try:
            self._curation.search = search = Search.from_url(query)
            self._search.value = ", ".join(search.protein)
            matches = await asyncio.to_thread(self._store.find, *search.protein)
            with self._notes:
                tell_matches(matches, self._search_for)
            await self._next()
        except PpimineError as error:
            with self._faults:
                notice(str(error))
        self._busy = False
        await self._count()

    async def _search_for(self, names: list[str]) -> None:
        try:
            ui.navigate.to(self._curation.search.changed(protein=names).url("/review"))
        except PpimineError as error:
            with self._faults.clear():
                notice(str(error))

    async def _pressed(self, event: GenericEventArguments) -> None:
        key, turn = event.args
        if self._busy or turn != self._turn:
            return
        curation, card = self._curation, self._card
        actions: dict[str, Callable[[], None]] = {"u": curation.undo} if curation.steps else {}
        if card:
            accept = partial(curation.accept, card.correction)
            actions |= {"a": accept, "r": curation.reject, "s": curation.skip}
        if key in actions:
            await self._act(actions[key])
        elif card:
            card.press(key)

    async def _withdraw(self, serial: str) -> None:
        if not self._busy:
            await self._act(partial(self._curation.withdraw, serial))

    async def _act(self, action: Callable[[], None]) -> None:
        self._busy, failure = True, "Not saved"
        self._faults.clear()
        try:
            await asyncio.to_thread(action)
            self._card, failure = None, "Saved, but the queue cannot be read"
            await self._next()
        except PpimineError as error:
            with self._faults:
                notice(f"{failure}: {error}")
        finally:
            self._busy = False
        await self._count()

    async def _next(self) -> None:
        await asyncio.to_thread(self._curation.refill)
        self._turn += 1
        waiting, steps = self._curation.waiting, self._curation.steps
        with self._place.clear(), box("card turn").props(f"data-turn={self._turn}"):
            self._card = ReviewCard(waiting[0]) if waiting else None
            if not waiting:
                with box("empty"):
                    line("Nothing is left to review", "heading")
                    if any(not step.serial for step in steps):
                        line("Reload the page for the statements that you skipped.")
        with self._recent.clear():
            for step in steps[: -RECENT - 1 : -1]:
                with box("row-of"):
                    line(step.action, f"tag {step.action}")
                    line(step.claim)
                    if step is steps[-1]:
                        key_button("Undo", "u", "small")

    async def _count(self) -> None:
        turn = self._turn
        with suppress(PpimineError):  # the queue tells of it
            counts = await asyncio.to_thread(self._store.counts)
            if turn == self._turn:
                self._counts.text = _COUNTS.format_map(counts)
                await self._given.refresh()
