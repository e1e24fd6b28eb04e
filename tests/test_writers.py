import csv
import gzip
import io
import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from bioc import biocxml
from rich.console import Console

from ppimine import Document, Interaction, Mention, Paper, Passage, PpimineError, extras, write
from ppimine.document import TYPES
from ppimine.writers import mitab, terminal, to_arrow, to_pandas, write_stream

JAK2 = Mention(0, 4, "Jak2", "ncbigene:3717", "JAK2", "O60674", 9606)
ERK = Mention(15, 18, "ERK", "fplx:ERK", "ERK")
PAPER = Paper("123", "10.1000/x", "Jak2 activates ERK.", 2001, review=True)
LINKED = replace(
    Document.from_sections("123", [("title", PAPER.title), ("results", "So.")], PAPER),
    mentions=(JAK2, ERK),
    interactions=(Interaction(0, 1, "activation", 0.9, (0, 19)),),
)


def stated(identifier="d", before="", after=""):
    text, at = f"{before}AAA cuts BBB{after}", len(before)
    mentions = (Mention(at, at + 3, "AAA"), Mention(at + 9, at + 12, "BBB"))
    interaction = Interaction(0, 1, "modification", 0.9, (0, len(text)))
    return Document(identifier, text, mentions=mentions, interactions=(interaction,))


def written(name, *documents):
    write_stream(documents, file := io.BytesIO(), name)
    return file.getvalue().decode()


def test_the_output_record():
    found, empty = map(json.loads, written("jsonl", stated(), Document("e", "")).splitlines())
    unlinked = dict.fromkeys(("id", "symbol", "uniprot", "taxon", "why"))
    assert found["mentions"][1] == {"start": 9, "end": 12, "text": "BBB", **unlinked}
    assert found["interactions"] == [
        {"a": 0, "b": 1, "type": "modification", "directed": True, "score": 0.9}
        | {"negated": False, "speculative": False, "sentence": [0, 12]}
    ]
    assert (empty["id"], empty["mentions"], empty["interactions"]) == ("e", [], [])


def test_tsv_marks_where_an_endless_sentence_is_cut():
    lines = written("tsv", stated("d", "x " * 5000, " y" * 5000)).splitlines()
    (row,) = csv.DictReader(lines, delimiter="\t")
    assert row["sentence"][0] == row["sentence"][-1] == "…"
    assert "AAA cuts BBB" in row["sentence"] and len(row["sentence"]) < 1100


def test_table_highlights_names_and_shows_markup_as_text():
    console = Console(file=io.StringIO(), force_terminal=True, color_system="standard", width=120)
    terminal.show([stated("[red]id", "[/b]\x1b[2J ")], console)
    shown = console.file.getvalue()
    assert "[red]id" in shown and "[/b]" in shown and "\x1b[2J" not in shown
    assert "\x1b[1;36mAAA\x1b[0m cuts \x1b[1;36mBBB" in shown


def test_a_name_overrides_the_extension(tmp_path):
    write([LINKED], tmp_path / "out.tsv", "pubtator")
    write([LINKED], tmp_path / "OUT.PUBTATOR")
    assert {path.read_text() for path in tmp_path.iterdir()} == {written("pubtator", LINKED)}


def test_unknown_format_lists_the_known_ones(tmp_path):
    with pytest.raises(PpimineError, match=r"\.tsv, \.csv, .* \.brat"):
        write([], tmp_path / "out.doc")
    with pytest.raises(PpimineError, match=r"'doc'.* bioc-xml"):
        write([], tmp_path / "out.tsv", "doc")


