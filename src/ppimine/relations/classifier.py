"""Models of untyped pairs, as corpora label them, and their use as pair scorers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ppimine.batching import batched
from ppimine.document import Document, Interaction
from ppimine.relations.candidates import Sentence, candidate_sentences
from ppimine.relations.pairs import Pair, excess

UNTYPED = "binding"  # the one type that has no direction
AT_ONCE = 4_000  # pairs: bounds the memory that a long document takes


class PairClassifier(Protocol):
    threshold: float  # the probability from which evaluation counts a pair as interacting

    def probabilities(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """One for each of `pairs`, of which there is one at least."""


class TrainedClassifier(PairClassifier, Protocol):
    def save(self, folder: Path, documents: Iterable[str]) -> None:
        """Write a model folder, with a record of the `documents` that it trained on."""


@dataclass(frozen=True, slots=True)
class _Question:
    document: int
    sentence: Sentence
    places: tuple[int, int]
    pair: Pair


class ClassifierScorer:
    def __init__(self, classifier: PairClassifier) -> None:
        self._classifier = classifier

    def score(self, documents: Sequence[Document], min_score: float) -> list[Document]:
        found: list[list[Interaction]] = [[] for _ in documents]
        skipped = [list(document.skipped) for document in documents]
        for questions in batched(_questions(documents, skipped), lambda _: 1, AT_ONCE):
            scores = self._classifier.probabilities([question.pair for question in questions])
            for question, score in zip(questions, scores.tolist(), strict=True):
                if score >= min_score:
                    a, b = (question.sentence.names[place] for place in question.places)
                    found[question.document] += (
                        Interaction(one, other, UNTYPED, round(score, 4), question.sentence.span)
                        for one, other in product(a.mentions, b.mentions)
                    )
        return [
            replace(document, interactions=tuple(interactions), skipped=tuple(notes))
            for document, interactions, notes in zip(documents, found, skipped, strict=True)
        ]


def _questions(documents: Sequence[Document], skipped: list[list[str]]) -> Iterator[_Question]:
    for number, document in enumerate(documents):
        for sentence in candidate_sentences(document):
            start, end = sentence.span
            text = document.text[start:end]
            if cause := excess(text, len(sentence.names)):
                skipped[number].append(sentence.unscored(cause))
                continue
            names = tuple((name.start - start, name.end - start) for name in sentence.names)
            for a, b in sentence.pairs():
                yield _Question(number, sentence, (a, b), Pair(text, names, names[a], names[b]))
