"""Edges as the options of an ECharts graph. The legend is part of it, and so of its picture."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

from ppimine.document import REGULATORY, TYPES
from ppimine.explorer.layout import places
from ppimine.explorer.wording import SIGNS, claim_of
from ppimine.linking.index import FAMPLEX
from ppimine.network.nodes import UNLINKED, node_id

Edge = Mapping[str, Any]  # with a, b, a_id, b_id, type and confidence

COLOURS = {
    **{"binding": "#3b6fb6", "phosphorylation": "#e08a00", "dephosphorylation": "#8c5a2b"},
    **{"ubiquitination": "#8e4bb8", "acetylation": "#009bb0", "methylation": "#d4589c"},
    **{"modification": "#8a8f1c", "activation": "#1b9160", "inhibition": "#d2402f"},
    "regulation": "#7b8494",
}
LABEL_LETTERS = 22

_NODES = {  # by kind: the symbol, its fill and its border
    "searched": ("circle", "#1d2b45", "#1d2b45"),
    "gene": ("circle", "#b9c8e0", "#54688c"),
    "family or complex": ("diamond", "#f3dfae", "#9c7a26"),
    "no ID": ("circle", "#ffffff", "#98a0ad"),
}
_BAR = "path://M0,0H12V2.4H0Z"
_LINES = {False: "M0,4H22V7H0Z", True: "M0,4H6V7H0ZM8,4H14V7H8ZM16,4H22V7H16Z"}  # if dashed
_HEADS = {"binding": "", "inhibition": "M21,0H24V11H21Z"}


def ends_of(edge: Edge) -> tuple[str, str]:
    return node_id(edge["a_id"], edge["a"]), node_id(edge["b_id"], edge["b"])


def graph_options(
    edges: Sequence[Edge], size: complex, weight: Callable[[Edge], str], asked: Container[str] = ()
) -> dict[str, Any]:
    """`weight` puts an edge's strength in words. Users' text is never a name or a template here."""
    labels, between = dict[str, str](), defaultdict(list)
    for number, edge in enumerate(edges):
        labels.update(zip(ends_of(edge), (edge["a"], edge["b"]), strict=True))
        between[frozenset(ends_of(edge))].append(number)
    index = {node: number for number, node in enumerate(labels)}
    pairs = [(index[a], index[b]) for a, b in map(ends_of, edges)]
    short = [
        x if len(x) <= LABEL_LETTERS else x[: LABEL_LETTERS - 1] + "…" for x in labels.values()
    ]
    points = places(short, pairs, size)

    nodes = []
    for (node, label), text, point in zip(labels.items(), short, points, strict=True):
        partners = sum(node in pair for pair in between)
        nodes.append(
            {"node": node, "text": text + " ↺" * (frozenset([node]) in between), "tip": label}
            | {"x": float(point.real), "y": float(point.imag), "category": _kind(node, asked)}
            | {"symbolSize": min(11 + 3 * partners**0.5, 30)}
            | ({"label": {"fontWeight": "bold", "fontSize": 14}} if node in asked else {})
        )
    links = []
    for number, (edge, (a, b)) in enumerate(zip(edges, pairs, strict=True)):
        parallel = between[frozenset(ends_of(edge))]
        bend = (parallel.index(number) - (len(parallel) - 1) / 2) * min(0.2, 0.9 / len(parallel))
        links.append(
            {"source": a, "target": b, "tip": f"{claim_of(edge)}\n{weight(edge)}"}
            | _line(edge, bend if a < b else -bend)
        )
    return _chart(nodes, links, {edge["type"] for edge in edges}, size)


def _kind(node: str, asked: Container[str]) -> str:
    if node in asked:
        return "searched"
    if node.startswith(FAMPLEX):
        return "family or complex"
    return "no ID" if node.startswith(UNLINKED) else "gene"


def _line(edge: Edge, bend: float) -> dict[str, Any]:
    kind, width = edge["type"], 1 + 2.6 * edge["confidence"] ** 3
    head = {"—": "none", "→": "arrow", "⊣": _BAR}[SIGNS[kind]]
    style = {"color": COLOURS[kind], "width": width, "curveness": bend, "opacity": 0.8}
    return {
        "symbol": ["none", head],
        "symbolSize": 8 + width,
        "lineStyle": style | {"type": [7, 3] if kind in REGULATORY else "solid"},
    }


def _chart(
    nodes: list[dict[str, Any]], links: list[dict[str, Any]], types: set[str], size: complex
) -> dict[str, Any]:
    kinds = {
        name: {"symbol": symbol, "itemStyle": {"color": fill, "borderColor": rim, "borderWidth": 1}}
        for name, (symbol, fill, rim) in _NODES.items()
        if any(node["category"] == name for node in nodes)
    }
    keys = [{"name": name, "icon": kind["symbol"]} for name, kind in kinds.items()]
    for name in filter(types.__contains__, TYPES):
        icon = _LINES[name in REGULATORY] + _HEADS.get(name, "M18,0L27,5.5L18,11Z")
        keys.append({"name": name, "icon": f"path://{icon}"})
        kinds[name] = {"itemStyle": {"color": COLOURS[name]}}
    # ECharts fits the nodes to its box, so two hidden ones mark the corners.
    corners = [{"x": x.real, "y": x.imag, "symbol": "none", "text": ""} for x in (0j, size)]
    graph = {
        **{"type": "graph", "data": nodes + corners, "links": links, "roam": True},
        **{"left": 44, "right": 44, "top": 22, "bottom": 84, "preserveAspect": True},
        **{"draggable": True, "nodeScaleRatio": 0.2, "scaleLimit": {"min": 0.5, "max": 12}},
        "roamTrigger": "global",
        "categories": [{"name": name, **kind} for name, kind in kinds.items()],
        "label": {"show": True, "position": "bottom", "distance": 2, "color": "#1d2433"}
        | {"textBorderColor": "#fff", "textBorderWidth": 3},
        "labelLayout": {"hideOverlap": True},
        "emphasis": {"focus": "adjacency", "lineStyle": {"width": 5, "opacity": 1}},
        "blur": {"itemStyle": {"opacity": 0.3}, "label": {"opacity": 0.3}},
        "select": {"lineStyle": {"width": 7, "opacity": 1}},
    }
    return {
        **{"animation": False, "backgroundColor": "#fff", "series": [graph]},
        "legend": {"data": keys, "selectedMode": False, "bottom": 8, "itemHeight": 11},
        "tooltip": {"confine": True},
    }