def test_text_formats_load_no_table_library():
    code = (
        "import io, sys; from ppimine.writers import write_stream;"
        "write_stream([], io.BytesIO(), 'tsv'); print({'pyarrow', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_arrow_and_pandas_tables():
    documents = [LINKED, stated("=1")]
    assert to_arrow(documents)["document"].to_pylist() == ["123", "=1"]
    frame = to_pandas(iter(documents))
    assert list(frame.section) == ["title", "body"] and list(frame.year.isna()) == [False, True]
    assert (frame.a_taxon[0], frame.a_taxon.dtype) == (9606, "Int64")


def test_pandas_is_an_extra(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(PpimineError, match=r"\[pandas\]"):
        to_pandas([])


def test_bioc_names_things_as_pubtator3_does():
    title, results = biocxml.loads(written("bioc-xml", LINKED)).documents[0].passages
    assert title.infons == {"type": "title", "section_type": "TITLE", "year": "2001"} | {
        "article-id_pmid": "123",
        "article-id_doi": "10.1000/x",
    }
    assert (results.offset, results.text, results.infons["section_type"]) == (21, "So.", "RESULTS")
    assert [(x.infons["type"], x.infons["identifier"]) for x in title.annotations] == [
        ("Gene", "3717"),
        ("FamilyName", "fplx:ERK"),
    ]


def test_bioc_joins_the_passages_that_a_mention_spans():
    passages = (Passage(0, 2, "title"), Passage(2, 19, "abstract"))
    (read,) = biocxml.loads(written("bioc-xml", replace(LINKED, passages=passages))).documents
    assert [passage.text for passage in read.passages] == [LINKED.text]


def test_pubtator_lines():
    assert written("pubtator", LINKED).splitlines() == [
        "123|t|Jak2 activates ERK.",
        "123|a| So.",
        "123\t0\t4\tJak2\tGene\t3717",
        "123\t15\t18\tERK\tFamilyName\tfplx:ERK",
        "123\tactivation\t3717\tfplx:ERK",
        "",
    ]


@pytest.mark.parametrize("name", ["pubtator", "mitab"])
def test_each_reason_for_leaving_out_has_its_count(name):
    question = replace(LINKED, interactions=(replace(LINKED.interactions[0], speculative=True),))
    unmarked, unlinked = write_stream([stated(), question, stated(), LINKED], io.BytesIO(), name)
    assert (unmarked.number, unlinked.number, unlinked.what) == (1, 2, "statement")
    assert "open question" in unmarked.why and "ID" in unlinked.why


def test_brat_files(tmp_path):
    names = ["123", "123", "123__2", "../a b.txt", "", "nul"]
    write([replace(LINKED, id=name) for name in names], tmp_path, "brat")
    stems = {path.stem for path in tmp_path.glob("*.ann")}
    assert stems == {"123", "123__2", "123_2", "a_b_txt", "document", "document_nul"}
    assert (tmp_path / "123.ann").read_text().splitlines() == [
        "T1\tGene 0 4\tJak2",
        "N1\tReference T1 ncbigene:3717\tJAK2",
        "T2\tFamilyName 15 18\tERK",
        "N2\tReference T2 fplx:ERK\tERK",
        "R1\tactivation Arg1:T1 Arg2:T2",
        "#1\tAnnotatorNotes R1\tscore 0.9",
    ]
    declared = re.findall(r"(?m)^\w+", (tmp_path / "annotation.conf").read_text())
    assert declared == ["Gene", "FamilyName", *TYPES, "Negation", "Speculation"]


def test_brat_never_touches_what_is_there(tmp_path):
    folder = tmp_path / "out.brat"
    folder.mkdir()

    def meanwhile():
        yield LINKED
        (folder / "123.ann").write_text("corrected")

    with pytest.raises(PpimineError, match="cannot write"):
        write(meanwhile(), folder)
    for path in (folder, folder / "123.ann"):
        with pytest.raises(PpimineError, match="new or empty folder"):
            write([LINKED], path, "brat")
    assert [path.name for path in tmp_path.rglob("*")] == ["out.brat", "123.ann"]
    assert (folder / "123.ann").read_text() == "corrected"


def test_brat_is_no_stream():
    with pytest.raises(PpimineError, match="folder"):
        written("brat")


def mitab_cells(a=JAK2, b=ERK, kind="activation", papers=()):
    cells = mitab.row(a, b, kind, papers, 0.9, False, 'A "b" (c).').decode().rstrip().split("\t")
    return {number: cell for number, cell in enumerate(cells, start=1) if cell != "-"}


def test_a_mitab_row():
    assert mitab_cells(papers=[PAPER, Paper(), Paper(doi="10.1000/a(1)")]) == {
        1: "uniprotkb:O60674",
        2: "fplx:ERK",
        3: "entrez gene/locuslink:3717",
        5: "psi-mi:JAK2(display_short)|entrez gene/locuslink:JAK2(gene name)",
        6: "psi-mi:ERK(display_short)",
        7: 'psi-mi:"MI:0087"(predictive text mining)',
        9: 'pubmed:123|doi:"10.1000/a(1)"',
        10: "taxid:9606(human)",
        12: 'psi-mi:"MI:2286"(functional association)',
        15: "author-score:0.9",
        17: 'psi-mi:"MI:2274"(regulator)',
        18: 'psi-mi:"MI:2275"(regulator target)',
        **dict.fromkeys((19, 20), 'psi-mi:"MI:0499"(unspecified role)'),
        21: 'psi-mi:"MI:0326"(protein)',
        22: 'psi-mi:"MI:1304"(molecule set)',
        28: r'comment:"A \"b\" (c)."',
        36: "false",
        45: 'psi-mi:"MI:2245"(causal regulatory mechanism)',
        46: 'psi-mi:"MI:2235"(up-regulates)',
    }


@pytest.mark.parametrize(
    ("given", "cell"), [("my:1", "my:1"), ("7", "unknown:7"), ("=A1:B\t2", 'unknown:"=A1:B_2"')]
)
def test_mitab_takes_the_users_own_ids(given, cell):
    assert mitab_cells(Mention(0, 1, "a", given))[1] == cell


BRANCHES = {7: "0001", 12: "0190", 17: "0500", 18: "0500", 19: "0495", 20: "0495"}
BRANCHES |= {21: "0313", 22: "0313", 45: "2245", 46: "2234"}


def test_mitab_terms_are_those_of_the_ontology(data):
    names, parents = {}, {}
    for stanza in (
        gzip.decompress((data / "psi-mi/psi-mi.obo.gz").read_bytes()).decode().split("\n[")
    ):
        if found := re.search(r"\nid: MI:(\d+)\nname: (.*)", stanza):
            names[found[1]], parents[found[1]] = found[2], re.findall(r"\nis_a: MI:(\d+)", stanza)

    def lineage(term):
        return {term}.union(*map(lineage, parents[term]))

    for kind in TYPES:
        cells = mitab_cells(kind=kind)
        for column in (number for number, cell in cells.items() if "MI:" in cell):
            term, name = re.fullmatch(r'psi-mi:"MI:(\d{4})"\((.*)\)', cells[column]).groups()
            assert names[term] == name and BRANCHES[column] in lineage(term)
        assert not kind.endswith(("ylation", "ination")) or f"({kind} reaction)" in cells[12]
    assert "down-regulates" in mitab_cells(kind="inhibition")[46]
