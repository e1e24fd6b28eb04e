"""Edges as the options of an ECharts graph. The legend is part of it, and so of its picture."""

from cmath import phase
from collections.abc import Callable, Container, Sequence

from ppimine.display.labels import shortened
from ppimine.display.layout import places
from ppimine.display.markup import Row
from ppimine.document import TYPES
from ppimine.explorer.symbols import (
    FILLS,
    Options,
    edge_look,
    kind_of,
    legend_key,
    node_look,
)
from ppimine.explorer.wording import claim_of
from ppimine.network.nodes import node_id

NODE_HEIGHT, LETTER_WIDTH = 22, 8  # with its label
NODE_AREA = 6000  # with fewer pixels than these for each, the nodes are drawn smaller
BUNDLE = 20  # pixels by which parallel edges bend apart

_BOLD = {"fontWeight": "bold", "fontSize": 14}
_SIDES = {"bottom": (1j, 1.2), "top": (-1j, 1.2), "right": (1, 0.55), "left": (-1, 0.55)}  # radians


def ends_of(edge: Row) -> tuple[str, str]:
    return node_id(edge["a_id"], edge["a"]), node_id(edge["b_id"], edge["b"])


def graph_options(
    edges: Sequence[Row], size: complex, weight: Callable[[Row], str], asked: Container[str] = ()
) -> Options:
    """An edge has a, b, a_id, b_id, type, directed and confidence.

    `weight` puts its strength in words. Users' text goes only into `text` and `tip`, which
    ECharts does not interpret.
    """
    labels = {node: edge[x] for edge in edges for x, node in zip("ab", ends_of(edge), strict=True)}
    index = {node: number for number, node in enumerate(labels)}
    pairs = [(index[a], index[b]) for a, b in map(ends_of, edges)]
    joined = list(zip(edges, pairs, strict=True))
    texts = [shortened(label) + " ↺" * ((x, x) in pairs) for x, label in enumerate(labels.values())]
    scale = min(1, (size.real * size.imag / NODE_AREA / len(labels)) ** 0.5)
    boxes = [complex(LETTER_WIDTH * len(text), NODE_HEIGHT) for text in texts]
    points: list[complex] = (scale * places(boxes, pairs, size / scale)).tolist()

    nodes = []
    for at, (node, label) in enumerate(labels.items()):
        others = [(a + b - at, b == at and x["directed"]) for x, (a, b) in joined if at in (a, b)]
        partners, heads = len({other for other, _ in others}), sum(head for _, head in others)
        radius, margin = scale * min(5.5 + 1.5 * partners**0.5, 15), scale * min(2 + heads, 30)
        side = _free_side([(points[other] - points[at], head) for other, head in others])
        font = _BOLD if node in asked else {"fontSize": round(12 * scale**0.5)}
        nodes.append(
            {"node": node, "text": texts[at], "tip": label}
            | {"x": points[at].real, "y": points[at].imag}
            | {"label": {"position": side, "distance": 3 - margin, **font}}
            | node_look(kind_of(node, asked), radius, margin)
        )
    links = [
        {"id": f"edge {number}", "source": a, "target": b}
        | {"tip": f"{claim_of(edge)}\n{weight(edge)}"}
        | edge_look(edge["type"], edge["confidence"], _bend(number, pairs, points), scale)
        for number, (edge, (a, b)) in enumerate(joined)
    ]
    present = {node["category"] for node in nodes} | {edge["type"] for edge in edges}
    return _chart(nodes, links, [legend_key(x) for x in (*FILLS, *TYPES) if x in present], size)


def _free_side(lines: list[tuple[complex, bool]]) -> str:
    """Where a label hides the least of the lines that leave its node, and of their heads."""

    def hidden(side: str) -> float:
        direction, spread = _SIDES[side]
        under = (head for line, head in lines if line and abs(phase(line / direction)) < spread)
        return sum(1 + 3 * head for head in under) + 1.5 * abs(direction.real)

    return min(_SIDES, key=hidden)


def _bend(number: int, pairs: list[tuple[int, int]], points: list[complex]) -> float:
    """The edges between two nodes fan out."""
    a, b = pairs[number]
    bundle = [at for at, pair in enumerate(pairs) if pair in ((a, b), (b, a))]
    place = (bundle.index(number) - (len(bundle) - 1) / 2) * (1 if a < b else -1)
    return place * BUNDLE / max(abs(points[a] - points[b]), 5 * BUNDLE)


def _chart(
    nodes: list[Options], links: list[Options], keys: list[Options], size: complex
) -> Options:
    # ECharts fits the nodes to its box, so two hidden ones mark the corners.
    corners = [{"x": x.real, "y": x.imag, "symbol": "none", "text": ""} for x in (0j, size)]
    graph = {
        **{"type": "graph", "data": nodes + corners, "links": links, "categories": keys},
        **{"left": 44, "right": 44, "top": 32, "preserveAspect": True},
        **{"roam": True, "roamTrigger": "global", "draggable": True, "selectedMode": "single"},
        **{"nodeScaleRatio": 0.2, "scaleLimit": {"min": 0.5, "max": 12}},
        "label": {
            "show": True,
            "color": "#1d2433",
            "textBorderColor": "#fff",
            "textBorderWidth": 3,
        },
        "labelLayout": {"hideOverlap": True},
        "emphasis": {"focus": "adjacency", "scale": False, "lineStyle": {"width": 5}},
        "blur": {"itemStyle": {"opacity": 0.3}, "label": {"opacity": 0.3}},
        "select": {"lineStyle": {"width": 5.5, "opacity": 1}, "itemStyle": {"borderWidth": 3}},
    }
    return {
        **{"animation": False, "backgroundColor": "#fff", "series": [graph]},
        "legend": {
            "data": keys,
            "selectedMode": False,
            "bottom": 8,
            "width": "94%",
            "itemHeight": 11,
            "itemGap": 12,
        },
        "tooltip": {"confine": True},
        "media": [
            {"query": {"maxWidth": 560}, "option": {"series": [{"bottom": 130}]}},
            {"option": {"series": [{"bottom": 88}]}},
        ],
    }
