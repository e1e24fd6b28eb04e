"""The menu that writes what is shown into a file."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from typing import BinaryIO

from nicegui import ui

from ppimine.errors import PpimineError
from ppimine.explorer.frame import QUIET
from ppimine.phrases import counted
from ppimine.writers.formats import FORMATS
from ppimine.writers.networks import NETWORK_FORMATS
from ppimine.writers.omitted import Omitted
from ppimine.writers.printable import encodable

Writer = Callable[[BinaryIO, str], list[Omitted]]

TABLES = {"tsv": "Table (TSV)", "csv": "Table (CSV)", "xlsx": "Table (Excel)", "mitab": "PSI-MITAB"}
NETWORKS = {"graphml": "Network (GraphML)", "cx2": "Network (CX2)", "sif": "Network (SIF)"}
DOCUMENTS = {"jsonl": "JSON Lines", "bioc-xml": "BioC XML", "pubtator": "PubTator"}


def download_menu(name: str, formats: Mapping[str, str], writer: Callable[[], Writer]) -> ui.menu:
    """`writer` is asked at the click."""
    client = ui.context.client

    async def download(format: str) -> None:
        file = BytesIO()
        try:
            omitted = await asyncio.to_thread(writer(), file, format)
        except PpimineError as error:
            notes = [f"Not downloaded: {error}"]
        else:
            notes = [f"Left out {counted(x.number, x.what)}: {x.why}" for x in omitted]
            client.download(file.getvalue(), name + (FORMATS | NETWORK_FORMATS)[format])
        with client:
            for note in notes:
                ui.notify(encodable(note), type="warning", timeout=10_000)

    with ui.button("Download", icon="download").props(QUIET), ui.menu() as menu:
        for format, label in formats.items():
            ui.menu_item(label, partial(download, format)).props("dense")
    return menu
