"""ROC and precision-recall curves, and the plot of a sweep."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, roc_curve

from ppimine.batching import grouped
from ppimine.evaluation.outcome import Outcome
from ppimine.writers.printable import printable

SPLITS = {
    "document": "folds by document",
    "pair": "folds by pair (inflated)",
    "cross-corpus": "cross-corpus",
    "none": "as trained",
}


def curves(outcomes: Sequence[Outcome]) -> Figure:
    """Pooled over the folds. Dotted lines are chance; a corpus with one class has no curve."""
    figure = Figure((10, 4.6), layout="constrained")
    figure.suptitle(f"{outcomes[0].method}, {SPLITS[outcomes[0].split]}")
    roc, precise = figure.subplots(1, 2)
    roc.set(xlabel="false positive rate", ylabel="recall", xlim=(0, 1), ylim=(0, 1.01))
    precise.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.01))
    roc.plot([0, 1], [0, 1], ":", color="grey")
    for outcome in outcomes:
        if len(set(labels := outcome.labels)) > 1:
            false_rate, true_rate, _ = roc_curve(labels, outcome.probabilities)
            precision, recall, _ = precision_recall_curve(labels, outcome.probabilities)
            name = f"AUC {np.trapezoid(true_rate, false_rate):.3f}: {_as_text(outcome.corpus)}"
            colour = roc.plot(false_rate, true_rate, label=name)[0].get_color()
            precise.step(recall, precision, where="post", color=colour)
            precise.axhline(labels.mean(), linestyle=":", color=colour)
            roc.legend(loc="lower right")
    return figure


def sweep_lines(results: Sequence[dict[str, Any]]) -> Figure:
    """As Choi's Figures 5 to 8: F1 over (h1, h2), a line for each window, its mean dotted."""
    panels = grouped(results, lambda result: (result["corpus"], result["settings"]["features"]))
    figure = Figure((8, 3.8 * len(panels)), layout="constrained")
    for axes, panel in zip(figure.subplots(len(panels), squeeze=False).flat, panels, strict=True):
        for line in grouped(panel, lambda result: result["settings"]["window"]):
            sizes = ["{h1}\n{h2}".format_map(result["settings"]) for result in line]
            scores = [100 * result["f1"] for result in line]
            drawn = axes.plot(sizes, scores, "o-", label=f"window {line[0]['settings']['window']}")
            axes.axhline(np.mean(scores), linestyle=":", color=drawn[0].get_color())
        features = ", ".join(panel[0]["settings"]["features"]) or "none"
        title = f"{_as_text(panel[0]['corpus'])}, {SPLITS[panel[0]['split']]}; features: {features}"
        axes.set(title=title, xlabel="h1 (above) and h2 (below)", ylabel="F1")
        axes.legend()
    return figure


def _as_text(name: str) -> str:
    """Matplotlib would read what stands between dollar signs as a formula."""
    return printable(name).replace("$", r"\$")
