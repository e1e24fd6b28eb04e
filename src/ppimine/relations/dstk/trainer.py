"""The SVM on the composite kernel: share K_DSTK + (1 - share) K_fea, each normalised."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import average_precision_score
from sklearn.svm import SVC
from sklearn.utils.extmath import safe_sparse_dot

from ppimine.errors import PpimineError
from ppimine.relations.dstk.features import features
from ppimine.relations.dstk.model import DstkModel, smoothed_trees
from ppimine.relations.pairs import Pair
from ppimine.relations.parsed import parse_pairs
from ppimine.relations.settings import DstkSettings
from ppimine.relations.validation import Rows, TrainingSet, calibrate
from ppimine.relations.vectors import WordVectors

MAX_PAIRS = 20_000  # a Gram matrix grows as their square
SHARES = {"feature": (0.0,), "dstk": (1.0,), "composite": (0.25, 0.5, 0.75)}
COSTS = (1.0, 3.0, 9.0)
VALIDATION_PARTS = 5
ENOUGH_TO_VALIDATE = 1_500  # pairs; a smaller training set goes through all its parts

Floats = NDArray[np.float64]


class DstkTrainer:
    def __init__(self, pairs: Sequence[Pair], settings: DstkSettings, vectors: WordVectors) -> None:
        if len(pairs) > MAX_PAIRS:
            raise PpimineError(f"dstk trains on {MAX_PAIRS:,} pairs at most, not {len(pairs):,}")
        self._settings, self._vectors = settings, vectors
        parsed, columns = parse_pairs(pairs), DictVectorizer(dtype=np.float32)
        found = map(features, parsed)
        self._features = columns.fit_transform(dict.fromkeys(f, len(f) ** -0.5) for f in found)
        self._names = columns.feature_names_
        self._feature_gram = safe_sparse_dot(self._features, self._features.T, dense_output=True)
        if settings.kernel != "feature":
            self._trees = smoothed_trees(parsed, settings, vectors)
            self._tree_gram = self._trees.gram()

    def fit(self, training: TrainingSet) -> DstkModel:
        """Validation picks the share and the cost, and fits Platt's sigmoid and the threshold."""
        labels, decisions = self._validate(training)
        share, cost = max(decisions, key=lambda x: average_precision_score(labels, decisions[x]))
        slope, intercept, threshold = calibrate(labels, decisions[share, cost])

        kernel = self._kernel(training.rows, training.rows, share)
        svm = SVC(kernel="precomputed", C=cost).fit(kernel, training.labels)
        alphas = np.zeros(len(self._feature_gram), np.float32)
        alphas[training.rows[svm.support_]] = slope * svm.dual_coef_[0]
        bias = slope * svm.intercept_.item() + intercept
        weights = zip(
            self._names, (self._features.T @ ((1 - share) * alphas)).tolist(), strict=True
        )
        matrix = self._trees.weighted_sum(share * alphas) if share else np.zeros(0, np.float32)
        used = {name: weight for name, weight in weights if weight}
        return DstkModel(self._settings, self._vectors, used, matrix, bias, threshold)

    def _validate(
        self, training: TrainingSet
    ) -> tuple[NDArray[np.bool_], dict[tuple[float, float], Floats]]:
        """The validation pairs' labels, and their decision values for each share and cost."""
        labels: list[bool] = []
        decisions = []
        for learned, held in training.splits(VALIDATION_PARTS):
            labels += training.labels[held].tolist()
            decisions.append(list(self._decisions(training, learned, held)))
            if len(labels) >= ENOUGH_TO_VALIDATE and len(set(labels)) > 1:
                break
        grid = product(SHARES[self._settings.kernel], COSTS)
        return np.array(labels), dict(zip(grid, np.concatenate(decisions, axis=1), strict=True))

    def _decisions(self, training: TrainingSet, learned: Rows, held: Rows) -> Iterator[Floats]:
        rows = training.rows
        for share in SHARES[self._settings.kernel]:
            kernel = self._kernel(rows[np.concatenate([learned, held])], rows[learned], share)
            for cost in COSTS:
                svm = SVC(kernel="precomputed", C=cost)
                svm.fit(kernel[: len(learned)], training.labels[learned])
                yield svm.decision_function(kernel[len(learned) :])

    def _kernel(self, rows: Rows, columns: Rows, share: float) -> Floats:
        """Row by row, so that only the result takes memory."""
        kernel = np.empty((len(rows), len(columns)))
        for line, row in zip(kernel, rows, strict=True):
            line[:] = (1 - share) * self._feature_gram[row].take(columns)
            if share:
                line += share * self._tree_gram[row].take(columns)
        return kernel
