"""What the tagger's network reads: many texts packed into one row of words, with no padding."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ppimine.words import WORD, plain, spelling, vocabulary_key

TAGS = "OBIES"  # outside; the beginning, inside and end of a name; a name of a single word
LETTERS = 16  # a longer word is spelled by its two ends
GAP = 4  # empty places between texts: as far as the widest convolution reaches
UNKNOWN = 0

_PIECE = re.compile(rf"\s*+(?:{WORD.pattern})")


def split_pieces(text: str) -> list[str]:
    """The words of a text, each with the white space before it, so that lengths give offsets."""
    return _PIECE.findall(text.rstrip())


class Features:
    """Turns runs of words into the network's inputs."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._rows = {word: row for row, word in enumerate(vocabulary, start=UNKNOWN + 1)}
        self._describe = lru_cache(maxsize=50_000)(self._describe_piece)

    def _describe_piece(self, piece: str) -> tuple[int, bytes, str]:
        word = piece.lstrip()
        row = self._rows.get(vocabulary_key(word), UNKNOWN)
        spelled = plain(word)
        return row, spelling(b"^" if word == piece else b" ", spelled, LETTERS), spelled.lower()

    def pack(self, runs: Sequence[Sequence[str]]) -> dict[str, NDArray[np.int64]]:
        """Lay the runs end to end, each followed by GAP empty places.

        `words` and `letters` describe each distinct piece once, and `pieces` points to them from
        each place, with 0 for a gap. Places in one run that hold the same word share a `group`.
        """
        row: list[str] = []
        for run in runs:
            row += run
            row += [""] * GAP
        numbers = {piece: number for number, piece in enumerate(dict.fromkeys(["", *row]))}
        words, letters, lowered = zip(*map(self._describe, numbers), strict=True)
        pieces = np.fromiter(map(numbers.__getitem__, row), np.int64, len(row))
        kinds = {word: number for number, word in enumerate(lowered)}
        kind = np.array([kinds[word] for word in lowered])[pieces]
        run_of = np.repeat(np.arange(len(runs)), [len(run) + GAP for run in runs])
        codes = np.array(letters, f"S{LETTERS}").view(np.uint8).reshape(-1, LETTERS)
        return {
            "words": np.array(words, np.int64),
            "letters": codes.astype(np.int64),
            "pieces": pieces,
            "groups": np.unique(run_of * len(numbers) + kind, return_inverse=True)[1],
        }
