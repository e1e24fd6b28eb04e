"""The plain baseline: a linear SVM on word n-grams, under the same folds as `ppimine evaluate`.

python benchmarks/ngrams.py CORPORA
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from ppimine.evaluation.benchmark import Benchmark
from ppimine.readers.corpora import read_corpora
from ppimine.relations.dstk.features import BLINDED
from ppimine.relations.parsed import parse_pairs
from ppimine.training.methods import Method


def ngrams(pair):
    """One to three blinded words, marked as before, between or after the partners."""
    words = pair.words(BLINDED)
    before, between, after = pair.around()
    parts = [*before, pair.first], [pair.first, *between, pair.second], [pair.second, *after]
    return [
        (side, *(words[place] for place in part[start : start + n]))
        for side, part in enumerate(parts)
        for n in (1, 2, 3)
        for start in range(len(part) - n + 1)
    ]


class NgramSvm:
    threshold = 0.5

    def __init__(self, pairs):
        self._pairs = parse_pairs(pairs)

    def fit(self, training):
        svm = LinearSVC(class_weight="balanced", random_state=0)
        self._model = make_pipeline(TfidfVectorizer(analyzer=ngrams), svm)
        self._model.fit([self._pairs[row] for row in training.rows], training.labels)
        return self

    def probabilities(self, pairs):
        return expit(self._model.decision_function(parse_pairs(pairs)))


@dataclass(frozen=True)
class NgramSettings:
    method = "n-grams"


class NgramMethod(Method):
    def trainer(self, pairs):
        return NgramSvm(pairs)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for split, listed in (("document", folder / "folds"), ("pair", None)):
        with Benchmark(split, listed) as benchmark:
            outcomes = benchmark.run(read_corpora(folder), NgramMethod(NgramSettings()))
        print(split, *(f"{x.corpus} {100 * x.figures()['f1']:.1f}" for x in outcomes), sep="\t")
