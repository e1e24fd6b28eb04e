"""The gene index as evidence for the tagger: an official symbol needs little help from context."""

import numpy as np
from numpy.typing import NDArray

from ppimine.linking.index import GeneIndex, Kind
from ppimine.linking.spelling import cased_key
from ppimine.mentions.features import TAGS

BONUS = 3.0  # in log odds
SHORTEST = 4  # letters; shorter symbols are too often other things' abbreviations

_OUTSIDE, _SINGLE = TAGS.index("O"), TAGS.index("S")


def favour_symbols(scores: NDArray[np.float32], pieces: list[str], index: GeneIndex) -> None:
    """Only the words that the network nearly takes for names are looked up."""
    doubt = scores[:, _OUTSIDE] - scores[:, _SINGLE]
    likeliest = scores.argmax(1)
    for place in np.flatnonzero((likeliest == _OUTSIDE) & (doubt < BONUS + 1)).tolist():
        word = pieces[place].strip()
        if len(word) >= SHORTEST and not (word.isalpha() and word[1:].islower()):
            found = index.find(cased_key(word))
            scores[place, _SINGLE] += BONUS * any(kind == Kind.SYMBOL for _, kind in found)
