import json
import shutil
from dataclasses import replace

import pytest
from stocking import edges_of, paper, stock

from ppimine import PpimineError, Store

BINDS, ACTS = "JAK2 binding STAT3 0.9", "JAK2 activation STAT3 0.6"


@pytest.fixture
def store(tmp_path):
    return stock(tmp_path / "s", paper("7", ACTS, BINDS, "JAK2 binding SRC negated", doi="10.1/a"))


def waiting(store):
    return store.queue()["statement"].to_pylist()


def test_accept_reject_and_undo(store):
    binds, acts = waiting(store)
    accepted = store.accept(acts)
    store.reject(binds)
    assert waiting(store) == []
    assert edges_of(Store(store.path).network(accepted=True), "confidence", "accepted") == [
        ("JAK2 activation STAT3", 0.99, 1)
    ]
    assert store.evidence("JAK2", "STAT3")["verdict"].to_pylist() == ["accepted", "rejected"]
    rejected = store.reject(acts)
    assert store.network().total == 0
    store.undo(rejected)
    assert store.counts() == {"papers": 1, "statements": 3, "accepted": 1, "rejected": 1}
    store.undo(accepted)
    assert waiting(store) == [acts]


@pytest.mark.parametrize(
    ("corrections", "edge", "b_id"),
    [
        ({"type": "inhibition", "reverse": True}, "STAT3 inhibition JAK2", "ncbigene:3717"),
        ({"b": "mouse"}, "JAK2 activation STAT3", "ncbigene:20848"),
        ({"b": "rat Stat1"}, "JAK2 activation STAT1", "ncbigene:25124"),
        ({"b": "p53"}, "JAK2 activation TP53", "ncbigene:7157"),
        ({"b": "fplx:STAT"}, "JAK2 activation STAT", "fplx:STAT"),
        ({"b": "ncbigene:42428"}, "JAK2 activation STAT3", "ncbigene:42428"),
        ({"b": ""}, "JAK2 activation STAT3", None),
    ],
)
def test_corrections(store, corrections, edge, b_id):
    store.accept(waiting(store)[1], **corrections)
    network = store.network(edge.split()[-1], accepted=True)
    assert edges_of(network) == [edge]
    (row,) = network.evidence().to_pylist()
    assert row["b_id"] == b_id and row["sentence"][row["b_start"] : row["b_end"]] == row["b"]
    assert store.counts()["statements"] == 3


def test_corrections_add_up(store):
    statement = waiting(store)[1]
    store.accept(statement, b="STAT1")
    store.accept(statement, type="inhibition")
    assert edges_of(store.network(accepted=True)) == ["JAK2 inhibition STAT1"]


@pytest.mark.parametrize("wrong", [{"type": "love"}, {"a": "fplx:None"}, {"a": "no such gene"}])
def test_a_wrong_correction_saves_nothing(store, wrong):
    with pytest.raises(PpimineError):
        store.accept(waiting(store)[0], **wrong)
    with pytest.raises(PpimineError, match="no statement"):
        store.reject("0 OR true")
    assert len(waiting(store)) == 2


def test_verdicts_survive_a_new_version_and_a_new_store(store, tmp_path):
    binds, acts = waiting(store)
    store.reject(binds)
    store.accept(acts)
    full = paper("pdf", "SRC binding JAK2", BINDS, doi="10.1/a", full_text=True)
    relinked = replace(full, mentions=tuple(replace(m, id=None) for m in full.mentions))
    other = stock(tmp_path / "other", relinked, paper("8", "STAT1 binding JAK2"))
    shutil.copy(store.path / "verdicts.jsonl", other.path)
    for place in stock(store.path, full), other:
        assert edges_of(place.network("STAT3"), "accepted") == [("JAK2 activation STAT3", 1)]


def test_a_verdict_is_about_one_paper_and_one_gene_of_a_shared_name(tmp_path):
    one = paper("1", "MEK activation MAPK1")
    twin = replace(one.mentions[1], id="ncbigene:5595", symbol="MAPK3")
    also = replace(one.interactions[0], b=2, score=0.9)
    both = replace(one, mentions=(*one.mentions, twin), interactions=(*one.interactions, also))
    store = stock(tmp_path / "s", both, replace(both, id="2", paper=replace(one.paper, pmid="2")))
    store.reject(waiting(store)[0])
    assert edges_of(store.network(), "papers") == [
        ("MEK activation MAPK1", 2),
        ("MEK activation MAPK3", 1),
    ]


@pytest.mark.parametrize("cut", [1, 30])
def test_a_line_cut_short_costs_only_itself(store, cut):
    binds, acts = waiting(store)
    store.accept(binds)
    store.reject(acts)
    file = store.path / "verdicts.jsonl"
    file.write_bytes(file.read_bytes()[:-cut])
    assert store.counts()["rejected"] == (cut == 1)
    store.accept(acts)
    assert store.counts()["accepted"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [("{}", "line 1: no verdict"), (json.dumps({"format_version": 2}), "upgrade")],
)
def test_verdicts_that_cannot_be_read_are_not_passed_over(store, line, cause):
    (store.path / "verdicts.jsonl").write_text(line + "\n")
    with pytest.raises(PpimineError, match=cause):
        store.network()
