"""One paper counts once, in its best version."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stocking import edges_of, paper, stock

from ppimine import Document, Paper

OLD, NEW = "JAK2 binding STAT3", "KEAP1 binding NFE2L2"
TITLE, DOI = "Signalling by a Janus kinase in the liver", "10.1000/a"


def deletion(pmid):
    return Document(pmid, "", paper=Paper(pmid, deleted=True))


def one_by_one(path, *documents):
    return [stock(path, document) for document in documents][-1]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ({"pmid": "7"}, {"pmid": "7", "doi": DOI}, True),
        ({"pmid": "7", "doi": DOI}, {"doi": DOI}, True),
        ({"doi": DOI}, {"doi": DOI, "title": TITLE}, True),
        ({"pmid": "7", "title": TITLE}, {"title": TITLE.upper() + "."}, True),
        ({"pmid": "7", "title": TITLE}, {"doi": DOI, "title": TITLE}, True),
        ({"doi": DOI, "title": TITLE}, {"title": TITLE}, True),
        ({"title": TITLE}, {"title": TITLE}, True),
        ({"title": f"{TITLE}: NF-κB, Sjögren"}, {"title": f"{TITLE} NF-kappa B Sjogren"}, True),
        ({"title": TITLE}, {"title": f"RETRACTED ARTICLE: <i>{TITLE}</i>"}, True),
        ({"title": f"{TITLE}: PKCα"}, {"title": f"{TITLE}: PKCβ"}, False),
        (
            {"pmid": "7", "doi": DOI, "title": TITLE},
            {"pmid": "8", "doi": DOI, "title": TITLE},
            False,
        ),
        ({"pmid": "7", "doi": DOI, "title": TITLE}, {"doi": "10.1000/b", "title": TITLE}, False),
        ({"title": "Editorial"}, {"title": "Editorial"}, False),
        ({}, {}, False),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_same_paper(tmp_path, first, second, same, order):
    first, second = (first, second)[::order]
    store = one_by_one(tmp_path / "s", paper("x", OLD, **first), paper("x", NEW, **second))
    assert edges_of(store.network()) == ([NEW] if same else [OLD, NEW])


def test_a_title_ties_a_doi_to_a_pmid(tmp_path):
    versions = paper("7", OLD, title=TITLE), paper("a", OLD, title=TITLE, doi=DOI)
    store = stock(tmp_path / "s", *versions, paper("b", NEW, doi=DOI))
    assert edges_of(store.network()) == [NEW]


def test_a_copy_may_differ_in_white_space(tmp_path):
    first = paper("a.txt", *[OLD] * 30)
    store = stock(tmp_path / "s", first, replace(first, id="b.txt", text=f"{first.text}\n"))
    assert store.counts()["papers"] == 1


def test_copies_of_a_text_count_once_and_equal_short_texts_do_not(tmp_path):
    long = [OLD] * 30
    copies = paper("a.txt", *long), paper("copy of a.txt", *long), paper("b", NEW), paper("b", NEW)
    store = one_by_one(tmp_path / "s", *copies, paper("c", NEW))
    assert edges_of(store.network(), "papers") == [(NEW, 2), (OLD, 1)]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"full_text": True, "revised": "2001-01-01"}, {"revised": "2020-01-01"}),
        ({"revised": "2020-01-01"}, {"revised": "2019-12-31"}),
        ({}, {"section": "title"}),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_better_version_wins_in_any_order(tmp_path, better, worse, order):
    versions = paper("7", NEW, **better), paper("7", OLD, **worse)
    assert edges_of(one_by_one(tmp_path / "s", *versions[::order]).network()) == [NEW]


def test_excerpts_in_one_file_are_one_version(tmp_path):
    rows = [paper("7", statement, section="body") for statement in (OLD, NEW, NEW)]
    found = stock(tmp_path / "s", *rows).network()
    assert edges_of(found, "papers", "evidence_for") == [(OLD, 1, 1), (NEW, 1, 1)]
    assert edges_of(stock(tmp_path / "s", rows[0]).network()) == [OLD]


def test_an_undated_version_wins_by_coming_later(tmp_path):
    store = stock(tmp_path / "s", paper("7", OLD, revised="2020-01-01"), paper("7", NEW))
    assert edges_of(store.network()) == [NEW]


def test_a_deletion_removes_all_earlier_versions_until_the_paper_returns(tmp_path):
    versions = paper("7", OLD, doi=DOI), paper("pdf", OLD, doi=DOI, full_text=True)
    store = one_by_one(tmp_path / "s", *versions, deletion("7"), deletion("8"))
    assert store.counts()["papers"] == 0
    assert edges_of(stock(tmp_path / "s", paper("7", NEW)).network()) == [NEW]


def test_an_old_copy_does_not_undo_a_deletion(tmp_path):
    old = paper("7", OLD, revised="2020-01-01")
    assert one_by_one(tmp_path / "s", old, deletion("7"), old).counts()["papers"] == 0
    assert edges_of(stock(tmp_path / "s", paper("7", NEW, revised="2020-01-02")).network()) == [NEW]


def test_what_one_version_says_of_the_paper_holds_for_the_winner(tmp_path):
    abstract = paper("7", OLD, doi=DOI, year=2001, retracted=True, review=True)
    store = one_by_one(tmp_path / "s", paper("pdf", NEW, doi=DOI, full_text=True), abstract)
    assert edges_of(store.network()) == []
    (row,) = store.evidence("KEAP1", "NRF2").to_pylist()
    assert (row["pmid"], row["year"], row["retracted"], row["review"]) == ("7", 2001, True, True)


@settings(max_examples=10)
@given(st.lists(st.tuples(st.sampled_from("123"), st.sampled_from(["abstract", "full", "gone"]))))
def test_against_a_plain_replay(events):
    documents, expected = [], {}
    for number, (pmid, kind) in enumerate(events):
        if kind == "gone":
            documents.append(deletion(pmid))
            expected.pop(pmid, None)
        else:
            documents.append(paper(pmid, f"JAK2 binding x{number}", full_text=kind == "full"))
            expected[pmid] = max(expected.get(pmid, (False, 0)), (kind == "full", number))
    with TemporaryDirectory() as folder:
        found = edges_of(stock(Path(folder, "s"), *documents).network())
    assert sorted(found) == sorted(f"JAK2 binding x{number}" for _, number in expected.values())
