"""Which pairs each fold tests, and which it may train on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from ppimine.batching import grouped
from ppimine.corpus import Corpus, LabelledPair, traces_of
from ppimine.errors import PpimineError
from ppimine.relations.validation import Rows

FOLDS = 10


@dataclass(frozen=True)
class Fold:
    train: Rows
    test: Rows


def sealed(pairs: Sequence[LabelledPair], tests: Iterable[Sequence[int]]) -> list[Fold]:
    """Each fold trains on the pairs that share neither a paper nor a sentence with its test."""
    traces, folds = [pair.traces for pair in pairs], []
    for test in filter(None, tests):
        tested = traces_of(pairs[row] for row in test)
        train = np.flatnonzero([tested.isdisjoint(own) for own in traces])
        folds.append(Fold(train, np.array(sorted(test))))
    return folds


def by_document(corpus: Corpus, seed: int) -> list[Fold]:
    """Papers in random order, each into the fold that has the fewest pairs so far."""
    papers = grouped(range(len(corpus.pairs)), lambda row: corpus.pairs[row].paper)
    if len(papers) < 3:
        raise PpimineError(f"{corpus.name}: folds by document need three documents with pairs")
    tests: list[list[int]] = [[] for _ in range(FOLDS)]
    for rows in Random(seed).sample(papers, len(papers)):
        min(tests, key=len).extend(rows)
    return sealed(corpus.pairs, tests)


def by_pair(corpus: Corpus, seed: int) -> list[Fold]:
    """Pairs dealt out at random. A test pair's sentence is then mostly in training too."""
    rows = list(range(len(corpus.pairs)))
    dealt = sorted(Random(seed).sample(rows, len(rows)), key=lambda i: corpus.pairs[i].interacts)
    tests = filter(None, (sorted(dealt[first::FOLDS]) for first in range(FOLDS)))
    return [Fold(np.setdiff1d(rows, test), np.array(test)) for test in tests]


def by_corpus(corpora: Sequence[Corpus]) -> list[Fold]:
    """Over all the corpora's pairs in order: each corpus tested, with the others to train on."""
    if len(corpora) < 2:
        raise PpimineError("the cross-corpus split needs two corpora or more")
    ends = np.cumsum([len(corpus.pairs) for corpus in corpora]).tolist()
    tests = map(range, [0, *ends], ends)
    return sealed([pair for corpus in corpora for pair in corpus.pairs], tests)


def as_listed(corpus: Corpus, folder: Path) -> list[Fold]:
    """`folder`/NAME has a file for each fold, such as fold1-test.txt, with its documents' IDs."""
    folder /= corpus.name
    files = sorted(folder.glob("*-test.txt"), key=lambda file: (len(file.name), file.name))
    if len(files) < 2:
        raise PpimineError(f"{folder}: no folds; expected fold1-test.txt, fold2-test.txt and so on")
    fold_of: dict[str, Path] = {}
    for file in files:
        for document in _listed(file):
            if fold_of.setdefault(document, file) != file:
                raise PpimineError(f"{file}: {document} is in {fold_of[document].name} too")
    if missing := {pair.document for pair in corpus.pairs} - fold_of.keys():
        raise PpimineError(f"{folder}: no fold has {min(missing)} ({len(missing)} missing in all)")
    places = [fold_of[pair.document] for pair in corpus.pairs]
    return sealed(corpus.pairs, ([i for i, x in enumerate(places) if x == file] for file in files))


def _listed(file: Path) -> list[str]:
    try:
        return list(filter(None, map(str.strip, file.read_text("utf-8-sig").splitlines())))
    except (OSError, UnicodeError) as error:
        raise PpimineError(f"{file}: cannot be read as UTF-8 text") from error
