"""All that training may know of the labels, and the choices that it makes within them."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import StratifiedGroupKFold

from ppimine.errors import PpimineError
from ppimine.relations.classifier import TrainedClassifier

Rows = NDArray[np.intp]

UNCALIBRATED = (1.0, 0.0, 0.5)


@dataclass(frozen=True)
class TrainingSet:
    """Some `rows` of a trainer's pairs, and their labels. Validation never divides a group."""

    rows: Rows
    labels: NDArray[np.bool_]
    groups: Rows
    seed: int

    def __post_init__(self) -> None:
        if self._rarer_groups() < 2:
            raise PpimineError(
                f"too little to train on: {self.labels.sum()} pairs that interact and "
                f"{(~self.labels).sum()} that do not; each kind must occur in two documents or more"
            )

    def splits(self, parts: int) -> list[tuple[Rows, Rows]]:
        """(Learning, validation) places among `rows`, with both labels in each learning part."""
        count = min(parts, self._rarer_groups())
        folds = StratifiedGroupKFold(count, shuffle=True, random_state=self.seed)
        splits = folds.split(self.rows, self.labels, self.groups)
        return [(one, rest) for one, rest in splits if len(rest) and len(set(self.labels[one])) > 1]

    def _rarer_groups(self) -> int:
        return min(len(set(self.groups[self.labels == label])) for label in (False, True))


class Trainer(Protocol):
    """Made from pairs without their labels, so what it prepares once can serve every fold."""

    def fit(self, training: TrainingSet) -> TrainedClassifier: ...


def calibrate(
    labels: NDArray[np.bool_], scores: NDArray[np.floating]
) -> tuple[float, float, float]:
    """The slope and intercept of Platt's sigmoid over validation scores, and a threshold for it.

    The threshold is half the best F1, which is the best one for true probabilities (Lipton et al.,
    2014). On few pairs it varies far less than the threshold that gave that F1.
    """
    if len(set(labels)) < 2:
        return UNCALIBRATED
    platt = LogisticRegression(C=100).fit(scores[:, None], labels)
    if platt.coef_.item() <= 0:  # on few pairs, by chance; it would turn the ranking round
        return UNCALIBRATED
    precision, recall, _ = precision_recall_curve(labels, scores)
    threshold = np.max(precision * recall / (precision + recall).clip(1e-9))
    return platt.coef_.item(), platt.intercept_.item(), round(float(threshold), 4)
