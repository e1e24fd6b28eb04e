"""`extract` with PubMed, stores and networks, and `network`."""

import csv
import io
import json
from pathlib import Path

import networkx
import pytest
from eutils_server import serving
from saving import Record
from saving.pubmed import save_xml
from typer.testing import CliRunner

from ppimine import Store
from ppimine.cli import app
from ppimine.readers.corpora import read_corpora

RECORDS = [
    Record("31000001", "10.1000/a", "On KEAP1.", "KEAP1 binds NRF2.", 2019),
    Record("31000002", "10.1000/b", "On kinases.", "KEAP1 did not bind NRF2.", 2020),
    Record("31000003", "10.1000/c", "JAK2 phosphorylates STAT5A.", "", 2021),
]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.xml").write_bytes(save_xml(RECORDS))


def run(command, status=0):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def rows(result, *columns):
    table = csv.DictReader(io.StringIO(result.stdout), delimiter="\t")
    return [" ".join(row[column] for column in columns) for row in table]


def test_from_a_store_to_edges_and_evidence():
    assert "3 documents, 1 without an abstract" in run("extract in.xml --store s").stderr
    assert rows(run("network s"), "a", "b") in (
        ["JAK2 STAT5A", "KEAP1 NFE2L2"],
        ["KEAP1 NFE2L2", "JAK2 STAT5A"],
    )
    result = run("network s Nrf2 KEAP2")
    assert rows(result, "type", "papers", "evidence_against") == ["binding 1 1"]
    assert "no protein is called KEAP2; did you mean KEAP1?" in result.stderr
    for options in ("--pair NRF2 KEAP1", "NRF2 --evidence"):
        assert rows(run(f"network s {options}"), "pmid", "negated") == [
            "31000001 false",
            "31000002 true",
        ]
    Path("list.txt").write_text("JAK2\nSTAT5A\nKEAP1\n")
    Path("known.tsv").write_text("TP53\tMDM2\n")
    result = run("network s --proteins list.txt --among --known known.tsv --since 2021")
    assert rows(result, "a", "known") == ["JAK2 false"]
    for options in ("", "--evidence"):
        assert "KEAP1 binds NRF2." in run(f"network s NRF2 --format table {options}").stdout
    run("network s -o report.html")
    assert "STAT5A" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("missing", 2, "no such store"),
        (". JAK2", 2, "not a store"),
        ("s --among", 2, "need proteins"),
        ("s --type love", 2, "none of the types"),
        ("s --evidence -o old.graphml", 2, "holds edges"),
        ("s -o s/store.json --format tsv", 2, "also an input"),
        ("s --format html", 2, "needs a name"),
        ("s --evidence --known in.xml", 2, "marks edges"),
        ("s --pair KEAP1 NRF2 --min-papers 2", 2, "takes no other"),
        ("s --pair KEAP1 nonesuch", 1, "no protein is called"),
        ("s nonesuch -o old.graphml", 1, "no protein is called"),
    ],
)
def test_a_wrong_query_writes_nothing(options, status, cause):
    run("extract in.xml --store s")
    Path("old.graphml").write_text("old")
    result = run(f"network {options}", status)
    assert cause in result.stderr and not result.stdout
    assert Path("old.graphml").read_text() == "old"


def test_a_network_without_a_store_counts_a_paper_once():
    Path("copy.txt").write_bytes(save_xml(RECORDS))
    run("extract in.xml copy.txt -o net.graphml")
    edge = networkx.read_graphml("net.graphml")["KEAP1"]["NFE2L2"]
    assert (edge["papers"], edge["evidence_for"], edge["evidence_against"]) == (1, 1, 1)
    before = Path("net.graphml").read_bytes()
    run("extract missing.txt -o net.graphml", 1)
    assert Path("net.graphml").read_bytes() == before


def test_the_rows_of_one_paper_in_a_table_all_count():
    rows = "1234567,On two pairs,KEAP1 binds NRF2.", "1234567,On two pairs,MDM2 binds p53."
    Path("rows.csv").write_text("\n".join(("pmid,title,text", *rows)))
    assert len(run("extract rows.csv --format sif").stdout.splitlines()) == 2


def test_a_store_and_an_output_together():
    run("extract in.xml -o plain.jsonl")
    for _ in range(2):
        run("extract in.xml --store s -o out.jsonl")
        assert Path("out.jsonl").read_text() == Path("plain.jsonl").read_text()
    run("extract in.xml --store s -o net.sif")
    assert len(Path("net.sif").read_text().splitlines()) == Store("s").network().total == 2


def test_a_folder_gives_neither_its_stores_nor_earlier_results():
    run("extract in.xml --store s -o results.tsv")
    result = run("extract . --format jsonl", 1)
    assert len(result.stdout.splitlines()) == 3 and "ppimine's results" in result.stderr


def test_brat_named_by_a_shell_is_read_once():
    run("extract in.xml -o out.brat")
    files = " ".join(map(str, sorted(Path("out.brat").glob("3*"))))
    assert "in 3 documents" in run(f"extract {files}").stderr


def test_the_summary_counts_what_a_format_cannot_hold():
    Path("in.txt").write_text("KEAP1 binds Zorp17.")
    assert "left out 1 statement: MITAB needs an ID" in run("extract in.txt -o out.mitab").stderr


def test_pubmed(monkeypatch):
    Path("pmids.txt").write_text("31000003\n39999999\n")
    with serving(RECORDS, monkeypatch):
        result = run("extract --pmids pmids.txt --format jsonl", 1)
        assert json.loads(result.stdout)["pmid"] == "31000003" and "39999999" in result.stderr
        assert "PubMed has 2 records" in run("extract --pubmed KEAP1 --store s").stderr
        assert "2 records there already" in run("extract --pubmed KEAP1 --store s").stderr
    assert rows(run("network s"), "a", "first_year") == ["KEAP1 2019"]
    assert "nothing to read" in run("extract", 2).stderr


def test_verdicts_are_a_corpus():
    run("extract in.xml --store s")
    assert "no verdicts" in run("train s -o model", 2).stderr
    store = Store("s")
    binding, denial = store.evidence("KEAP1", "NRF2")["statement"].to_pylist()
    store.accept(binding, type="ubiquitination")
    store.accept(denial)
    store.accept(kinase := store.queue("JAK2")["statement"][0].as_py())
    store.reject(kinase)
    for place in ("s", "s/verdicts.jsonl"):
        (corpus,) = read_corpora(place)
        assert [(x.paper, x.pair.spellings, x.interacts) for x in corpus.pairs] == [
            ("31000001", ("KEAP1", "NRF2"), True),
            ("31000002", ("KEAP1", "NRF2"), False),
            ("31000003", ("JAK2", "STAT5A"), False),
        ]
