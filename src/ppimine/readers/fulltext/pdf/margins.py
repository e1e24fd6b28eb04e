"""Running heads, footers, page numbers and line numbers, which are no part of the text."""

import re
from collections import Counter
from collections.abc import Iterator

from ppimine.readers.fulltext.pdf.lines import Line

_NUMBER = re.compile(r"(?:page |[-–] ?)?\d{1,5}(?: ?(?:of|/) ?\d+| ?[-–])?", re.IGNORECASE)
_DEPTH = 8  # lines from the edge of a page


def without_margins(pages: list[list[Line]]) -> tuple[list[list[Line]], list[str]]:
    """The pages' other lines, and the texts that recur at their edges."""
    pages = [[line for line in page if not _NUMBER.fullmatch(line.text)] for page in pages]
    edges = [[*_edge(page, 1), *_edge(page, -1)] for page in pages]
    seen = Counter(key for edge in edges for key in set(map(_key, edge)))
    running = [line for edge in edges for line in edge if seen[_key(line)] > 1]
    dropped = set(map(id, running))
    kept = [[line for line in page if id(line) not in dropped] for page in pages]
    return kept, [line.text for line in running]


def _edge(page: list[Line], side: int) -> Iterator[Line]:
    """The outermost lines, as far as a gap sets them off from the others."""
    lines = sorted(page, key=lambda line: side * line.baseline)[: _DEPTH + 1]
    start = 0
    for place, line in enumerate(lines, start=1):
        if abs(line.baseline - lines[0].baseline) > 40:
            return
        if place == len(page) or (
            place < len(lines) and abs(lines[place].baseline - line.baseline) > 1.7 * line.size
        ):
            yield from lines[start:place]
            start = place


def _key(line: Line) -> tuple[str, float]:
    """Numbers are left out, since the page's is among them; those within a name are not."""
    return re.sub(r"\b\d+\b|\s", "", line.text), line.size
