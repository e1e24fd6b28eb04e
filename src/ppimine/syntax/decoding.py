"""The best well-formed trees under the network's scores, for sentences of one length at once."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Places = NDArray[np.intp]


def best_brackets(scores: Scores) -> Iterator[list[tuple[int, int]]]:
    """CKY: the spans that do not cross and have the greatest sum of `scores[:, start, end]`."""
    best = np.maximum(scores, 0)
    splits = np.zeros(scores.shape, np.intp)
    borders = scores.shape[1]
    for start, inner, end in _spans(borders, narrowest=2):
        ways = best[:, start, inner[:, 1:]] + best[:, inner[:, 1:], end]
        best[:, start, end] += ways.max(-1, keepdims=True)
        splits[:, start, end] = start + 1 + ways.argmax(-1, keepdims=True)
    for split, score in zip(splits, scores, strict=True):
        spans = [(0, borders - 1)]
        for left, right in spans:
            if middle := split.item(left, right):
                spans += (left, middle), (middle, right)
        yield [span for span in spans if score.item(span) > 0]


def best_governors(scores: Scores) -> Iterator[list[int]]:
    """Eisner's algorithm: the projective tree with one root and the greatest sum of arcs.

    `scores[:, dependent, governor]` has the root at place 0 and the words from place 1. The result
    counts words from 0, with -1 for the root. In the charts, [h, e] is a span from its head h to
    its other end e: `whole` has all of h's dependents on that side, `arc` has e as one of them.
    """
    from_root, arcs = scores[:, 1:, 0], scores[:, 1:, 1:]
    whole, arc = np.zeros_like(arcs), np.zeros_like(arcs)
    whole_split, arc_split = np.zeros((2, *arcs.shape), np.intp)
    words = arcs.shape[1]
    for left, inner, right in _spans(words, narrowest=1):
        ways = whole[:, left, inner] + whole[:, right, inner + 1]
        joined, split = ways.max(-1, keepdims=True), left + ways.argmax(-1, keepdims=True)
        for head, end, first in ((left, right, 1), (right, left, 0)):
            arc[:, head, end], arc_split[:, head, end] = joined + arcs[:, end, head], split
            ways = arc[:, head, inner + first] + whole[:, inner + first, end]
            whole[:, head, end] = ways.max(-1, keepdims=True)
            whole_split[:, head, end] = left + first + ways.argmax(-1, keepdims=True)
    roots = (from_root + whole[:, :, 0] + whole[:, :, -1]).argmax(-1).tolist()
    return map(_follow, roots, whole_split, arc_split)


def _follow(root: int, whole_split: Places, arc_split: Places) -> list[int]:
    governors = [-1] * len(whole_split)
    waiting = [(root, 0), (root, len(governors) - 1)]
    for head, end in waiting:
        if head != end:
            dependent = whole_split.item(head, end)
            governors[dependent], split = head, arc_split.item(head, dependent)
            left, right = sorted((head, dependent))
            waiting += (left, split), (right, split + 1), (dependent, end)
    return governors


def _spans(places: int, narrowest: int) -> Iterator[tuple[Places, Places, Places]]:
    """Width by width, a row for each span: its start, the places before its end, and its end."""
    for width in range(narrowest, places):
        start = np.arange(places - width)[:, None]
        yield start, start + np.arange(width), start + width
