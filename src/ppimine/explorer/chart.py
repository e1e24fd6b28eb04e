"""The graph as an element of a page."""

import json
from collections.abc import Callable
from typing import Any

from nicegui import ui

from ppimine.display.labels import COLOURS

_CLICK = "x => emit(x.dataType == 'node' ? x.data.node : x.dataIndex)"
TYPE_CELL = f"""
<q-td :props="props">
    <span class="dot" :style="{{background: {COLOURS}[props.value]}}"></span>{{{{ props.value }}}}
</q-td>
"""


class Chart:
    def __init__(self, on_edge: Callable[[int], object], on_node: Callable[[str], object]) -> None:
        self.element = ui.echart({}, renderer="svg").classes("chart")
        self.element.props('role=img aria-label="The network; its edges are also in the table"')
        self.element.on(
            "componentClick",
            lambda event: (
                on_node(event.args) if isinstance(event.args, str) else on_edge(event.args)
            ),
            js_handler=_CLICK,
        )

    def draw(self, options: dict[str, Any]) -> None:
        """From scratch: an update of the options would keep the last graph's zoom and places."""
        self._call("draw", options)

    def select(self, edge: int | None) -> None:
        self._call("select", edge)

    def offer_pictures(self) -> None:
        """As items of a menu."""
        for kind in ("png", "svg"):
            saving = f"() => ppimine.savePicture({self.element.id}, '{kind}')"
            ui.menu_item(f"Picture ({kind.upper()})").props("dense").on("click", js_handler=saving)

    def _call(self, name: str, argument: object) -> None:
        self.element.client.run_javascript(
            f"ppimine.{name}({self.element.id}, {json.dumps(argument)})"
        )
