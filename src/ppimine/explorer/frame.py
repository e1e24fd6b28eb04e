"""What all pages have: the bar at the top, and a few kinds of element."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, BinaryIO

from nicegui import background_tasks, ui

from ppimine.errors import PpimineError
from ppimine.explorer.services import Services
from ppimine.explorer.wording import counted
from ppimine.store.rows import encodable
from ppimine.writers.omitted import Omitted

Writer = Callable[[BinaryIO, str], list[Omitted]]

PAGES = {"/text": "Text", "/network": "Network", "/review": "Review", "/api/docs": "API"}
FIELD = "dense outlined bg-color=white"
QUIET = "flat dense no-caps"


@contextmanager
def frame(services: Services, path: str) -> Iterator[None]:
    ui.add_head_html(
        '<link rel="stylesheet" href="/static/style.css"><script src="/static/page.js"></script>'
    )
    with box("top", "nav"):
        ui.label("ppimine").classes("brand")
        for target, name in PAGES.items():
            ui.link(name, target).classes("here" if target == path else "")
        if services.served:
            line(services.served.path.resolve().name, "store")
    with box("page", "main"):
        yield


def without_store() -> None:
    with box("card empty"):
        line("No store is open", "heading")
        line("A store holds what was found in many papers. Make one, and serve it:")
        line("ppimine extract PAPERS --store my-store\nppimine serve my-store", "code")
        ui.link("Try a text instead", "/text")


def box(classes: str, tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def line(text: str, classes: str = "") -> ui.label:
    return ui.label(encodable(text)).classes(classes)


def rich(html: str, classes: str = "") -> ui.html:
    """For what `wording` has escaped."""
    return ui.html(html, sanitize=False).classes(classes)


def notice(text: str, kind: str = "fault") -> ui.label:
    return line(text, f"notice {kind}").props("role=alert")


def start(work: Coroutine[Any, Any, None]) -> None:
    """While the browser is still loading the page."""
    client = ui.context.client

    async def within() -> None:
        with client:
            await work

    background_tasks.create(within())


def download_menu(
    name: str, formats: Iterable[tuple[str, str, str]], writer: Callable[[], Writer]
) -> ui.menu:
    """Each format has a name, an extension and a label. `writer` is asked at the click."""

    async def download(format: str, extension: str) -> None:
        file, client = BytesIO(), ui.context.client
        try:
            omitted = await asyncio.to_thread(writer(), file, format)
        except PpimineError as error:
            notes = [f"Not downloaded: {error}"]
        else:
            notes = [f"Left out {counted(x.number, x.what)}: {x.why}" for x in omitted]
            client.download(file.getvalue(), name + extension)
        with client:
            for note in notes:
                ui.notify(encodable(note), type="warning", timeout=10_000)

    with ui.button("Download", icon="download").props(QUIET), ui.menu() as menu:
        for format, extension, label in formats:
            ui.menu_item(label, lambda x=format, y=extension: download(x, y)).props("dense")
    return menu
