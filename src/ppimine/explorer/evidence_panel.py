"""The sentences behind an edge. Those that give it no support are set apart."""

from collections.abc import Awaitable, Callable
from functools import partial

import pyarrow as pa
from nicegui import ui

from ppimine.display.markup import Row, sentence_of, text
from ppimine.explorer import wording
from ppimine.explorer.downloads import TABLES, download_menu
from ppimine.explorer.frame import QUIET, box, line, rich
from ppimine.explorer.neighbourhood import Shown, is_first
from ppimine.writers.networks import stream_network

PAGE = 10
SUPPORT = "Evidence for"
_APART: dict[str, Callable[[Row], bool]] = {  # a statement is under the first that fits
    "Rejected": lambda row: row["verdict"] == "rejected",
    "In retracted papers": lambda row: row["retracted"],
    "Open questions": lambda row: row["speculative"],
    "Evidence against": lambda row: row["negated"],
}
Judge = Callable[[str, bool], Awaitable[None]]


class EvidencePanel:
    def __init__(self, edge: Row, shown: Shown, statements: pa.Table, judge: Judge) -> None:
        self._edge, self._shown, self._judge = edge, shown, judge
        groups: dict[str, list[Row]] = {name: [] for name in (SUPPORT, *reversed(_APART))}
        for row in statements.to_pylist():
            groups[next((name for name, fits in _APART.items() if fits(row)), SUPPORT)].append(row)
        with box("row-of"):
            with box("grow"):
                for x in "ab":
                    name = f'<mark class="{x}">{text(edge[x])}</mark>'
                    rich(f"{name} {wording.identity_of(edge, x)}", "faint")
            download_menu("evidence", TABLES, lambda: partial(stream_network, statements))
        with box("row-of"):
            for name, rows in groups.items():
                if rows and name != SUPPORT:
                    line(f"{name}: {len(rows):,}", "tag apart")
        for name, rows in groups.items():
            if rows:
                with box("group" if name == SUPPORT else "group apart", "section"):
                    line(f"{name} ({len(rows):,})", "title")
                    self._some(box("statements"), rows)

    def _some(self, place: ui.element, rows: list[Row]) -> None:
        def more() -> None:
            button.delete()
            self._some(place, rows[PAGE:])

        with place:
            for row in rows[:PAGE]:
                self._statement(row)
            if rows[PAGE:]:
                button = ui.button(f"Show more ({len(rows) - PAGE:,} left)", on_click=more)
                button.props(QUIET)

    def _statement(self, row: Row) -> None:
        sides = "ab" if is_first(self._edge, row["a_id"], row["a"], self._shown) else "ba"
        with box("statement", "article"):
            rich(sentence_of(row, sides), "sentence")
            rich(wording.source_of(row), "faint")
            with box("row-of"):
                rich(f"{wording.partners_of(row)} · {wording.place_and_score(row)}", "faint grow")
                if row["verdict"]:
                    line(row["verdict"], f"tag {row['verdict']}")
                for name, icon in (("accept", "check"), ("reject", "close")):
                    if row["verdict"] != f"{name}ed":
                        judge = partial(self._judge, row["statement"], name == "accept")
                        ui.button(icon=icon, color="grey-7").on(
                            "click", judge, js_handler="x => x.detail < 2 && emit()"
                        ).props(f"{QUIET} size=sm title={name.title()} aria-label={name.title()}")
