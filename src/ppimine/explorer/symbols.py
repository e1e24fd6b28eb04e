"""How nodes and edges look in ECharts, on the graph and in its legend."""

from collections.abc import Container
from typing import Any

from ppimine.display.labels import COLOURS, SIGNS
from ppimine.document import REGULATORY
from ppimine.linking.index import FAMPLEX
from ppimine.network.nodes import UNLINKED

Options = dict[str, Any]

SEARCHED, GENE, FAMILY, NO_ID = "searched", "gene", "family or complex", "no ID"
FILLS = {SEARCHED: "#1d2b45", GENE: "#b9c8e0", FAMILY: "#f3dfae", NO_ID: "#ffffff"}

_CIRCLE, _DIAMOND = "M-9,0A9,9 0 0 0 9,0A9,9 0 0 0 -9,0Z", "M-11,0L0,11L11,0L0,-11Z"
_HEADS = {"—": "none", "→": "arrow", "⊣": "path://M0,0M0,12M0,5H12V8H0Z"}
_KEY_LINES = {False: "M0,4H22V7H0Z", True: "M0,4H6V7H0ZM8,4H14V7H8ZM16,4H22V7H16Z"}  # if dashed
_KEY_HEADS = {"—": "", "→": "M18,0L27,5.5L18,11Z", "⊣": "M21,0H24V11H21Z"}


def kind_of(node: str, asked: Container[str]) -> str:
    if node.startswith(UNLINKED):
        return NO_ID
    return SEARCHED if node in asked else FAMILY if node.startswith(FAMPLEX) else GENE


def node_look(kind: str, radius: float, margin: float) -> Options:
    """The heads of edges stop at the unseen margin, where there is more room for them."""
    reach = 9 * (radius + margin) / radius
    outline = f"M-{reach:.1f},-{reach:.1f}M{reach:.1f},{reach:.1f}{_shape(kind)}"
    return {"category": kind, "symbol": f"path://{outline}", "symbolSize": 2 * (radius + margin)}


def edge_look(type: str, confidence: float, bend: float, scale: float) -> Options:
    width = scale * (1 + 2.4 * confidence**3)
    line = {"color": COLOURS[type], "width": width, "curveness": bend, "opacity": 0.85}
    line["type"] = [7, 3] if type in REGULATORY else "solid"
    return {
        "symbol": ["none", _HEADS[SIGNS[type]]],
        "symbolSize": 9 * scale + width,
        "lineStyle": line,
    }


def legend_key(name: str) -> Options:
    """For a kind of node or a type of edge. It serves as a category of the graph too."""
    if name in FILLS:
        style = {"color": FILLS[name], "borderColor": "#54688c", "borderWidth": 1}
        return {"name": name, "icon": f"path://{_shape(name)}", "itemStyle": style}
    icon = _KEY_LINES[name in REGULATORY] + _KEY_HEADS[SIGNS[name]]
    return {"name": name, "icon": f"path://{icon}", "itemStyle": {"color": COLOURS[name]}}


def _shape(kind: str) -> str:
    return _DIAMOND if kind == FAMILY else _CIRCLE
