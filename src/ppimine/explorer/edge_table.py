"""The edges of the graph as a table."""

from collections.abc import Callable, Sequence

from nicegui import ui

from ppimine.display.labels import pair_of, rounded
from ppimine.display.markup import Row
from ppimine.explorer.chart import TYPE_CELL

_COLUMNS = (
    {"name": "pair", "label": "Pair", "align": "left", "classes": "pair"},
    {"name": "type", "label": "Type", "align": "left"},
    {"name": "confidence", "label": "Confidence", ":format": "(_, row) => row.rounded"},
    {"name": "papers", "label": "Papers"},
    {"name": "against", "label": "Against", ":format": "x => x || ''"},
)
_PAIR_CELL = """
<q-td :props="props">
    <button class="plain">{{ props.value }}</button>
    <span v-if="props.row.family" class="tag" :title="'Includes ' + props.row.family">family</span>
    <span v-if="props.row.accepted" class="tag accepted" title="Has accepted statements">✓</span>
</q-td>
"""


class EdgeTable:
    def __init__(self, choose: Callable[[int], object]) -> None:
        columns = [{**column, "field": column["name"], "sortable": True} for column in _COLUMNS]
        self._table = ui.table(rows=[], columns=columns, row_key="number").classes("card edges")
        self._table.props("dense flat hide-bottom")
        self._table.add_slot("body-cell-type", TYPE_CELL)
        self._table.add_slot("body-cell-pair", _PAIR_CELL)
        self._table.on(
            "rowClick", lambda event: choose(event.args), js_handler="(_, row) => emit(row.number)"
        )

    def show(self, edges: Sequence[Row]) -> None:
        self._table.rows = [
            {"number": number, "pair": pair_of(edge["a"], edge["type"], edge["b"])}
            | {key: edge[key] for key in ("type", "confidence", "papers", "accepted")}
            | {"against": edge["evidence_against"], "family": edge["family_of"]}
            | {"rounded": rounded(edge["confidence"])}
            for number, edge in enumerate(edges)
        ]

    def select(self, number: int | None) -> None:
        chosen = -1 if number is None else number
        self._table.props[":table-row-class-fn"] = f"x => x.number == {chosen:d} ? 'chosen' : ''"
        self._table.update()
