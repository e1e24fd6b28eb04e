"""The `onepass` pair scorer: one encoder pass over a sentence scores all its pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from os import PathLike
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ppimine.batching import batched
from ppimine.document import Document, Interaction
from ppimine.models import ASSETS, open_model, undamaged
from ppimine.relations.candidates import Sentence, candidate_sentences
from ppimine.relations.onepass import inputs

BUNDLED = ASSETS / "onepass"
TOKENIZER = "tokenizer.json"
MAX_NAMES = 300  # in one sentence
BATCH_TOKENS = 512
WORK_AT_ONCE = 200_000  # characters and pairs: bounds the memory that a long document takes


@dataclass
class _Findings:
    interactions: list[Interaction] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def skip(self, sentence: Sentence, cause: str) -> None:
        self.skipped.append(sentence.unscored(cause))


@dataclass(frozen=True, slots=True)
class _Question:
    sentence: Sentence
    parts: list[str]
    pairs: list[inputs.Pair]
    findings: _Findings  # its document's


class OnePassScorer:
    def __init__(self, folder: str | PathLike[str] = BUNDLED) -> None:
        self._session = open_model(Path(folder), "onepass")
        self._tokenizer = read_tokenizer(Path(folder))

    def score(self, documents: Sequence[Document], min_score: float) -> list[Document]:
        """The documents with each statement, of any mood, that reaches `min_score`."""
        findings = [_Findings() for _ in documents]
        for questions in batched(_questions(documents, findings), _size, WORK_AT_ONCE):
            windows = list(inputs.windows(self._tokenizer, [(q.parts, q.pairs) for q in questions]))
            _report_far_pairs(questions, windows)
            for batch in inputs.same_length_batches(windows, BATCH_TOKENS):
                self._answer(batch, questions, min_score)
        return [
            replace(
                document,
                interactions=tuple(sorted(found.interactions, key=_reading_order)),
                skipped=(*document.skipped, *found.skipped),
            )
            for document, found in zip(documents, findings, strict=True)
        ]

    def _answer(
        self, batch: list[inputs.Window], questions: list[_Question], min_score: float
    ) -> None:
        """Each label is given in its likeliest mood."""
        probabilities = np.exp(self._session.run(None, inputs.arrays(batch))[0])
        probabilities[..., inputs.ABSENT] = -1
        scores, moods = probabilities.max(-1), probabilities.argmax(-1)
        rows = [(questions[window.sentence], pair) for window in batch for pair in window.pairs]
        for row, label in np.argwhere(scores >= min_score).tolist():
            question, pair = rows[row]
            kind, backwards = inputs.LABELS[label]
            a, b = (question.sentence.names[i] for i in (pair[::-1] if backwards else pair))
            score, mood = round(scores.item(row, label), 4), moods.item(row, label)
            flags = mood == inputs.NEGATED, mood == inputs.SPECULATIVE
            question.findings.interactions += (
                Interaction(one, other, kind, score, question.sentence.span, *flags)
                for one, other in product(a.mentions, b.mentions)
            )


def read_tokenizer(folder: Path) -> Tokenizer:
    with undamaged(folder / TOKENIZER):
        return Tokenizer.from_file(str(folder / TOKENIZER))


def _questions(documents: Sequence[Document], findings: list[_Findings]) -> Iterator[_Question]:
    for document, found in zip(documents, findings, strict=True):
        for sentence in candidate_sentences(document):
            if (names := len(sentence.names)) > MAX_NAMES:
                found.skip(sentence, f"it has {names:,} names, and the limit is {MAX_NAMES}")
            elif pairs := sentence.pairs():
                yield _Question(sentence, sentence.parts(document.text), pairs, found)


def _size(question: _Question) -> int:
    start, end = question.sentence.span
    return end - start + len(question.pairs)


def _report_far_pairs(questions: list[_Question], windows: list[inputs.Window]) -> None:
    unscored = [len(question.pairs) for question in questions]
    for window in windows:
        unscored[window.sentence] -= len(window.pairs)
    for question, count in zip(questions, unscored, strict=True):
        if count:
            cause = f"{count:,} of them, whose names are over {inputs.REACH} tokens apart"
            question.findings.skip(question.sentence, cause)


def _reading_order(interaction: Interaction) -> tuple[object, ...]:
    return interaction.sentence, interaction.a, interaction.b, interaction.type
