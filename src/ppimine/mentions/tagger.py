"""The trained mention tagger."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ppimine.batching import batched
from ppimine.document import Document, Mention, Span
from ppimine.linking.index import GeneIndex
from ppimine.mentions.borders import is_whole, name_in
from ppimine.mentions.decoding import best_spans
from ppimine.mentions.features import GAP, Features, split_pieces
from ppimine.mentions.symbols import favour_symbols
from ppimine.models import ASSETS, open_model

VOCABULARY = "vocabulary.txt"
RUN = 2_000  # words that are tagged together; a longer text goes in overlapping runs
OVERLAP = 24  # more than the network sees to either side


class Tagger:
    def __init__(self, folder: str | PathLike[str] = ASSETS / "tagger") -> None:
        self._session = open_model(Path(folder), "tagger")
        self._features = Features(Path(folder, VOCABULARY).read_text("utf-8").split("\n"))
        self._index = GeneIndex.open()

    def tag(self, documents: Sequence[Document]) -> list[Document]:
        """The documents with the mentions that are found in them, in place of any others."""
        texts = [split_pieces(document.text) for document in documents]
        runs = [(pieces, first) for pieces in texts for first in range(0, len(pieces), RUN)]
        scores = self._tag_scores(runs)
        tagged = []
        for document, pieces in zip(documents, texts, strict=True):
            mentions: tuple[Mention, ...] = ()
            if pieces:
                own = np.concatenate([next(scores) for _ in range(0, len(pieces), RUN)])
                favour_symbols(own, pieces, self._index)
                mentions = tuple(_mentions(document, pieces, own))
            tagged.append(replace(document, mentions=mentions, interactions=()))
        return tagged

    def _tag_scores(self, runs: list[tuple[list[str], int]]) -> Iterator[NDArray[np.float32]]:
        """For each run, given as a text's words and the first of them, its log probabilities."""
        for batch in batched(runs, lambda run: min(len(run[0]) - run[1], RUN) + GAP, RUN):
            seen = [
                words[max(first - OVERLAP, 0) : first + RUN + OVERLAP] for words, first in batch
            ]
            scores = self._session.run(None, self._features.pack(seen))[0]
            for (_, first), words in zip(batch, seen, strict=True):
                yield scores[min(first, OVERLAP) : len(words)][:RUN]
                scores = scores[len(words) + GAP :]


def _mentions(
    document: Document, pieces: list[str], scores: NDArray[np.float32]
) -> Iterator[Mention]:
    text, ends = document.text, list(accumulate(map(len, pieces)))
    borders = {passage.start for passage in document.passages}

    def span(first: int, last: int) -> Span:
        return ends[first] - len(pieces[first].lstrip()), ends[last]

    def allowed(first: int, last: int) -> bool:
        start, end = span(first, last)
        return is_whole(text[start:end]) and borders.isdisjoint(range(start + 1, end))

    for words in best_spans(scores, allowed):
        if name := name_in(text, *span(*words)):
            yield Mention(*name, text[name[0] : name[1]])
