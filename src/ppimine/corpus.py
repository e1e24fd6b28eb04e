"""Labelled pairs, as `train` and `evaluate` take them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from ppimine.relations.pairs import Pair
from ppimine.words import name_key


@dataclass(frozen=True, slots=True)
class LabelledPair:
    """`paper` is the PMID where the corpus gives one, and else names the document."""

    pair: Pair
    interacts: bool
    document: str
    paper: str

    @property
    def traces(self) -> tuple[str, str]:
        """What gives a copy away, in any corpus: its paper, and its sentence's letters."""
        letters = name_key(self.pair.text).encode()
        return self.paper, f"sentence:{hashlib.sha256(letters).hexdigest()[:16]}"


@dataclass(frozen=True)
class Corpus:
    name: str
    pairs: tuple[LabelledPair, ...]


def traces_of(pairs: Iterable[LabelledPair]) -> set[str]:
    return {trace for pair in pairs for trace in pair.traces}
