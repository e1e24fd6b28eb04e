"""What the parser's network reads: sentences of one length, so that none needs padding."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ppimine.syntax.tokens import normal
from ppimine.words import plain, spelling

LETTERS = 14  # a longer word is spelled by its two ends
UNKNOWN = 0
OPENING, CLOSING = "\x02", "\x03"  # the first also stands for the root of the dependencies


class Features:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._rows = {word: row for row, word in enumerate(vocabulary, start=UNKNOWN + 1)}

    def pack(self, sentences: Sequence[Sequence[str]]) -> dict[str, NDArray[np.int64]]:
        """`words` and `letters` describe each distinct token once, and `tokens` points to them."""
        numbers: dict[str, int] = {}
        tokens = [
            [numbers.setdefault(word, len(numbers)) for word in (OPENING, *sentence, CLOSING)]
            for sentence in sentences
        ]
        spelled = [spelling(b"^", plain(word), LETTERS) for word in numbers]
        letters = np.array(spelled, f"S{LETTERS}").view(np.uint8)
        return {
            "words": np.array([self._rows.get(normal(w), UNKNOWN) for w in numbers], np.int64),
            "letters": letters.reshape(-1, LETTERS).astype(np.int64),
            "tokens": np.array(tokens, np.int64),
        }
