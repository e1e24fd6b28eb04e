from functools import cache
from math import prod

import numpy as np
import pytest
from labelling import pair

from ppimine import PpimineError
from ppimine.relations.dstk import distributed
from ppimine.relations.dstk.distributed import SmoothedTrees, random_vector
from ppimine.relations.dstk.features import features
from ppimine.relations.dstk.keywords import keyword
from ppimine.relations.dstk.lexicalised import lexicalise
from ppimine.relations.parsed import parse_pairs
from ppimine.relations.settings import KERNELS, DstkSettings
from ppimine.relations.vectors import PMI, WordVectors
from ppimine.syntax.trees import from_penn

DECAY = 0.4
TEXTS = [
    "[A] binds [B].",
    "[A] activates [B] in the liver.",
    "The interaction of [A] with [B] needs [C].",
    "[A] and [B] were found in the nucleus of these cells.",
    "[A] associates with the tail of [B].",
]


@pytest.fixture(scope="module")
def vectors():
    return WordVectors.load(PMI)


@pytest.fixture(scope="module")
def trees():
    return [lexicalise(parsed, "sentence") for parsed in parse_pairs(list(map(pair, TEXTS)))]


def parsed(text, *partners):
    return parse_pairs([pair(text, *partners)])[0]


def exact_kernel(one, other, vectors):
    """Collins and Duffy's dynamic programme, each pair of nodes weighted by its heads' cosine."""

    @cache
    def common(n, m):
        if not n.children or [x.label for x in (n, *n.children)] != [
            x.label for x in (m, *m.children)
        ]:
            return 0
        return DECAY * prod(1 + common(*two) for two in zip(n.children, m.children, strict=True))

    def meaning(node):
        return distributed._meaning(node.head, vectors)

    return sum(common(n, m) * meaning(n) @ meaning(m) for n in one.nodes() for m in other.nodes())


def test_table_1():
    text = "Biochemical complementation experiments also indicate that the "
    text += "[PRP9] and [PRP11] proteins interact."
    assert features(parsed(text)) == [
        *("p-prp9", "p-prp11", "b-and", "l-indicate", "l-that", "l-the"),
        *("r-proteins", "r-interact", "r-.", "ik-interact", "non-proteins-1", "proteins-0"),
    ]


@pytest.mark.parametrize(
    ("words", "expected"), [(0, 0), (1, 1), (2, 1), (3, 2), (6, 2), (7, 3), (9, 3), (10, 4)]
)
def test_distance_bins_count_no_proteins(words, expected):
    found = features(parsed(f"[A] [C] {'word ' * words}[B]", 0, 2))
    assert found[-2:] == [f"non-proteins-{expected}", "proteins-1"] and "b-PROT" in found


def test_keywords():
    words = "interactions co-immunoprecipitated autophosphorylates promoter interferon the".split()
    assert list(map(keyword, words)) == [
        "interact",
        "immunoprecipitat",
        "phosphorylat",
        *[None] * 3,
    ]


@pytest.mark.parametrize(
    ("extent", "expected"),
    [
        ("dependency", "(S (NP PROT1) (VP VBZ (NP PROT2)))"),
        ("path", "(S (NP PROT1) (ADVP RB) (VP VBZ (NP PROT2)))"),
        ("phrase", "(S (NP JJ PROT1) (ADVP RB) (VP VBZ (NP PROT2)) .)"),
        ("sentence", "(ROOT (S (NP JJ PROT1) (ADVP RB) (VP VBZ (NP PROT2)) .))"),
    ],
)
def test_extents(extent, expected):
    tree = lexicalise(parsed("Human [A] strongly binds [B]."), extent)
    assert (str(tree), tree.head) == (expected, "bind")


def test_a_keyword_wins_over_the_collins_head():
    assert lexicalise(parsed("[A] shows the presence of [B]."), "sentence").head == "show"
    assert (
        lexicalise(parsed("[A] shows an interaction with [B]."), "sentence").head == "interaction"
    )


def test_the_distributed_kernel_nears_the_exact_one_as_the_dimension_grows(trees, vectors):
    exact = np.array([[exact_kernel(a, b, vectors) for b in trees] for a in trees])
    errors = [
        np.linalg.norm(SmoothedTrees.of(trees, d, DECAY, vectors).gram() - exact)
        / np.linalg.norm(exact)
        for d in (64, 1024, 16_384, 262_144)
    ]
    assert errors == sorted(errors, reverse=True) and errors[-1] < 0.02


def test_factors_act_as_the_matrices_do(trees, vectors, monkeypatch):
    monkeypatch.setattr(distributed, "BLOCK", 2)
    smoothed = SmoothedTrees.of(trees, 128, DECAY, vectors).normalised()
    parts = [smoothed[i : i + 1] for i in range(len(trees))]
    flat = np.array([(part.structure.T @ part.meaning).ravel() for part in parts])
    gram, weights = smoothed.gram(), np.arange(len(trees), dtype="f")
    assert np.allclose(gram, flat @ flat.T, atol=1e-5) and np.allclose(gram.diagonal(), 1)
    assert np.allclose(smoothed.products(smoothed.weighted_sum(weights)), gram @ weights, atol=1e-4)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_an_overflow_is_refused(vectors):
    _, wide = from_penn(f"(NP {'(NP (NP (NN a)))' * 120})")
    assert len(SmoothedTrees.of([wide], 64, DECAY, vectors).normalised()) == 1
    with pytest.raises(PpimineError, match="lower the decay"):
        SmoothedTrees.of([wide], 64, 1, vectors).normalised()


def test_label_vectors_never_change():
    """Saved models rest on them."""
    assert random_vector("NP", 4).tolist() == pytest.approx(
        [0.702145, 0.387239, -0.380421, 0.136106], abs=1e-6
    )
    assert random_vector("NP", 4096).std() == pytest.approx(1 / 64, rel=0.05)


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_collapsed_model_decides_as_its_svm(toy, kernel, monkeypatch):
    svm = pytest.importorskip("sklearn.svm", reason="needs the papers extra: make dev")
    from ppimine.relations.dstk import trainer as module
    from ppimine.training.methods import Method

    share = module.SHARES[kernel][0]
    monkeypatch.setattr(module, "SHARES", {kernel: (share,)})
    monkeypatch.setattr(module, "COSTS", (1.0,))
    method, pairs = Method(DstkSettings(kernel, dimension=128)), [x.pair for x in toy.pairs]
    trainer, training = method.trainer(pairs), method.training_set(toy.pairs, np.arange(14, 84))
    gram = trainer._kernel(np.arange(len(pairs)), training.rows, share)
    fitted = svm.SVC(kernel="precomputed").fit(gram[training.rows], training.labels)
    logits = trainer.fit(training)._logits(parse_pairs(pairs))
    assert np.corrcoef(logits, fitted.decision_function(gram))[0, 1] > 0.999999


def test_words_in_like_company_get_like_vectors(toy):
    pytest.importorskip("sklearn", reason="needs the papers extra: make dev")
    from ppimine.relations.dstk.pmi import corpus_vectors, window_vectors

    def cosine(found, one, other):
        return found.table[found.rows[one]] @ found.table[found.rows[other]]

    texts = [f"the kinase {verb} its target" for verb in ("binds", "holds")] + ["a red or blue dye"]
    found = window_vectors([text.split() for text in texts], 100)
    assert cosine(found, "binds", "holds") > 0.99 and cosine(found, "binds", "red") < 0.3
    found = corpus_vectors(x.pair for x in toy.pairs)
    assert cosine(found, "interacts", "directly") > 0.99 > cosine(found, "interacts", "stained")
