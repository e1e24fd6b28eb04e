"""What a method said of each pair of a corpus, and the figures that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, roc_auc_score

from ppimine.corpus import LabelledPair

RESAMPLES = 2_000

Counts = NDArray[np.integer]  # on the last axis: true negatives, false positives, misses, hits


@dataclass(frozen=True)
class Outcome:
    """The arrays have an entry for each of `pairs`. Folds count from 1."""

    corpus: str
    method: str
    split: str
    pairs: Sequence[LabelledPair]
    folds: NDArray[np.intp]
    probabilities: NDArray[np.float32]
    predicted: NDArray[np.bool_]
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def labels(self) -> NDArray[np.bool_]:
        return np.array([pair.interacts for pair in self.pairs])

    def figures(self) -> dict[str, Any]:
        """Fractions, of the positive class and pooled over the folds unless their name says not."""
        labels, by_fold = self.labels, self._counts(self.folds)
        _, wrong, missed, hits = total = by_fold.sum(0)
        ranked = 0 < labels.sum() < len(labels)  # with one class there is nothing to rank
        return {
            "corpus": self.corpus,
            "method": self.method,
            "split": self.split,
            "inflated": self.split == "pair",
            "pairs": len(labels),
            "positives": int(labels.sum()),
            "precision": float(hits / max(hits + wrong, 1)),
            "recall": float(hits / max(hits + missed, 1)),
            "f1": float(f1(total)),
            "f1_interval": self._interval(),
            "auc": roc_auc_score(labels, self.probabilities) if ranked else None,
            "average_precision": average_precision_score(labels, self.probabilities)
            if ranked
            else None,
            "f1_by_fold": f1(by_fold).tolist(),
            "f1_mean_of_folds": float(f1(by_fold).mean()),
            "f1_sd_of_folds": float(f1(by_fold).std(ddof=1)) if len(by_fold) > 1 else None,
            "f1_mean_of_classes": float(f1(np.stack([total, total[::-1]])).mean()),
            "f1_all_positive": float(2 * labels.sum() / (labels.sum() + len(labels))),
            **self.details,
        }

    def _interval(self) -> list[float]:
        """The central 95% of F1 over resampled papers, since a paper's pairs go together."""
        papers, random = self._counts([pair.paper for pair in self.pairs]), np.random.default_rng(0)
        samples = [random.choice(papers, len(papers)).sum(0) for _ in range(RESAMPLES)]
        return list(map(float, np.quantile(f1(np.array(samples)), [0.025, 0.975])))

    def _counts(self, groups: Sequence[str] | NDArray[np.intp]) -> Counts:
        group = np.unique(groups, return_inverse=True)[1]
        cells = 4 * group + 2 * self.labels + self.predicted
        return np.bincount(cells, minlength=4 * group.max() + 4).reshape(-1, 4)


def f1(counts: Counts) -> NDArray[np.float64]:
    _, wrong, missed, hits = counts.T
    return np.asarray(2 * hits / np.maximum(2 * hits + wrong + missed, 1))
