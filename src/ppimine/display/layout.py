"""Places for a graph's nodes, the same for the same graph. A point is a complex number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Nodes = NDArray[np.int64]

LONGEST_EDGE = 170  # pixels, so that a small graph is not spread over the whole picture
MARGIN = 8 + 9j  # around a box, where there is room
PUSHES = 80

_SPIRAL = 4 * np.sqrt(np.arange(200)) * np.exp(2.4j * np.arange(200))


def places(boxes: Sequence[complex], pairs: Sequence[tuple[int, int]], size: complex) -> Points:
    """From each box's width and height, its centre. No two boxes overlap.

    The centres lie from 0 to `size`, or above and below that where it is too crowded.
    """
    a, b = np.array(sorted({(min(pair), max(pair)) for pair in pairs})).T
    distances = _distances(len(boxes), a, b)
    first = np.isfinite(distances).argmax(axis=1)
    parts = [np.flatnonzero(first == node) for node in np.unique(first)]
    parts.sort(key=len, reverse=True)
    shapes = [_stretched(distances[np.ix_(part, part)]) for part in parts]
    points = np.zeros(len(boxes), complex)
    points[np.concatenate(parts)] = _packed(shapes, size.real / size.imag)
    extent = _extent(points) + 1e-6 * (1 + 1j)
    wide, high = min(size.real / extent.real, LONGEST_EDGE), size.imag / extent.imag
    high = min(high, LONGEST_EDGE)
    points -= extent / 2
    points = points.real * min(wide, 1.5 * high) + 1j * points.imag * min(high, 1.5 * wide)
    halves = np.array(boxes) / 2
    return _freed(_apart(points + size / 2, halves + MARGIN, a, b, size), halves, size)


def _distances(count: int, a: Nodes, b: Nodes) -> NDArray[np.float64]:
    """An edge is longer where its ends have many others, which need the room."""
    degrees = np.bincount([*a, *b], minlength=count)
    distances = np.full((count, count), np.inf)
    distances[a, b] = distances[b, a] = 0.75 + np.sqrt(degrees[a] * degrees[b]) / 5
    np.fill_diagonal(distances, 0)
    for via in range(count):
        np.minimum(distances, distances[:, via, None] + distances[via], out=distances)
    return distances


def _stretched(distances: NDArray[np.float64]) -> Points:
    """Stress majorisation (Gansner, Koren and North), from classical scaling."""
    if (count := len(distances)) == 1:
        return np.zeros(1, complex)
    squares = distances**2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    points: Points = (vectors[:, -2:] * np.sqrt(values[-2:].clip(0))) @ [1j, 1]
    points += 0.01 * np.exp(2.4j * np.arange(count)) * (count > 2)  # leaves would share a place
    weights = 1 / (squares + np.eye(count)) - np.eye(count)
    for _ in range(120):
        gaps = points[:, None] - points
        wanted = points + distances * gaps / (abs(gaps) + 1e-9)
        points = 0.2 * points + 0.8 * (weights * wanted).sum(1) / weights.sum(1)
    return points - complex(points.real.min(), points.imag.min())


def _packed(shapes: list[Points], aspect: float) -> Points:
    """In rows, at the width that lets the whole be drawn largest."""
    boxes = [_extent(shape) + 0.8 + 0.6j for shape in shapes]

    def within(width: float) -> Points:
        corner, floor, moved = 0j, 0.0, []
        left = top = 0.0  # beside the first part, rows start at its right side
        for shape, box in zip(shapes, boxes, strict=True):
            if corner.real + box.real > width:
                top = floor
                if top + box.imag > boxes[0].imag + 0.3 or left + box.real > width:
                    left, top = 0.0, max(top, boxes[0].imag)
                corner = complex(left, top)
            moved.append(shape + corner)
            corner += box.real
            if len(moved) == 1:
                left = corner.real
            else:
                floor = max(floor, top + box.imag)
        return np.concatenate(moved)

    narrowest, widest = max(box.real for box in boxes), sum(box.real for box in boxes)
    tries = map(within, np.geomspace(narrowest, widest, 24) + 0.01)
    return min(tries, key=lambda x: max(_extent(x).real / aspect, _extent(x).imag))


def _apart(points: Points, halves: Points, a: Nodes, b: Nodes, size: complex) -> Points:
    """Nodes whose boxes overlap push each other away, and so do a node and a line beside it."""
    room = halves[:, None] + halves
    for _ in range(PUSHES):
        gaps = points[:, None] - points
        scaled = gaps.real / room.real + 1j * gaps.imag / room.imag
        overlap = (1 - np.maximum(abs(scaled.real), abs(scaled.imag))).clip(0)
        moves = 12 * (overlap * scaled / (abs(scaled) + 1e-9)).sum(1)

        lines = points[b] - points[a] + 1e-9
        seen = (points[:, None] - points[a]) / lines  # with each line from 0 to 1
        reach = np.outer(halves.real, abs(lines.imag)) + np.outer(halves.imag, abs(lines.real))
        depth = (0.8 * reach / abs(lines) - abs(seen.imag * lines)).clip(0)
        beside = (abs(seen.real - 0.5) < 0.49) * depth
        pushes = 0.6 * beside * np.copysign(1, seen.imag) * 1j * lines / abs(lines)
        moves += pushes.sum(1)
        np.subtract.at(moves, a, (pushes * (1 - seen.real)).sum(0))
        np.subtract.at(moves, b, (pushes * seen.real).sum(0))

        if abs(moves).max() < 0.1:
            break
        points = points + moves / np.maximum(1, abs(moves) / 8)
        points = points.real.clip(0, size.real) + 1j * points.imag.clip(0, size.imag)
    return points


def _freed(points: Points, halves: Points, size: complex) -> Points:
    """A box that still overlaps a larger one takes the nearest free spot."""
    order = np.argsort(-halves.imag, kind="stable")
    for count, node in enumerate(order):
        room, others = halves[order[:count]] + halves[node], points[order[:count]]
        spots, step = points[node, None], 1
        while True:
            gaps = spots[:, None] - others
            free = ((abs(gaps.real) >= room.real) | (abs(gaps.imag) >= room.imag)).all(1)
            if free.any():
                break
            spots, step = points[node] + step * _SPIRAL, 2 * step
            spots = spots.real.clip(0, size.real) + 1j * spots.imag
        points[node] = spots[free.argmax()]
    return points


def _extent(points: Points) -> complex:
    return complex(np.ptp(points.real), np.ptp(points.imag))
