"""The field for proteins, and what is said about the names in it."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from nicegui import ui

from ppimine.errors import PpimineError
from ppimine.explorer.frame import FIELD, QUIET, box, line
from ppimine.explorer.limits import PROTEINS
from ppimine.network.lookup import Match
from ppimine.store.store import Store

Searching = Callable[[list[str]], Awaitable[None]]


def search_field(store: Store, search: Searching) -> ui.input:
    async def submit() -> None:
        await search(await asyncio.to_thread(names_in, store, field.value or ""))

    field = ui.input(placeholder="Proteins by any name or ID: p53, Q00987").classes("search")
    field.props(f"{FIELD} aria-label=Proteins spellcheck=false").on("keydown.enter", submit)
    with field.add_slot("append"):
        ui.button(icon="search", on_click=submit).props(f"{QUIET} aria-label=Search")
    return field


def names_in(store: Store, typed: str) -> list[str]:
    """Spaces part names only where most of the words are proteins: "cyclin D1" is one name."""
    names = []
    for name in filter(None, map(str.strip, re.split(r"[;,\t\n]", typed))):
        words = name.split()
        with suppress(PpimineError):  # the search itself will tell of it
            if 1 < len(words) <= PROTEINS:
                whole, *parts = map(_means_something, store.find(name, *words))
                if not whole and sum(parts) > len(parts) / 2:
                    names += words
                    continue
        names += words if len(words) > PROTEINS else [" ".join(words)]
    return list(dict.fromkeys(names))


def name_for(store: Store, symbol: str, node: str) -> str:
    """The symbol, unless a search for it finds something else."""
    return symbol if len({x.nodes for x in store.find(symbol, node)}) == 1 else node


def tell_matches(matches: Sequence[Match], search: Searching) -> None:
    names = [match.name for match in matches]
    if found := [str(match) for match in matches if match.nodes]:
        line("; ".join(found), "matched faint").props["title"] = "\n".join(found)
    for match in (match for match in matches if not match.nodes):
        with box("notice hint row-of"):
            lack = str(replace(match, suggestions=()))
            line(f"{lack}; did you mean" if match.suggestions else lack)
            for other in match.suggestions:
                mended = [other if name == match.name else name for name in names]
                ui.button(other, on_click=lambda x=mended: search(x)).props(QUIET)


def _means_something(match: Match) -> bool:
    return bool(match.nodes or match.known)
