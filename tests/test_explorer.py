"""The explorer's parts that need no server."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("nicegui", reason="needs the web extra")

from stocking import paper, stock

from ppimine import PpimineError
from ppimine.explorer import curation, uploads
from ppimine.explorer.curation import Correction, Curation
from ppimine.explorer.neighbourhood import EXPANSION, Shown, neighbourhood, statements_of
from ppimine.explorer.parameters import Search
from ppimine.explorer.search import name_for, names_in

printable = st.text(st.characters(exclude_categories=("C", "Zl", "Zp")), min_size=1, max_size=30)


@pytest.fixture
def store(tmp_path):
    return stock(
        tmp_path / "store",
        paper("1", "ATM phosphorylation TP53 0.9", "TP53 phosphorylation ATM 0.7"),
        paper("2", "Atm phosphorylation Trp53", "Trp53 binding Mdm2", "egfr binding CCND1"),
        paper("3", *(f"ATM binding factor{number} 0.6" for number in range(30))),
    )


@given(st.lists(printable), st.booleans(), st.floats(0, 1), st.none() | printable)
def test_a_view_comes_back_from_its_url(names, flag, confidence, node):
    shown = Shown(protein=names, reviews=flag, min_confidence=confidence, a=node)
    assert Shown.from_url(shown.url("")) == shown


@pytest.mark.parametrize("query", ["limit=5000", "since=soon", "colour=red"])
def test_a_wrong_url_names_its_parameter(query):
    with pytest.raises(PpimineError, match=f"^{query.partition('=')[0]}: "):
        Shown.from_url(query)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("cyclin D1", ["cyclin D1"]),
        ("TP53 MDM2 ATMM", ["TP53", "MDM2", "ATMM"]),
        ("p53,ATM; cyclin  D1, p53", ["p53", "ATM", "cyclin D1"]),
        ("7157,472", ["7157", "472"]),
        ("no such thing", ["no such thing"]),
        (" , ", []),
    ],
)
def test_typed_names(store, typed, names):
    assert names_in(store, typed) == names


def test_a_node_is_searched_by_its_symbol_only_if_that_finds_it(store):
    assert name_for(store, "TP53", "ncbigene:7157") == "TP53"
    assert name_for(store, "TP53", "name:tp53") == "name:tp53"


@pytest.mark.parametrize("orthologs", [True, False])
def test_an_edge_has_its_own_statements(store, orthologs):
    shown = Shown(protein=["p53", "egfr"], orthologs=orthologs)
    edges = neighbourhood(store, shown).edges
    assert len(edges) == 5 - orthologs
    for edge in edges:
        assert len(statements_of(store, shown, edge)) == edge["evidence_for"]


def test_each_expansion_adds_new_edges(store):
    found = neighbourhood(store, Shown(protein=["p53"], expand=["ncbigene:472"] * 2))
    assert len({(edge["a"], edge["b"]) for edge in found.edges}) == 3 + 2 * EXPANSION


def test_the_whole_network_follows_the_store(store):
    before = neighbourhood(store, Shown())
    assert neighbourhood(store, Shown()) is before
    store.reject(store.queue("CCND1")["statement"][0].as_py())
    assert neighbourhood(store, Shown()).total == before.total - 1


def test_a_queue_is_worked_through_once_and_back(store, monkeypatch):
    monkeypatch.setattr(curation, "BATCH", 2)
    work = Curation(store, Search(protein=["p53"]))
    for act in (work.skip, work.skip, work.reject, lambda: work.accept(Correction(a=" None"))):
        work.refill()
        act()
    work.refill()
    assert not work.waiting
    assert len({step.row["statement"] for step in work.steps}) == 4
    assert None in store.network("ATM", accepted=True).edges["a_id"].to_pylist()
    for _ in range(4):
        work.undo()
    assert work.waiting == store.queue("p53").to_pylist()


def test_uploads_stop_at_their_limit_of_text(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOAD_CHARACTERS", 1500)
    dropped = uploads.Uploads(tmp_path)
    for name in ("a.txt", "x" * 300, "a.txt", "c.txt"):
        dropped.add(name, b"word " * 100)
    assert [document.id for document in dropped.documents()] == ["a.txt", "a.txt"]
    assert dropped.faults[0].endswith("File name too long")
    assert dropped.faults[1].startswith("Stopped in c.txt, at the limit of 1,500 characters")
