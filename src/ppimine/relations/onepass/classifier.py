"""`onepass` on a corpus's own pairs, whose names may be nested."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ppimine.document import PHYSICAL, Span
from ppimine.models import open_model, read_manifest
from ppimine.relations.onepass import inputs
from ppimine.relations.onepass.scorer import BATCH_TOKENS, read_tokenizer
from ppimine.relations.pairs import Pair


class Windows:
    """The windows that some pairs need. Pairs that blind their sentence alike share one."""

    def __init__(self, tokenizer: Tokenizer, pairs: Sequence[Pair]) -> None:
        layouts: dict[tuple[str, ...], dict[inputs.Pair, list[int]]] = {}
        for row, pair in enumerate(pairs):
            parts, places = _layout(pair)
            layouts.setdefault(parts, defaultdict(list))[places].append(row)
        self._rows = list(layouts.values())
        self.all = list(inputs.windows(tokenizer, [(k, list(v)) for k, v in layouts.items()]))

    def answers(self, batch: Sequence[inputs.Window]) -> tuple[list[int], list[int]]:
        """Which of the pairs a batch answers, and the place of each in the network's output."""
        asked = [self._rows[window.sentence][pair] for window in batch for pair in window.pairs]
        rows = [row for same in asked for row in same]
        return rows, [place for place, same in enumerate(asked) for _ in same]


def _layout(pair: Pair) -> tuple[tuple[str, ...], inputs.Pair]:
    """Of two nested partners, the outer gets its placeholder after its text."""
    partners: Sequence[Span] = pair.first, pair.second
    if pair.nested:
        end = max(pair.first[1], pair.second[1])
        partners = min(partners, key=lambda span: span[1] - span[0]), (end, end)
    names = sorted([*partners, *pair.others()])
    borders = [0, *(border for name in names for border in name), len(pair.text)]
    parts = tuple(pair.text[i:j] for i, j in zip(borders[::2], borders[1::2], strict=True))
    return parts, (names.index(partners[0]), names.index(partners[1]))


@dataclass
class OnePassClassifier:
    """A pair's probability is that of its likeliest statement among `types`."""

    run: Callable[[dict[str, NDArray[np.int64]]], NDArray[np.float32]]
    tokenizer: Tokenizer
    types: Sequence[str]
    threshold: float = 0.5

    @staticmethod
    def load(folder: Path) -> "OnePassClassifier":
        session, types = open_model(folder, "onepass"), read_manifest(folder).get("types", PHYSICAL)
        return OnePassClassifier(lambda x: session.run(None, x)[0], read_tokenizer(folder), types)

    def probabilities(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """Names too far apart to share a window get zero."""
        windows, found = Windows(self.tokenizer, pairs), np.zeros(len(pairs), np.float32)
        for batch in inputs.same_length_batches(windows.all, BATCH_TOKENS):
            scores = self.run(inputs.arrays(batch))[
                :, inputs.labels_of(self.types), inputs.ASSERTED
            ]
            rows, places = windows.answers(batch)
            found[rows] = np.exp(scores.max(-1))[places]
        return found
