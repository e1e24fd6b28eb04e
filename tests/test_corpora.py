import gzip

import pytest

from ppimine import PpimineError, read
from ppimine.readers.corpora import read_corpora

UNIFIED = """<corpus source="mine"><document id="d0" origId="1234567">
<sentence text="Arp2/3 binds WASP-α.">
<entity id="c" charOffset="13-18" text="WASP-α" type="agent"/>
<entity id="a" charOffset="0-3" text="Arp2" type="target"/>
<entity id="b" charOffset="0-2,5-5" text="Arp 3" type="Complex"/>
<pair e1="c" e2="a" interaction="True"/><pair e1="b" e2="c" interaction="True"/>
<pair e1="a" e2="b" interaction="False"/>
</sentence></document></corpus>"""
TEES = """<?xml version="1.0"?><corpus source="mine"><document id="d0" PMID="1234567">
<sentence text="Arp2/3 binds WASP-α.">
<entity id="a" charOffset="0-4" text="Arp2"/>
<entity id="b" charOffset="0-3,5-6" text="Arp 3" type="Complex"/>
<entity id="c" charOffset="13-19" text="WASP-α"/>
<interaction e1="c" e2="a"/><interaction e1="b" e2="c"/><interaction e1="a" e2="a"/>
</sentence></document></corpus>"""


def corpora(tmp_path, *contents):
    for number, content in enumerate(contents):
        (tmp_path / f"{number}.xml").write_bytes(
            content.encode() if type(content) is str else content
        )
    return read_corpora(tmp_path)


def test_pairs_come_in_reading_order_without_roles(tmp_path):
    (corpus,) = corpora(tmp_path, UNIFIED)
    assert [(*x.pair.spellings, *x.pair.types, x.interacts, x.paper) for x in corpus.pairs] == [
        ("Arp2", "3", "protein", "Complex", False, "1234567"),
        ("Arp2", "WASP-α", "protein", "protein", True, "1234567"),
        ("3", "WASP-α", "Complex", "protein", True, "1234567"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        TEES,
        gzip.compress(UNIFIED.encode()),
        UNIFIED.encode("utf-16"),
        UNIFIED.replace("\n", "\r\n").encode("utf-8-sig"),
        UNIFIED.replace("True", "true").replace("13-18", "13-19"),
    ],
)
def test_dialects_and_encodings_agree(tmp_path, saved):
    assert corpora(tmp_path, saved) == corpora(tmp_path, UNIFIED)


def test_an_unlisted_pair_has_no_label(tmp_path):
    partial = UNIFIED.replace('<pair e1="a" e2="b" interaction="False"/>', "")
    assert [pair.interacts for pair in corpora(tmp_path, partial)[0].pairs] == [True, True]


def test_files_of_one_source_join_but_never_overlap(tmp_path):
    (joined,) = corpora(tmp_path, TEES, TEES.replace("d0", "d1"))
    assert len(joined.pairs) == 6
    with pytest.raises(PpimineError, match="d0 of mine was given before"):
        corpora(tmp_path, TEES, UNIFIED)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a binds b", "not corpus XML"),
        ("<PubmedArticleSet/>", "its root is <PubmedArticleSet>"),
        ("<corpus/>", "no sentence has a labelled pair"),
        (UNIFIED[:-30], "damaged"),
        (gzip.compress(UNIFIED.encode())[:-20], "truncated"),
        (UNIFIED.replace("13-18", "3-8"), "line 3: the sentence does not have 'WASP-α' at 3-8"),
        (UNIFIED.replace('"13-18" text="WASP-α"', '"13-99"'), "does not have"),
        (UNIFIED.replace("13-18", "x"), "START-END"),
        (UNIFIED.replace('e1="c"', 'e1="z"'), "'z' is no entity"),
        (UNIFIED.replace('id="b"', 'id="a"'), "one id"),
        (UNIFIED.replace("False", "maybe"), "True or False"),
        (UNIFIED.replace(' id="d0"', ""), "<document> has no id"),
        (UNIFIED.replace("α.", "α" + " and" * 300), "the limit is 250"),
    ],
)
def test_a_bad_corpus_gets_the_place_and_the_cause(tmp_path, content, message):
    with pytest.raises(PpimineError, match=rf"0\.xml: .*{message}"):
        corpora(tmp_path, content)


@pytest.mark.parametrize("content", [UNIFIED, TEES])
def test_a_corpus_is_also_text_to_extract_from(tmp_path, content):
    corpora(tmp_path, content)
    assert [(d.id, d.text) for d in read(tmp_path)] == [("d0", "Arp2/3 binds WASP-α.")]


def test_counts_equal_the_papers(data):
    def counts(folder):
        labels = {c.name: [pair.interacts for pair in c.pairs] for c in read_corpora(data / folder)}
        return {name: (found.count(True), found.count(False)) for name, found in labels.items()}

    expected = {
        "AIMed": (1000, 4834),
        "BioInfer": (2534, 7132),
        "HPRD50": (163, 270),
        "IEPA": (335, 482),
        "LLL": (164, 166),
    }
    assert counts("ppi5") == expected
    assert counts("ppi5/tees-dialect") == expected | {"AIMed": (991, 4784)}
