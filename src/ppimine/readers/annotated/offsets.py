"""From a file's offsets to ours. No format says what it counts, so the marked words decide."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from ppimine.document import Span

_ENCODINGS = {"utf-32-le": 4, "utf-8": 1, "utf-16-le": 2}  # each with the bytes of its unit


class Mark(NamedTuple):
    parts: Sequence[Span]
    text: str  # what the file says stands there, if it does


def located(text: str, marks: Sequence[Mark], origins: Sequence[int]) -> list[list[Span]]:
    """Each mark's parts in code points, under the way of counting that fits the most marks. One
    that does not fit gets no part. The file's offset of the text's start is one of `origins`.
    """
    best: list[list[Span]] = [[] for _ in marks]
    for places, origin in ((x, origin) for x in _countings(text) for origin in origins):
        found = [_parts(text, mark, places, origin) for mark in marks]
        best = max(best, found, key=lambda candidate: sum(map(bool, candidate)))
        if all(best):
            break
    return best


def stand_ins(names: Sequence[Sequence[Span]]) -> list[Span]:
    """A discontinuous name stands at its least shared part: "3" for the Arp3 of "Arp2/3"."""
    starts, ends = (sorted(part[side] for parts in names for part in parts) for side in (0, 1))

    def overlaps(part: Span) -> int:
        return bisect_left(starts, part[1]) - bisect_right(ends, part[0])

    return [min(parts, key=overlaps) for parts in names]


def trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    return start + len(part) - len(part.lstrip()), start + len(part.rstrip())


def solid(text: str) -> str:
    return "".join(text.split())


def _countings(text: str) -> Iterator[Sequence[int]]:
    """The offset of each character and of the end: in code points, bytes or the UTF-16 units of
    Java and JavaScript, and with a line end as one character or as CRLF.
    """
    yield range(len(text) + 1)
    encodings = list(_ENCODINGS)[: 1 if text.isascii() else None]
    line_ends = ("\n", "\r\n") if "\n" in text else ("\n",)
    for line_end, encoding in list(product(line_ends, encodings))[1:]:
        yield array("q", accumulate(map(_width(text, line_end, encoding), text), initial=0))


def _width(text: str, line_end: str, encoding: str) -> Callable[[str], int]:
    saved = {x: x.replace("\n", line_end).encode(encoding, "surrogatepass") for x in set(text)}
    return {x: len(content) // _ENCODINGS[encoding] for x, content in saved.items()}.__getitem__


def _parts(text: str, mark: Mark, places: Sequence[int], origin: int) -> list[Span]:
    """Parts with only white space between them, as at a line break, are one."""
    parts: list[Span] = []
    for first, last in mark.parts:
        if not 0 <= first - origin < last - origin <= places[-1]:
            return []
        start, end = trimmed(text, *(bisect_left(places, x - origin) for x in (first, last)))
        found, said = solid(text[start:end]).casefold(), solid(mark.text).casefold()
        if not found or (said and found != said and not (mark.parts[1:] and found in said)):
            return []
        if parts and not text[parts[-1][1] : start].strip():
            start = parts.pop()[0]
        parts.append((start, end))
    return parts
