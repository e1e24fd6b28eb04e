"""Reading order, by cutting a page into bands and columns in turn (Nagy and Seth's X-Y cut)."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from ppimine.readers.fulltext.pdf.lines import Line
from ppimine.readers.sections import is_back_matter

Extent = tuple[float, float]

_GUTTER = 4  # points
_NARROW = 13  # ems
_DEPTH = 5


def in_reading_order(lines: list[Line], depth: int = 0) -> Iterator[Line]:
    for band, extents in _bands(lines):
        if len(extents) == 1 or depth == _DEPTH:
            yield from sorted(band, key=lambda line: (-round(line.baseline), line.left))
            continue
        columns: list[list[Line]] = [[] for _ in extents]
        for line in band:
            place = bisect_right(extents, line.left, key=lambda extent: extent[0]) - 1
            left, right = extents[place]
            line.is_cell = right - left < _NARROW * line.size
            columns[place].append(line)
        for column in columns:
            yield from in_reading_order(column, depth + 1)


def _bands(lines: list[Line]) -> list[tuple[list[Line], list[Extent]]]:
    """Rows are one band for as long as a gutter runs through them all."""
    bands: list[tuple[list[Line], list[Extent]]] = []
    for band in _rows(lines):
        extents = _extents((line.left, max(line.left, line.right)) for line in band)
        while bands and len(both := _extents(bands[-1][1] + extents)) > 1:
            if _is_set_below(bands[-1][0], band):
                break
            above = bands.pop()[0]
            above += band
            band, extents = above, both
        bands.append((band, extents))
    return bands


def _is_set_below(above: list[Line], band: list[Line]) -> bool:
    """A reference list may have columns of its own, under those of the text."""
    heading = band[0]
    return (
        is_back_matter(heading.text)
        and all(line.order < heading.order for line in above)
        and (any(line.left > heading.right + _NARROW * heading.size for line in above))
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
