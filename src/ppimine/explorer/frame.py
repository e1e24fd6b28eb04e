"""What all pages have: the bar at the top, and a few kinds of element."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import background_tasks, ui

from ppimine.explorer.services import Services
from ppimine.writers.printable import encodable

PAGES = {"/text": "Text", "/network": "Network", "/review": "Review", "/docs": "API"}
FIELD = "dense outlined bg-color=white"
QUIET = "flat dense no-caps"
_BROKEN = "That failed. The terminal that runs ppimine serve has the details."


@contextmanager
def frame(services: Services, path: str) -> Iterator[None]:
    ui.add_head_html(
        '<link rel="stylesheet" href="/static/style.css"><script src="/static/page.js"></script>'
    )
    ui.colors(primary="#2b5797")
    ui.on_exception(lambda: ui.notify(_BROKEN, type="negative", timeout=0, close_button=True))
    with box("top", "nav"):
        ui.label("ppimine").classes("brand")
        for target, name in PAGES.items():
            ui.link(name, target).classes("here" if target == path else "")
        if services.served:
            line(f"Store: {services.served.path.resolve().name}", "store")
    with box("page", "main"):
        yield


def without_store() -> None:
    with box("card empty"):
        line("No store is open", "heading")
        line("A store holds what was found in many papers. Make one, and serve it:")
        line("ppimine extract PAPERS --store my-store\nppimine serve my-store", "code")
        ui.link("Try a text instead", "/text")


def not_found() -> None:
    ui.context.client.status_code = 404
    with box("card empty"):
        line("There is no such page", "heading")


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
