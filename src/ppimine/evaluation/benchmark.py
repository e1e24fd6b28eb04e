"""Cross-validating a method, and scoring a trained model as it is.

A trainer gets the pairs without their labels, and each fold gives it those of its training pairs
alone. So no weight, threshold or stopping point can depend on a test label.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ppimine.corpus import Corpus, LabelledPair
from ppimine.errors import PpimineError, naming
from ppimine.evaluation import checkpoints, folds
from ppimine.evaluation.folds import Fold
from ppimine.evaluation.outcome import Outcome
from ppimine.extractor import cores
from ppimine.models import read_manifest, trained_on
from ppimine.relations.folders import open_classifier
from ppimine.relations.onepass.scorer import BUNDLED
from ppimine.relations.pairs import Pair
from ppimine.relations.settings import check_choice
from ppimine.relations.validation import Trainer, TrainingSet
from ppimine.training.methods import Method

MOST_JOBS = 4  # by default: each takes memory of its own

Result = NDArray[np.float32]  # a fold's threshold, then the probability of each test pair


@dataclass
class Benchmark:
    """`split` is document, pair or cross-corpus; `listed` is a folder of folds by document.

    Use it in a `with` block: finished folds are kept unless the block ends without an error.
    """

    split: str = "document"
    listed: Path | None = None
    jobs: int | None = None
    say: Callable[[str], None] = lambda line: None
    _checkpoints: checkpoints.Checkpoints = field(
        init=False, default_factory=checkpoints.Checkpoints
    )

    def __post_init__(self) -> None:
        check_choice("split", self.split, ("document", "pair", "cross-corpus"))
        if self.listed and self.split != "document":
            raise PpimineError(f"listed folds are by document, so the split cannot be {self.split}")

    def __enter__(self) -> "Benchmark":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if not error:
            self._checkpoints.clear()

    def run(self, corpora: Sequence[Corpus], method: Method) -> list[Outcome]:
        """An outcome for each corpus, with every pair tested once."""
        given = corpora
        if method.settings.method == "onepass":
            corpora = [_unseen(corpus, BUNDLED) for corpus in corpora]
        if self.split == "cross-corpus":
            plans = [(corpora, folds.by_corpus(corpora))]
        else:
            plans = [([corpus], self._folds(corpus, method.seed)) for corpus in corpora]
        outcomes = [outcome for plan in plans for outcome in self._outcomes(*plan, method)]
        for outcome, corpus in zip(outcomes, given, strict=True):
            outcome.details["left_out"] = len(corpus.pairs) - len(outcome.pairs)
        return outcomes

    def _folds(self, corpus: Corpus, seed: int) -> list[Fold]:
        if self.listed:
            return folds.as_listed(corpus, self.listed)
        return (folds.by_pair if self.split == "pair" else folds.by_document)(corpus, seed)

    def _outcomes(
        self, corpora: Sequence[Corpus], plan: list[Fold], method: Method
    ) -> Iterator[Outcome]:
        pairs = [pair for corpus in corpora for pair in corpus.pairs]
        name = ", ".join(corpus.name for corpus in corpora)
        with naming(name):
            results = self._results(name, pairs, plan, method)
        order = np.concatenate([fold.test for fold in plan]).argsort()
        numbers = np.arange(1, len(plan) + 1).repeat([len(fold.test) for fold in plan])[order]
        probabilities = np.concatenate([result[1:] for result in results])[order]
        predicted = np.concatenate([result[1:] >= result[0] for result in results])[order]
        start = 0
        for corpus in corpora:
            own = slice(start, start := start + len(corpus.pairs))
            found = numbers[own], probabilities[own], predicted[own]
            details = {"settings": asdict(method.settings), "seed": method.seed}
            yield Outcome(
                corpus.name, method.settings.method, self.split, corpus.pairs, *found, details
            )

    def _results(
        self, name: str, pairs: list[LabelledPair], plan: list[Fold], method: Method
    ) -> list[Result]:
        sets = [method.training_set(pairs, fold.train, self.split == "pair") for fold in plan]
        key = [repr((pairs, method.settings, method.seed, self.split)).encode()]
        if method.vectors:
            key += repr(method.vectors.words).encode(), method.vectors.table.tobytes()
        files = [self._checkpoints.file(*key, fold.test.tobytes()) for fold in plan]
        results = {n: r for n, r in enumerate(map(checkpoints.load, files)) if r is not None}
        if results:
            self.say(f"{name}: going on after {len(results)} of {len(plan)} folds")
        if waiting := [number for number in range(len(plan)) if number not in results]:
            unlabelled = [pair.pair for pair in pairs]
            trainer = method.trainer(unlabelled)
            tests = [[unlabelled[row] for row in fold.test] for fold in plan]
            pool = Parallel(self.jobs or min(cores(), MOST_JOBS), return_as="generator_unordered")
            for number, result in pool(
                delayed(_test)(n, trainer, sets[n], tests[n]) for n in waiting
            ):
                checkpoints.save(files[number], results.setdefault(number, result))
                self.say(f"{name}: {len(results)} of {len(plan)} folds done")
        return [results[number] for number in range(len(plan))]


def _test(
    number: int, trainer: Trainer, training: TrainingSet, pairs: list[Pair]
) -> tuple[int, Result]:
    """On one thread, so that the result is the same for any number of jobs."""
    with threadpool_limits(1):
        model = trainer.fit(training)
        return number, np.insert(model.probabilities(pairs), 0, model.threshold)


def score_model(corpora: Sequence[Corpus], folder: Path | None = None) -> list[Outcome]:
    """A trained model as it is, the bundled one by default, on the pairs that it has not seen."""
    folder = folder or BUNDLED
    model, method, outcomes = open_classifier(folder), read_manifest(folder)["method"], []
    for corpus in corpora:
        pairs = _unseen(corpus, folder).pairs
        probabilities = model.probabilities([pair.pair for pair in pairs])
        found = np.ones(len(pairs), np.intp), probabilities, probabilities >= model.threshold
        details = {"threshold": model.threshold, "left_out": len(corpus.pairs) - len(pairs)}
        outcomes.append(Outcome(corpus.name, method, "none", pairs, *found, details))
    return outcomes


def _unseen(corpus: Corpus, model: Path) -> Corpus:
    seen = trained_on(model)
    if pairs := tuple(pair for pair in corpus.pairs if seen.isdisjoint(pair.traces)):
        return Corpus(corpus.name, pairs)
    raise PpimineError(f"{corpus.name}: the model trained on all of it, so a score would mislead")
