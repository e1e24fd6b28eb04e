"""What was found in pasted text or dropped files: each document marked up, and one network."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from nicegui import ui

from ppimine.display.labels import pair_of, rounded, species_of
from ppimine.display.markup import Row, marked
from ppimine.document import Document, Mention
from ppimine.explorer import wording
from ppimine.explorer.chart import TYPE_CELL, Chart
from ppimine.explorer.downloads import DOCUMENTS, NETWORKS, TABLES, Writer, download_menu
from ppimine.explorer.frame import box, line, notice, rich
from ppimine.explorer.gathering import partners, write_findings
from ppimine.explorer.graph import graph_options
from ppimine.explorer.limits import SHOWN_CHARACTERS
from ppimine.explorer.services import stated
from ppimine.phrases import counted
from ppimine.words import name_key
from ppimine.writers.printable import encodable

MOST_EDGES, PICTURE = 40, 600 + 470j
_COLUMNS = [
    {"name": "pair", "field": "pair", "label": "Statement", "align": "left", "classes": "pair"},
    {"name": "type", "field": "type", "label": "Type", "align": "left"},
    {"name": "note", "field": "note", "label": "", "align": "left", "classes": "bad"},
    {"name": "score", "field": "score", "label": "Score"},
]


class Findings:
    def __init__(self) -> None:
        self._documents: Sequence[Document] = ()
        self._edges: list[dict[str, Any]] = []
        with box("findings") as self.element:
            with box("side"):
                with box("card reading"):
                    with box("row-of head"):
                        self._summary = line("", "grow summary")
                        self._pages = ui.pagination(1, 1, direction_links=True, value=1)
                        self._pages.props("input color=grey-8").on_value_change(self._open)
                        menu = download_menu(
                            "interactions", TABLES | DOCUMENTS | NETWORKS, self._writer
                        )
                    self._document = box("detail")
                self._table = ui.table(rows=[], columns=_COLUMNS, row_key="number")
            with box("card picture") as self._picture:
                self._part = line("", "faint head")
                self._chart = Chart(self._choose_edge, lambda node: None)
        self._table.classes("card edges").props("dense flat hide-bottom virtual-scroll")
        self._table.add_slot("body-cell-type", TYPE_CELL)
        self._table.on(
            "rowClick", lambda x: self._mark(x.args), js_handler="(_, row) => emit(row.number)"
        )
        with menu, box("") as self._pictures:
            self._chart.offer_pictures()
        self.element.set_visibility(False)

    def show(self, documents: Sequence[Document], edges: list[dict[str, Any]]) -> None:
        self._documents, self._edges = documents, edges[:MOST_EDGES]
        self.element.set_visibility(bool(documents))
        if not documents:
            return
        found = counted(sum(edge["count"] for edge in edges), "interaction")
        names = counted(sum(len(document.mentions) for document in documents), "name")
        self._summary.text = f"{found} and {names} in {counted(len(documents), 'document')}"
        self._pages.max, self._pages.visible = len(documents), len(documents) > 1
        self._pages.value = next((at for at, x in enumerate(documents, 1) if x.interactions), 1)
        self._picture.visible = self._pictures.visible = bool(edges)
        self._part.text = f"The {MOST_EDGES} most stated of {len(edges):,} edges"
        self._part.visible = len(edges) > MOST_EDGES
        if edges:
            self._chart.draw(graph_options(self._edges, PICTURE, _weight))
        self._open()
        self.element.client.run_javascript("ppimine.showFindings()")

    @property
    def _current(self) -> Document:
        return self._documents[min(self._pages.value or 1, len(self._documents)) - 1]

    def _writer(self) -> Writer:
        return partial(write_findings, self._documents)

    def _choose_edge(self, number: int) -> None:
        for edge in self._edges[number : number + 1]:
            self._pages.value = edge["place"][0] + 1
            self._mark(edge["place"][1])

    def _open(self) -> None:
        document, rows = self._current, []
        for number, found in enumerate(document.interactions):
            a, b = partners(document, found)
            pair = encodable(pair_of(_as_drawn(a), found.type, _as_drawn(b)))
            note = "negated" if found.negated else "open question" if found.speculative else ""
            rows.append({"number": number, "pair": pair, "type": found.type, "note": note})
            rows[-1]["score"] = rounded(found.score)
        self._table.rows, self._table.visible = rows, bool(rows)
        self._mark(None)

    def _mark(self, chosen: int | None) -> None:
        document = self._current
        marks = [(x.start, x.end, "name", _meaning(x)) for x in document.mentions]
        for found in next(stated([document])).interactions:
            marks += [(x.start, x.end, "partner", "") for x in partners(document, found)]
            marks.append((*found.sentence, "states", ""))
        first = 0
        for found in () if chosen is None else document.interactions[chosen : chosen + 1]:
            a, b = partners(document, found)
            marks += [(a.start, a.end, "a", ""), (b.start, b.end, "b", "")]
            marks.append((*found.sentence, "chosen", ""))
            first = found.sentence[0] if found.sentence[1] > SHOWN_CHARACTERS else 0
        part = document.text[first : first + SHOWN_CHARACTERS]
        marks = [(x - first, y - first, kind, tip) for x, y, kind, tip in set(marks) if x >= first]
        with self._document.clear():
            rich(wording.source_of(asdict(document.paper) | {"document": document.id}), "faint")
            for note in document.skipped[:5]:
                notice(note, "hint")
            if len(part) < len(document.text):
                shown = f"Shown: characters {first:,} to {first + len(part):,}"
                notice(
                    f"{shown} of {len(document.text):,}. The table and downloads have all.", "hint"
                )
            rich(marked(part, marks) or "This document has no text.", "document")
        if chosen is not None:
            self.element.client.run_javascript("ppimine.showChosen()")


def _as_drawn(mention: Mention) -> str:
    """The text has the name and the graph the symbol, so the table has both."""
    symbol = mention.symbol or mention.text
    return (
        mention.text if name_key(symbol) == name_key(mention.text) else f"{mention.text} ({symbol})"
    )


def _meaning(mention: Mention) -> str:
    parts = mention.symbol, species_of(mention.taxon), mention.id or "no ID"
    return ", ".join(filter(None, parts))


def _weight(edge: Row) -> str:
    return f"{counted(edge['count'], 'statement')}, best score {rounded(edge['confidence'])}"
