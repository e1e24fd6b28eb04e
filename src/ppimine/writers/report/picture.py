"""The strongest part of a network as shapes: a labelled box for a protein, a curve for an edge."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ppimine.display.labels import shortened
from ppimine.display.layout import places
from ppimine.writers.report.entries import Entry, Protein

Floats = NDArray[np.float64]

MOST_NODES, MOST_EDGES = 100, 120
MOST_LINES = 60  # at one protein
WIDTH, GAP = 1150, (14, 8)  # of the page, and around a box
ROOMINESS = 4  # the area of the picture over that of its boxes
BEND, LOOP = 13, 9  # between parallel edges, and between a box's loops

_WIDTHS = {  # of the label's font, rounded up
    **dict.fromkeys(map(chr, range(128)), 7.6),
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZw&", 9.5),
    **dict.fromkeys("Ifijlrt ().,-/'", 4.6),
    **dict.fromkeys("MWm@%", 12.5),
}


@dataclass(frozen=True)
class Box:
    """`first` is the number of the protein's strongest entry."""

    protein: Protein
    first: int
    label: str
    x: int
    y: int
    half_width: int
    half_height: int


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    boxes: list[Box]
    curves: list[tuple[Entry, str]]  # each with its path in SVG


def picture_of(entries: Sequence[Entry]) -> Picture | None:
    drawn = list(_strongest(entries))
    if not drawn:
        return None
    firsts = {end: entry.number for entry in reversed(drawn) for end in (entry.a, entry.b)}
    proteins = sorted(firsts, key=firsts.__getitem__)
    index = {protein: place for place, protein in enumerate(proteins)}
    links = [(index[entry.a], index[entry.b]) for entry in drawn]
    labels = [shortened(protein.name) for protein in proteins]
    lines = np.bincount(np.ravel(links))
    halves = np.array([_halves(*box) for box in zip(labels, lines, strict=True)], float)
    centres, size = _placed(halves + _room(links, len(proteins)) + GAP, links)

    parallel = defaultdict(list)
    for entry, link in zip(drawn, links, strict=True):
        parallel[frozenset(link)].append((entry, *link))
    curves = []
    for group in parallel.values():
        for place, (entry, a, b) in enumerate(group):
            if a == b:
                curves.append((entry, _loop(centres[a] - (0, halves[a, 1] + 2), place)))
            else:
                bend = (2 * place - len(group) + 1) * BEND * (1 if a < b else -1)
                curves.append((entry, _curve(centres[[a, b]], halves[[a, b]], bend)))
    boxes = [
        Box(protein, firsts[protein], label, *map(round, (*centre, *half)))
        for protein, label, centre, half in zip(proteins, labels, centres, halves, strict=True)
    ]
    return Picture(round(size[0]), round(size[1]), boxes, curves)


def _placed(halves: Floats, links: list[tuple[int, int]]) -> tuple[Floats, Floats]:
    """The centres, and the size of the whole."""
    width = WIDTH - 2 * halves[:, 0].max()
    height = max(200, ROOMINESS * (2 * halves).prod(1).sum() / width)
    points = places([2 * complex(*half) for half in halves], links, complex(width, height))
    centres = np.column_stack([points.real, points.imag])
    centres -= (centres - halves).min(0)
    return centres, (centres + halves).max(0)


def _strongest(entries: Sequence[Entry]) -> Iterator[Entry]:
    lines: Counter[Protein] = Counter()
    for entry in entries[:MOST_EDGES]:
        lines.update((entry.a, entry.b))
        if len(lines) > MOST_NODES or max(lines.values()) > MOST_LINES:
            return
        yield entry


def _halves(label: str, lines: int) -> tuple[float, float]:
    """A hub's box grows, so that the heads of its lines lie apart."""
    text = sum(_WIDTHS.get(letter, 14) for letter in label)
    return max(text / 2 + 7, 18 + lines / 2.5), max(11, 8 + lines / 3)


def _room(links: list[tuple[int, int]], count: int) -> Floats:
    """What each box needs beside its label, for loops and for bundles of parallel edges."""
    room = np.zeros((count, 2))
    for ends, number in Counter(map(frozenset, links)).items():
        needed = 14 + LOOP * number if len(ends) == 1 else BEND * (number - 2) / 2
        room[list(ends), 1] = np.maximum(room[list(ends), 1], needed)
    return room


def _curve(centres: Floats, halves: Floats, bend: float) -> str:
    """It leaves each box's border where a line from the centre to the control point would."""
    dx, dy = centres[1] - centres[0]
    control = centres.mean(0) + np.array([-dy, dx]) * bend / np.hypot(dx, dy)
    heading = control - centres
    ends = centres + heading / (abs(heading) / (halves + 4)).max(1, keepdims=True)
    middle = ends.mean(0) + (control - centres.mean(0)) / 2
    return "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*ends[0], *middle, *ends[1])


def _loop(top: Floats, place: int) -> str:
    foot, rise = 7 + 3 * place, 26 + LOOP * place * 4 // 3
    x, y = top[0] - foot, top[1]
    return f"M{x:.0f} {y:.0f}c-{rise // 2} -{rise} {2 * foot + rise // 2} -{rise} {2 * foot} 0"
