"""The misclassified pairs as a table."""

import csv
from collections.abc import Iterable
from typing import TextIO

import numpy as np

from ppimine.evaluation.outcome import Outcome
from ppimine.writers.tables.delimited import cell

COLUMNS = (
    *("corpus", "document", "fold", "error", "score", "a", "b", "sentence"),
    *("a_start", "a_end", "b_start", "b_end"),
)


def write_mistakes(outcomes: Iterable[Outcome], file: TextIO) -> None:
    """For each corpus, the most confident mistakes first. Offsets count within the sentence."""
    table = csv.writer(file, delimiter="\t", lineterminator="\n")
    table.writerow(COLUMNS)
    for outcome in outcomes:
        labels = outcome.labels
        order = np.argsort(-np.abs(outcome.probabilities - labels), stable=True)
        for row in order[(outcome.predicted != labels)[order]]:
            labelled = outcome.pairs[row]
            pair, error = labelled.pair, "false negative" if labels[row] else "false positive"
            table.writerow(
                (
                    *(cell(outcome.corpus), cell(labelled.document), outcome.folds[row], error),
                    f"{outcome.probabilities[row]:.4f}",
                    *map(cell, (*pair.spellings, pair.text)),
                    *(*pair.first, *pair.second),
                )
            )
