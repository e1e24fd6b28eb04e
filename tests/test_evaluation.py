import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from labelling import pair

pytest.importorskip("torch", reason="needs the papers extra: make dev")

from sklearn import metrics

from ppimine import PpimineError
from ppimine.corpus import Corpus, LabelledPair
from ppimine.evaluation import folds
from ppimine.evaluation.benchmark import Benchmark
from ppimine.evaluation.mistakes import write_mistakes
from ppimine.evaluation.outcome import Outcome
from ppimine.evaluation.plots import curves
from ppimine.readers.corpora import read_corpora
from ppimine.relations.settings import DcnnSettings, DstkSettings, OnePassSettings
from ppimine.training.methods import Method

QUICK = Method(DstkSettings(dimension=64))

corpora = st.lists(
    st.tuples(st.integers(0, 25), st.integers(0, 60), st.booleans()),
    min_size=3,
    unique_by=lambda x: x[0],
).map(
    lambda rows: Corpus(
        "any",
        tuple(
            LabelledPair(pair(f"[A] {text} [B]"), label, f"d{document}", f"paper {document % 20}")
            for document, text, label in rows + [(n, n, True) for n in range(3)]
        ),
    )
)


@pytest.fixture(autouse=True)
def few_folds(monkeypatch):
    monkeypatch.setattr(folds, "FOLDS", 3)


def assert_sealed(pairs, plan):
    assert sorted(row for fold in plan for row in fold.test) == list(range(len(pairs)))
    for fold in plan:
        for key in (lambda x: x.paper, lambda x: x.pair.text):
            assert {key(pairs[i]) for i in fold.train}.isdisjoint(key(pairs[i]) for i in fold.test)


@given(corpora, st.integers(0, 9))
def test_no_paper_or_sentence_is_on_both_sides_of_a_fold(corpus, seed):
    assert_sealed(corpus.pairs, folds.by_document(corpus, seed))


@given(corpora, corpora)
def test_nor_across_corpora(one, other):
    assert_sealed(one.pairs + other.pairs, folds.by_corpus([one, other]))


def test_the_standard_folds_lose_their_copies(data):
    (aimed,) = read_corpora(data / "ppi5/AImed-learning-format.xml.gz")
    plan = folds.as_listed(aimed, data / "ppi5/folds")
    assert_sealed(aimed.pairs, plan)
    assert len(plan[0].test) == 111 + 540 and len(plan[0].train) < len(aimed.pairs) - 651


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ([], "no folds"),
        (["toy.d0", "toy.d1"], "no fold has toy.d10"),
        (["toy.d0"] * 2, "fold1-test.txt too"),
    ],
)
def test_listed_folds_must_divide_the_corpus(toy, tmp_path, lists, message):
    (tmp_path / "toy").mkdir()
    for number, listed in enumerate(lists, start=1):
        (tmp_path / f"toy/fold{number}-test.txt").write_text(listed)
    with pytest.raises(PpimineError, match=message):
        folds.as_listed(toy, tmp_path)


@pytest.mark.parametrize(
    "settings",
    [QUICK.settings, DcnnSettings(epochs=3), OnePassSettings(epochs=1)],
    ids=lambda x: x.method,
)
def test_a_folds_labels_cannot_change_its_predictions(toy, settings):
    test = folds.by_document(toy, 0)[0].test
    flipped = [replace(x, interacts=x.interacts != (i in test)) for i, x in enumerate(toy.pairs)]
    first, second = (
        Benchmark(jobs=1).run([corpus], Method(settings))[0]
        for corpus in (toy, Corpus("toy", tuple(flipped)))
    )
    assert (first.probabilities[test] == second.probabilities[test]).all()
    assert (first.predicted[test] == second.predicted[test]).all()
    assert (first.probabilities != second.probabilities).any()


def test_an_interrupted_run_keeps_its_folds_and_ends_the_same(toy, tmp_path):
    def interrupt(line):
        if "2 of 3" in line:
            raise KeyboardInterrupt

    with Benchmark(jobs=2) as benchmark:
        (clean,) = benchmark.run([toy], QUICK)
    with pytest.raises(KeyboardInterrupt), Benchmark(jobs=1, say=interrupt) as benchmark:
        benchmark.run([toy], QUICK)
    said = []
    with Benchmark(jobs=1, say=said.append) as benchmark:
        benchmark.run([toy], replace(QUICK, settings=DstkSettings(dimension=32)))
        assert len(said) == 3 and "going on" not in said[0]
        (resumed,) = benchmark.run([toy], QUICK)
    assert said[3:] == ["toy: going on after 2 of 3 folds", "toy: 3 of 3 folds done"]
    assert resumed.figures() == clean.figures()
    assert (resumed.probabilities == clean.probabilities).all()
    assert not list(tmp_path.rglob("*.npy"))


@given(st.integers(0, 1000))
def test_figures_agree_with_scikit_learn(toy, seed):
    random = np.random.default_rng(seed)
    scores, numbers = random.random(84, np.float32), random.integers(1, 4, 84)
    outcome = Outcome("toy", "dstk", "pair", toy.pairs, numbers, scores, scores > 0.4)
    found, both = outcome.figures(), (outcome.labels, outcome.predicted)
    expected = metrics.precision_recall_fscore_support(*both, average="binary")[:3]
    assert (found["precision"], found["recall"], found["f1"]) == pytest.approx(expected)
    assert found["f1_mean_of_classes"] == pytest.approx(metrics.f1_score(*both, average="macro"))
    by_fold = [metrics.f1_score(*(x[numbers == n] for x in both)) for n in (1, 2, 3)]
    assert found["f1_by_fold"] == pytest.approx(by_fold)
    assert found["f1_all_positive"] == pytest.approx(metrics.f1_score(both[0], [True] * 84))
    assert found["f1_interval"][0] < found["f1"] < found["f1_interval"][1] and found["inflated"]


def test_a_corpus_stays_text_in_tables_and_plots():
    pairs = [LabelledPair(pair("=[A]\t[@B]"), label, "+d", "1") for label in (True, False, False)]
    scores = np.array([0.4, 0.9, 0.1], np.float32)
    outcome = Outcome(r"$\bad$", "dcnn", "none", pairs, np.ones(3, int), scores, scores > 0.5)
    write_mistakes([outcome], table := io.StringIO())
    assert [line.split("\t")[1:8] for line in table.getvalue().splitlines()[1:]] == [
        ["'+d", "1", "false positive", "0.9000", "A", "'@B", "'=A @B"],
        ["'+d", "1", "false negative", "0.4000", "A", "'@B", "'=A @B"],
    ]
    curves([outcome]).savefig(picture := io.BytesIO(), format="svg")
    assert rb"$\bad$" in picture.getvalue()
