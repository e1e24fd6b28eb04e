"""Places for the boxes of a graph: each component laid out alone, then all packed in columns.

Distances are fitted by stress majorization (Gansner, Koren and North 2004). Each box then takes
the nearest spot that is free of the others and keeps clear of lines that are not its own.
"""

import math
from typing import Any

import networkx
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

WIDTH, COLUMNS = 1150, 5
LINK = 58.0  # the shortest distance between partners
STRETCH = 1.5  # sideways, since labels and screens are wide
GAP, LINK_GAP, MARGIN = (10, 10), (40, 34), (12, 14)  # around boxes, partners and components
CROSSING = 170.0  # how far a box will move to keep one line out from under a label
STARTS, STEPS, PASSES = 4, 200, 4

_TURNS = np.arange(260)
_SPIRAL = np.sqrt(_TURNS)[:, None] * np.stack([np.cos(2.4 * _TURNS), np.sin(2.4 * _TURNS)], 1)


def layout(halves: Floats, links: list[tuple[int, int]]) -> tuple[Floats, Floats]:
    """From half of each box's width and height: the centres, and the size of the whole."""
    graph = networkx.Graph()
    graph.add_nodes_from(range(len(halves)))
    graph.add_edges_from((a, b) for a, b in links if a != b)
    parts = [sorted(part) for part in networkx.connected_components(graph)]
    parts.sort(key=lambda part: (-len(part), part))
    centres, sizes = np.zeros_like(halves), []
    for part in parts:
        found = _component(networkx.to_numpy_array(graph, part) > 0, halves[part])
        centres[part] = found - (found - halves[part]).min(0) + MARGIN
        sizes.append((centres[part] + halves[part]).max(0) + MARGIN)

    column = max(WIDTH, *(size[0] for size in sizes)) / COLUMNS
    floor = np.zeros(COLUMNS)
    for part, (width, height) in zip(parts, sizes, strict=True):
        span = min(math.ceil(width / column), COLUMNS)
        tops = np.lib.stride_tricks.sliding_window_view(floor, span).max(1)
        first = int(tops.argmin())
        centres[part] += (first * column + (span * column - width) / 2, tops[first])
        floor[first : first + span] = tops[first] + height
    return centres, np.array([np.count_nonzero(floor) * column, floor.max()])


def _component(linked: NDArray[np.bool_], halves: Floats) -> Floats:
    if len(halves) <= 2:
        return np.array([(0, 0), (halves[:, 0].sum() + 60, 0)])[: len(halves)]
    random, degree = np.random.default_rng(0), linked.sum(1)
    lengths = LINK + 10 * np.maximum.outer(degree, degree) ** 0.75  # a hub's partners need room
    wanted = networkx.floyd_warshall_numpy(networkx.from_numpy_array(linked * lengths))
    fits = (_fitted(wanted, random.normal(size=halves.shape)) for _ in range(STARTS))
    ideal = min(fits, key=lambda fit: round(fit[0], 3))[1]
    turn = np.linalg.svd(ideal - ideal.mean(0), full_matrices=False)[2]
    return _settled(_on_page(ideal @ turn.T).round(), halves, linked)


def _on_page(points: Floats) -> Floats:
    """What is too long for the page stands upright, so that its labels need not shrink."""
    usable, (length, breadth) = WIDTH - 200, np.ptp(points, axis=0).tolist()
    if length > usable:
        points = points[:, ::-1] * np.array([1, max(1 / STRETCH, usable / length)])
        length = breadth
    return np.column_stack([points[:, 0] * usable / max(length, usable / STRETCH), points[:, 1]])


def _fitted(wanted: Floats, points: Floats) -> tuple[float, Floats]:
    """The stress that remains, and the points."""
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(1)) - weights, rtol=1e-10, hermitian=True)
    for _ in range(STEPS):
        apart = np.hypot(*(np.subtract.outer(axis, axis) for axis in points.T))
        pull = weights * wanted / np.maximum(apart, 1e-9)
        points = inverse @ (pull.sum(1)[:, None] * points - pull @ points)
    return float((weights * (apart - wanted) ** 2).sum()), points


def _settled(ideal: Floats, halves: Floats, linked: NDArray[np.bool_]) -> Floats:
    """The best connected box chooses first. No box ever takes a spot that touches another."""
    centres, placed = ideal.copy(), np.zeros(len(ideal), bool)
    for node in np.tile(np.argsort(-linked.sum(1), kind="stable"), PASSES):
        placed[node] = False
        room = (halves + halves[node] + np.where(linked[node, :, None], LINK_GAP, GAP))[placed]
        spots, step = np.empty((0, 2)), 7
        while not len(spots):
            spots = np.vstack([centres[node], ideal[node] + step * _SPIRAL])
            spots = spots[(abs(spots[:, None] - centres[placed]) >= room).any(2).all(1)]
            step *= 2
        a, b = np.nonzero(np.triu(linked) & np.outer(placed, placed))
        crossings = _crosses(centres[a], centres[b], spots[:, None], halves[node]).sum(1)
        for partner in np.flatnonzero(linked[node] & placed):
            others = placed & (np.arange(len(ideal)) != partner)
            hit = _crosses(spots[:, None], centres[partner], centres[others], halves[others])
            crossings += hit.sum(1)
        cost = np.hypot(*(spots - ideal[node]).T) + CROSSING * crossings
        centres[node], placed[node] = spots[cost.argmin()], True
    return centres


def _crosses(start: Floats, end: Floats, centre: Floats, half: Floats) -> NDArray[np.bool_]:
    """Whether a line meets a box, or nearly: no axis of either separates them."""
    (x, y), (dx, dy), (width, height) = (
        np.moveaxis(pairs, -1, 0)
        for pairs in ((start + end) / 2 - centre, (end - start) / 2, half + 4)
    )
    near = (abs(x) < width + abs(dx)) & (abs(y) < height + abs(dy))
    return np.asarray(near & (abs(x * dy - y * dx) < width * abs(dy) + height * abs(dx)))
