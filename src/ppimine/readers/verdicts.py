"""A curator's verdicts as labelled pairs."""

from pathlib import Path

from ppimine.corpus import LabelledPair
from ppimine.relations.pairs import Pair, excess
from ppimine.store import is_store, verdicts


def verdicts_at(path: Path) -> Path | None:
    """The file of verdicts, if `path` is a store or such a file."""
    if is_store(path):
        return path / verdicts.FILE
    return path if path.name.startswith("verdicts") and path.suffix == ".jsonl" else None


def judged_pairs(file: Path) -> list[LabelledPair]:
    """A pair interacts if the last verdict on any of its asserted statements accepts that.

    Rejecting a negated statement or an open question does not tell whether it does.
    """
    latest = {
        (verdict.paper["text_key"], verdict.sentence, verdict.found): verdict
        for verdict in verdicts.read_verdicts(file)
    }
    labels: dict[tuple[Pair, str], bool] = {}
    for verdict in latest.values():
        asserted = not (verdict.negated or verdict.speculative)
        first, second = sorted((x.start, x.end) for x in (verdict.found.a, verdict.found.b))
        usable = first != second and not excess(verdict.sentence, len(verdict.names))
        if usable and (asserted or verdict.accepted):
            paper = next(filter(None, map(verdict.paper.get, ("pmid", "doi", "text_key"))))
            key = Pair(verdict.sentence, verdict.names, first, second), paper
            labels[key] = labels.get(key, False) or (asserted and verdict.accepted)
    return [LabelledPair(pair, label, paper, paper) for (pair, paper), label in labels.items()]
