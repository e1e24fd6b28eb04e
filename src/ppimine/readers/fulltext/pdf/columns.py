"""Reading order, by cutting a page into bands and columns in turn (Nagy and Seth's X-Y cut)."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import itemgetter

from ppimine.readers.fulltext.pdf.lines import Line
from ppimine.readers.sections import is_back_matter

Extent = tuple[float, float]

_GUTTER = 4  # points
_NARROW = 13  # ems
_DEPTH = 5


def in_reading_order(lines: list[Line], depth: int = 0) -> Iterator[Line]:
    for band, extents in _bands(lines):
        columns: list[list[Line]] = [[] for _ in extents]
        for line in band:
            columns[bisect_right(extents, line.left, key=itemgetter(0)) - 1].append(line)
        if depth == _DEPTH or len(columns) == 1:
            yield from sorted(band, key=lambda line: (-round(line.baseline), line.left))
            continue
        if not _stand_side_by_side(columns):
            for column in sorted(columns, key=lambda column: -column[0].baseline):
                yield from in_reading_order(column, depth + 1)
            continue
        for column, (left, right) in zip(columns, extents, strict=True):
            is_terse = sum(line.text.count(" ") for line in column) < 2 * len(column)
            for line in column:
                line.is_cell = is_terse and right - left < _NARROW * line.size
            yield from in_reading_order(column, depth + 1)


def _stand_side_by_side(columns: list[list[Line]]) -> bool:
    """A centred title and the heading under it, at the left, are not columns."""
    heights = [[line.baseline for line in column] for column in columns]
    return len(_extents((min(height), max(height)) for height in heights)) < len(columns)


def _bands(lines: list[Line]) -> list[tuple[list[Line], list[Extent]]]:
    """Rows are one band for as long as a gutter runs through them all."""
    bands: list[tuple[list[Line], list[Extent]]] = []
    rows = _rows(lines)
    for band, extents in zip(rows, _row_extents(rows), strict=True):
        while bands and len(both := _extents(bands[-1][1] + extents)) > 1:
            if _is_set_below(bands[-1][0], band):
                break
            above = bands.pop()[0]
            above += band
            band, extents = above, both
        bands.append((band, extents))
    return bands


def _row_extents(rows: list[list[Line]]) -> list[list[Extent]]:
    """The short first or last line of a wide paragraph counts as wide, so it joins no column."""
    extents = [_extents((line.left, max(line.left, line.right)) for line in row) for row in rows]
    pairs = list(pairwise(range(len(rows))))
    for one, other in [*pairs, *(pair[::-1] for pair in reversed(pairs))]:
        line, neighbour = rows[one][0], rows[other][0]
        is_close = abs(line.baseline - neighbour.baseline) < 1.4 * line.size
        if is_close and line.size == neighbour.size and len(rows[one] + rows[other]) == 2:
            both = _extents(extents[one] + extents[other])
            extents[other] = both if len(both) == 1 else extents[other]
    return extents


def _is_set_below(above: list[Line], band: list[Line]) -> bool:
    """A reference list may have columns of its own, under those of the text."""
    heading = band[0]
    return (
        is_back_matter(heading.text)
        and all(line.order < heading.order for line in above)
        and any(line.left > heading.right + _NARROW * heading.size for line in above)
    )


def _rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    bottom = 0.0
    for line in sorted(lines, key=lambda line: -line.baseline - 0.6 * line.size):
        if not rows or line.baseline + 0.6 * line.size < bottom:
            rows.append([])
            bottom = line.baseline
        rows[-1].append(line)
        bottom = min(bottom, line.baseline)
    return rows


def _extents(spans: Iterable[Extent]) -> list[Extent]:
    merged: list[Extent] = []
    for left, right in sorted(spans):
        if merged and left < merged[-1][1] + _GUTTER:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged
