from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppimine import Document
from ppimine.mentions import decoding
from ppimine.mentions.features import TAGS
from ppimine.mentions.tagger import RUN, Tagger


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("PCNA binds XIAP.", ["PCNA", "XIAP"]),
        ("QXLT4 is phosphorylated by Vorlanin.", ["QXLT4", "Vorlanin"]),
        ("IL-2 induces NF-kappaB in Jurkat cells.", ["IL-2", "NF-kappaB"]),
        ("The TSC1-TSC2 complex is stable.", ["TSC1", "TSC2"]),
        ("GST-p85 bound Myc-tagged IRS1.", ["p85", "IRS1"]),
        ("TGF‐β induces PPARγ.", ["TGF‐β", "PPARγ"]),
        ("The epidermal growth\nfactor receptor was lost.", ["epidermal growth\nfactor receptor"]),
        ("COT modifies Pin1 on Ser16 and Tyr-713 in the Golgi.", ["COT", "Pin1"]),
        ("Hyperactive G2019S and K220R bind S100B.", ["S100B"]),
        ("Met30 and Trp53 were deleted.", ["Met30", "Trp53"]),
        ("Aspirin did not damage the large cells.", []),
    ],
)
def test_names(tagger, text, names):
    assert [mention.text for mention in tagger.tag([Document("", text)])[0].mentions] == names


PIECES = ["BRCA1", "p53", "kinase", "binds", "GST", "β", "e\u0301", "\xad", "😀", "\ud800", "İ"]


@given(st.lists(st.sampled_from([*PIECES, *"  -/().\n_"]), max_size=30).map("".join))
def test_mentions_slice_the_text_and_cut_no_word(tagger, text):
    mentions = tagger.tag([Document("", text)])[0].mentions
    assert all(one.end <= other.start for one, other in pairwise(mentions))
    for mention in mentions:
        assert text[mention.start : mention.end] == mention.text == mention.text.strip() != ""
        for edge in (mention.start, mention.end):
            assert edge in (0, len(text)) or not text[edge - 1 : edge + 1].isalnum()


def test_long_text_loses_nothing_between_runs(tagger):
    text = "The protein IL-6 binds STAT3 here. " * (RUN // 2)
    names = [mention.text for mention in tagger.tag([Document("", text)])[0].mentions]
    assert names == ["IL-6", "STAT3"] * (RUN // 2)


@pytest.mark.parametrize("seed", range(20))
def test_decoding_finds_the_best_valid_tags(seed):
    scores = np.random.default_rng(seed).normal(size=(5, len(TAGS))).astype(np.float32)

    def total(tags):
        return sum(
            scores[i, TAGS.index(t)] + decoding.BONUS * (t != "O") for i, t in enumerate(tags)
        )

    def valid(tags):
        return all((a in "BI") == (b in "IE") for a, b in pairwise(("O", *tags, "O")))

    best = max(filter(valid, product(TAGS, repeat=len(scores))), key=total)
    firsts, lasts = ([i for i, tag in enumerate(best) if tag in ends] for ends in ("BS", "ES"))
    assert decoding.best_spans(scores, lambda *_: True) == list(zip(firsts, lasts, strict=True))


def test_an_official_symbol_needs_little_context(extractor, monkeypatch):
    texts = ["UGCG", "NELFE", "DMGDH", "AJUBA"]
    assert [d.mentions[0].symbol for d in extractor.extract(texts)] == texts
    monkeypatch.setattr("ppimine.mentions.symbols.BONUS", 0)
    assert not all(d.mentions for d in extractor.extract(texts))
