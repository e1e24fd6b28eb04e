"""Every run behind docs/results.md, as `ppimine` commands. A finished one is not repeated.

python benchmarks/papers.py CORPORA RESULTS
"""

import json
import subprocess
import sys
from pathlib import Path

from ppimine.readers.corpora import read_corpora
from ppimine.relations.settings import FEATURE_GROUPS
from ppimine.sentences import split_sentences

FIGURES = ("precision", "recall", "f1", "f1_mean_of_folds", "f1_mean_of_classes", "auc")


def runs(corpora, results):
    """The name and the arguments of each, with the folder as `ppimine fetch corpora` makes it."""
    aimed = corpora / "AImed-learning-format.xml.gz"
    tees = sorted(corpora.glob("tees*/AIMed-*"))
    splits = {"document": ["--folds", corpora / "folds"], "pair": ["--split", "pair"]}
    dcnn, dstk = (["evaluate", "--method", method] for method in ("dcnn", "dstk"))
    for name, split in splits.items():
        yield f"dcnn {name}", [*dcnn, corpora, *split]
        yield f"dstk {name}", [*dstk, corpora, *split]
        for kernel in ("feature", "dstk"):
            yield f"dstk {name} kernel {kernel}", [*dstk, corpora, *split, "--kernel", kernel]
        yield f"dstk {name} vectors corpus", [*dstk, corpora, *split, "--vectors", "corpus"]
        for count in range(4):
            groups = ",".join(FEATURE_GROUPS[:count]) or "none"
            yield f"dcnn {name} {groups}", [*dcnn, aimed, *split, "--features", groups]
    by_pair = splits["pair"]
    yield "dstk pair dimension 2048", [*dstk, corpora, *by_pair, "--dimension", "2048"]
    yield "dstk pair tree path", [*dstk, corpora, *by_pair, "--tree", "path"]
    yield "dcnn pair tees", [*dcnn, *tees, *by_pair]
    yield "dcnn pair stop on training", [*dcnn, aimed, *by_pair, "--stop-on", "training"]
    yield "sweep", ["sweep", aimed, *by_pair, "--plot", results / "sweep.png"]
    yield "dstk cross-corpus", [*dstk, corpora, "--split", "cross-corpus"]
    yield "onepass as bundled", ["evaluate", corpora]


def split_apart(pair):
    """Whether ppimine's sentence splitter would put the partners in two sentences."""
    return any(pair.first[1] <= start <= pair.second[0] for start, _ in split_sentences(pair.text))


def main(corpora, results):
    results.mkdir(parents=True, exist_ok=True)
    (variant,) = read_corpora(*corpora.glob("tees*/AIMed-*"))
    apart = [x.interacts for x in variant.pairs if split_apart(x.pair)]
    print(f"split apart: {len(apart)} of {len(variant.pairs)} pairs, {sum(apart)} positive")
    print("run", "corpus", *FIGURES, sep="\t")
    for name, arguments in runs(corpora, results):
        if not (file := results / f"{name}.json").exists():
            command = [sys.executable, "-m", "ppimine", *arguments, "-o", file]
            subprocess.run(command, check=True, stdout=sys.stderr)
        for found in json.loads(file.read_text()):
            print(name, found["corpus"], *(f"{100 * found[x]:.1f}" for x in FIGURES), sep="\t")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
