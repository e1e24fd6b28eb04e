from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppimine import PpimineError
from ppimine.models import ASSETS
from ppimine.syntax.decoding import best_brackets, best_governors
from ppimine.syntax.heads import head_child
from ppimine.syntax.lemmas import apply_rule, lemma_rule
from ppimine.syntax.parser import Parser
from ppimine.syntax.tokens import MAX_TOKENS, TOKEN, normal
from ppimine.syntax.trees import from_brackets, from_penn


@pytest.fixture(scope="module")
def parser():
    return Parser()


def crossing(one, other):
    (a, b), (c, d) = sorted(map(sorted, (one, other)))
    return a < c < b < d


def is_projective_tree(governors):
    reached = {-1}
    for _ in governors:
        reached |= {word for word, governor in enumerate(governors) if governor in reached}
    crossed = any(crossing(*arcs) for arcs in combinations(enumerate(governors), 2))
    return governors.count(-1) == 1 and len(reached) > len(governors) and not crossed


def test_tokens_follow_the_treebank():
    text = "Anti-p53 IL-2/3 (e.g. 0.5 mM, 1,000 cells) in E. coli's TNF-α."
    expected = "Anti-p53 IL - 2 / 3 ( e.g. 0.5 mM , 1,000 cells ) in E. coli 's TNF - α ."
    assert TOKEN.findall(text) == expected.split()
    assert [normal(word) for word in ("0.5", "p53", "Binds", "α")] == [
        "NUM",
        "p53",
        "binds",
        "alpha",
    ]


@given(st.text())
def test_tokens_lose_nothing_but_spaces(text):
    assert "".join(TOKEN.findall(text)) == "".join(text.split())


@given(st.text(min_size=1), st.text(min_size=1))
def test_a_lemma_rule_gives_its_lemma(word, lemma):
    assert apply_rule(word, lemma_rule(word, lemma)) == lemma.lower()


def test_a_sentence_gets_tags_lemmas_and_both_trees(parser):
    (parse,) = parser.parse(["The kinases bound to the receptor .".split()])
    assert parse.tags[:2] == ("DT", "NNS") and parse.lemmas[1:3] == ("kinase", "bind")
    (parse,) = parser.parse(["Rac1 interacts with the receptor in neurons .".split()])
    assert parse.governors[:5] == (1, -1, 1, 4, 2)
    assert parse.relations[:5] == ("nsubj", "root", "prep", "det", "pobj")
    assert str(parse.tree).startswith("(ROOT (S (NP NN) (VP VBZ (PP IN (NP")
    assert parse.path(0, 4) == ([0, 1], [2, 4]) and parse.path(4, 2) == ([4, 2], [])


@given(
    st.lists(st.sampled_from("the of and binds ( ) , . p53 β 数".split()), min_size=1, max_size=30)
)
def test_any_tokens_get_whole_trees_whatever_their_company(parser, words):
    alone, together = parser.parse([words])[0], parser.parse([words[::-1], words, ["x"]])[1]
    assert alone == together and is_projective_tree(alone.governors)
    assert [n.start for n in alone.tree.nodes() if not n.children] == list(range(len(words)))


def test_the_limit_on_length(parser):
    (parse,) = parser.parse([["of", "cells"] * (MAX_TOKENS // 2)])
    assert str(parse.tree.pruned(range(MAX_TOKENS))).count("IN") > 150
    with pytest.raises(PpimineError, match="tokens"):
        parser.parse([["a"] * (MAX_TOKENS + 1)])


def test_the_parser_is_small():
    assert sum(file.stat().st_size for file in (ASSETS / "parser").iterdir()) <= 10_000_000


@pytest.mark.parametrize("words", range(1, 6))
def test_eisner_finds_the_best_tree(words):
    scores = np.random.default_rng(words).normal(size=(8, words + 1, words + 1)).astype("f")
    trees = list(filter(is_projective_tree, product(range(-1, words), repeat=words)))
    for score, found in zip(scores, best_governors(scores), strict=True):
        totals = [score[range(1, words + 1), np.add(tree, 1)].sum() for tree in trees]
        assert tuple(found) == trees[np.argmax(totals)]


@pytest.mark.parametrize("words", range(1, 5))
def test_cky_finds_the_best_brackets(words):
    scores = np.random.default_rng(words).normal(size=(8, words + 1, words + 1)).astype("f")
    spans = list(combinations(range(words + 1), 2))
    sets = [chosen for size in range(len(spans) + 1) for chosen in combinations(spans, size)]
    allowed = [s for s in sets if not any(crossing(*two) for two in combinations(s, 2))]
    for score, found in zip(scores, best_brackets(scores), strict=True):
        totals = [sum(score[span] for span in chosen) for chosen in allowed]
        assert tuple(sorted(found)) == allowed[np.argmax(totals)]


def test_penn_brackets_lose_traces_and_function_tags():
    words, tree = from_penn("( (S (NP-SBJ=1 (-NONE- *)) (VP (VB Bind) (NP-2 (NML (NN it))))) )")
    assert words == ["Bind", "it"] and str(tree) == "(ROOT (S (VP VB (NP (NML NN)))))"
    assert from_brackets(["VB", "NN"], tree.brackets()) == tree


@pytest.mark.parametrize(
    ("penn", "head"),
    [
        ("(S (NP (NN a)) (VP (VBZ b)) (. .))", 1),
        ("(VP (VBZ is) (VP (VBN bound)))", 0),
        ("(PP (IN of) (NP (NN a)))", 0),
        ("(NP (DT the) (NN kinase) (NN domain))", 2),
        ("(NP (NP (NN a)) (PP (IN of) (NP (NN b))))", 0),
        ("(NP (NN a) (CC and) (NN b))", 0),
        ("(SBAR (IN that) (S (VP (VB b))))", 0),
        ("(PRN (-LRB- -LRB-) (NP (NN a)) (-RRB- -RRB-))", 1),
    ],
)
def test_collins_heads(penn, head):
    assert head_child(from_penn(penn)[1].children[0]) == head
