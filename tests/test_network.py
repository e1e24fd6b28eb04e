import math
import os
import resource
import signal
from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stocking import edges_of, paper, stock

from ppimine import PpimineError, Store
from ppimine.network.gene_lists import read_gene_list
from ppimine.store import folder
from ppimine.store.index import index_of


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return stock(
        tmp_path_factory.mktemp("a[1]=it's") / "store",
        paper("1", "MDM2 binding TP53 0.6", "TP53 binding MDM2 0.9", year=2005),
        paper("2", "Trp53 binding Mdm2", "Mdm2 ubiquitination Trp53", year=1999),
        paper("3", "MDM2 binding TP53 negated", "MDM2 activation TP53 negated", year=1990),
        paper("4", "MDM2 binding TP53 1.0", "TP53 binding WRN", year=1991, retracted=True),
        paper("5", "MDM2 binding TP53 speculative", year=1992),
        paper("6", "AKT1 phosphorylation MDM2", year=2010, review=True),
        paper("7", "ERK phosphorylation ELK1", "MAP2K1 activation MAPK1", section="results"),
        paper("8", "PDPK1 activation AKT1", "zorp1 binding AKT1", "zorp-1 binding AKT1"),
    )


def test_an_edge_is_weighed_on_papers_that_support_it(store):
    edge = store.network("p53").edges.to_pylist()[0]
    assert edge == {
        **{"a": "MDM2", "b": "TP53", "type": "binding", "directed": False},
        "confidence": round(1 - (1 - 0.75 * 0.9) * (1 - 0.75 * 0.8), 4),
        **{"papers": 2, "evidence_for": 3, "evidence_against": 1, "accepted": 0},
        **{"first_year": 1999, "family_of": None, "sentence": "TP53 binding MDM2 0.9."},
        **{"document": "1", "pmid": "1", "doi": None, "pmids": "1|2"},
        **{"a_id": "ncbigene:4193", "a_uniprot": "Q00987", "a_taxon": 9606},
        **{"b_id": "ncbigene:7157", "b_uniprot": "P04637", "b_taxon": 9606},
    }
    assert edges_of(store.network("p53")) == ["MDM2 binding TP53", "MDM2 ubiquitination TP53"]


def test_evidence_has_all_and_keeps_its_species(store):
    rows = store.evidence("TP53", "Hdm2").to_pylist()
    assert [row["document"] for row in rows] == list("12213354")
    assert {row["a_taxon"] for row in rows if row["document"] == "2"} == {10090}
    assert all(row["sentence"][row["b_start"] : row["b_end"]] == row["b"] for row in rows)
    assert len(store.network("TP53").evidence()) == len(rows) - 1  # activation has no edge


def test_orthologs_apart(store):
    apart = ["MDM2 binding TP53", "Mdm2 binding Trp53", "Mdm2 ubiquitination Trp53"]
    assert edges_of(store.network("TP53", orthologs=False)) == apart
    assert edges_of(store.network("ncbigene:22059", orthologs=False)) == apart[1:]


@pytest.mark.parametrize(
    "name", ["tp53", " P53 ", "Trp53", "7157", "ncbigene:22059", "P04637", "uniprot:p04637-2"]
)
def test_any_name_or_id(store, name):
    assert store.find(name)[0].labels == ("TP53 (ncbigene:7157)",)


def test_names_that_find_nothing_say_why_and_give_no_edges(store):
    found = store.network("MDN2", "BRCA1", "'; DROP TABLE nodes; --", "", "\ud800")
    assert [str(match) for match in found.unmatched[:2]] == [
        "no protein is called MDN2; did you mean MDM2?",
        "BRCA1 is BRCA1 (ncbigene:672), which no statement names",
    ]
    assert len(found.unmatched) == 5 and edges_of(found) == [] and not len(found.evidence())


def test_unlinked_spellings_share_a_node(store):
    assert edges_of(store.network("ZORP 1"), "b_id", "evidence_for") == [
        ("AKT1 binding zorp-1", None, 2)
    ]


def test_a_gene_shows_its_families_edges_marked(store):
    assert edges_of(store.network("ERK2"), "family_of") == [
        ("ERK phosphorylation ELK1", "ERK2"),
        ("MAP2K1 activation MAPK1", None),
    ]
    assert edges_of(store.network("MAPK3")) == ["ERK phosphorylation ELK1"]
    assert edges_of(store.network("MAPK1", families=False)) == ["MAP2K1 activation MAPK1"]
    assert edges_of(store.network("ERK"), "family_of") == [("ERK phosphorylation ELK1", None)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"types": "ubiquitination"}, ["MDM2 ubiquitination TP53"]),
        ({"types": ["activation"], "physical": True}, []),
        ({"min_papers": 2}, ["MDM2 binding TP53"]),
        ({"min_confidence": 0.7}, ["MDM2 binding TP53"]),
        ({"min_papers": 2, "species": "mouse"}, []),
        ({"species": 10090}, ["MDM2 binding TP53", "MDM2 ubiquitination TP53"]),
        ({"since": 2006}, ["AKT1 phosphorylation MDM2"]),
        ({"since": 2006, "reviews": False}, []),
        ({"until": 1998}, []),
        ({"sections": ["results"], "physical": True}, ["ERK phosphorylation ELK1"]),
        ({"limit": 1}, ["MDM2 binding TP53"]),
        ({"accepted": True}, []),
    ],
)
def test_filters(store, options, expected):
    assert edges_of(store.network(**options)) == expected


@pytest.mark.parametrize("limit", [2, 3, 5])
def test_a_limit_gives_the_head_of_the_whole_table(store, limit):
    assert edges_of(store.network(limit=limit)) == edges_of(store.network())[:limit]


def test_depth_and_among(store):
    assert [store.network("TP53", depth=depth).total for depth in (1, 2, 3, 99)] == [2, 3, 5, 5]
    assert edges_of(store.network("AKT1", "MDM2", "ELK1", among=True)) == [
        "AKT1 phosphorylation MDM2"
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"types": ["x') OR ('1"]}, "none of the types"),
        ({"sections": ["result"]}, "results"),
        ({"species": "dodo"}, "unknown species"),
        ({"min_confidence": math.nan}, "0 to 1"),
        ({"depth": 0}, "1 or more"),
        ({"since": 2001, "until": 2000}, "no year"),
    ],
)
def test_bad_options(store, options, cause):
    with pytest.raises(PpimineError, match=cause):
        store.network(**options)


MITAB = "\t".join(
    ["{}", "{}", "-", "-", "{}", "{}", *"---", "taxid:{taxon}", "taxid:{taxon}", *"----"]
)
BIOGRID = (
    "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\t"
    "Official Symbol Interactor A\tOfficial Symbol Interactor B\t"
    "Organism ID Interactor A\tOrganism ID Interactor B\n"
)
GENE_NAMES = "uniprotkb:Tp53(gene name)", "uniprotkb:Mdm2(gene name)"


@pytest.mark.parametrize(
    ("content", "known"),
    [
        ("p53\tHDM2\n", True),
        ('bait,prey,score\r\n"MDM2",TP53,0.4\r\n', True),
        ("MDM2 TP53\n", True),
        ("MDM2\tpp\tTP53\n", True),
        (",a,b\n4,AKT1,SRC\n17,MDM2,TP53\n", True),
        ('"","a","b"\n"1",207,6714\n"2",4193,7157\n', True),
        ("My pairs\n\n4193;7157;0,5\n", True),
        ("MDM2,,TP53\nAKT1,SRC,\nAKT1,MTOR,\n", False),
        ("zorp1 AKT1\n", False),
        (MITAB.format("chebi:1", "chebi:2", *"--", taxon=-2), False),
        (BIOGRID.replace("\t", ",") + "1,7157,4193,TP53,MDM2,9606,9606\n", True),
        (BIOGRID.split("\tOrganism")[0] + "\n1\t7157\t4193\tTP53\tMDM2\n", True),
        (
            MITAB.format(
                "entrez gene:1", "entrez gene:4193", "entrez gene:7157(x)", "-", taxon=9606
            ),
            False,
        ),
        ("MDM2;AKT1\nTP53;AKT1\n", False),
        (BIOGRID + "1\t7157\t4193\tTP53\tMDM2\t9606\t9606\n", True),
        (BIOGRID + "1\t-\t-\tTP53\tMDM2\t7955\t7955\n", False),
        (MITAB.format("uniprotkb:P04637-2", "entrez gene/locuslink:4193", *"--", taxon=9606), True),
        (MITAB.format("uniprotkb:P02340", "uniprotkb:P23804", *GENE_NAMES, taxon=10090), True),
        (MITAB.format("uniprotkb:P79734", "uniprotkb:O42354", *GENE_NAMES, taxon=7955), False),
    ],
)
def test_known_pairs(store, tmp_path, content, known):
    (tmp_path / "known.txt").write_text(content, "utf-8-sig")
    found = store.network("TP53", known=tmp_path / "known.txt")
    assert found.edges["known"].to_pylist() == [known, known]


def test_our_own_mitab_is_known_and_so_is_a_family_by_its_member(store, tmp_path):
    (omitted,) = store.network().write(tmp_path / "all.mitab")
    marks = edges_of(store.network(known=tmp_path / "all.mitab"), "known")
    assert [edge for edge, known in marks if not known] == ["AKT1 binding zorp-1"]
    assert omitted.number == 1
    (tmp_path / "one.tsv").write_text("ELK1\tMAPK3\n")
    assert store.network("ELK1", known=tmp_path / "one.tsv").edges["known"].to_pylist() == [True]


def test_a_known_file_may_be_zipped(store, tmp_path):
    with ZipFile(tmp_path / "known.zip", "w") as archive:
        archive.writestr("known.txt", BIOGRID + "1\t7157\t4193\tTP53\tMDM2\t9606\t9606\n")
    assert store.network("TP53", known=tmp_path / "known.zip").edges["known"][0].as_py()


@pytest.mark.parametrize("content", ["TP53\nMDM2\n", "ENSG00000141510\tENSG00000135679\n", ""])
def test_a_known_file_without_pairs_is_refused(store, tmp_path, content):
    (tmp_path / "list.txt").write_text(content)
    with pytest.raises(PpimineError, match="no pairs"):
        store.network(known=tmp_path / "list.txt")


@pytest.mark.parametrize(
    "content",
    [
        "TP53\n\nNF kappa B\nTP53\n",
        "# my list\nTP53, NF kappa B",
        "My screen\nrank;Gene Symbol;gene id\n1;TP53;x\n2;NF kappa B;y\n",
        '"","baseMean"\n"TP53",3\n"NF kappa B",4\n',
        "TP53\t1.5\nNF kappa B\t-0.2\n",
        "TP53\t12\nNF kappa B\t7157\n",
        "hit;fold change\nTP53;1,5\nNF kappa B;NA\n",
        '"","x"\n"4","TP53"\n"17","NF kappa B"\n',
        ",0\n0,TP53\n1,NF kappa B\n",
        "id,target\n1,TP53\n2,NF kappa B\n",
        "Genes\nrank,gene\n1,TP53\n2,NF kappa B\n",
        "gene\tscore\n1\tTP53\t0.5\n2\tNF kappa B\t0.1\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_gene_lists(tmp_path, content, encoding):
    (tmp_path / "list").write_text(content, encoding, newline="\r\n")
    assert read_gene_list(tmp_path / "list") == ["TP53", "NF kappa B"]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("TP53 mdm2  Cdc28\nHIV Tat protein\n", ["TP53", "mdm2", "Cdc28", "HIV Tat protein"]),
        ("hit logFC\nTP53 1.5\nMDM2 2\n", ["TP53", "MDM2"]),
        ("TP53, 4193", ["TP53", "4193"]),
        ('"","x"\n"1",7157\n"2",4193\n', ["7157", "4193"]),
        ("id\n7157\n4193\n", ["7157", "4193"]),
        ("id,logFC\n7157,0.5\n4193,2\n", ["7157", "4193"]),
    ],
)
def test_gene_lists_with_spaces_and_numbers(tmp_path, content, names):
    (tmp_path / "list").write_text(content)
    assert read_gene_list(tmp_path / "list") == names


def test_ids_are_not_told_from_counts_by_guessing(tmp_path):
    (tmp_path / "list").write_text("7157,12\n4193,207\n")
    with pytest.raises(PpimineError, match="gene id"):
        read_gene_list(tmp_path / "list")


def test_a_workbook_as_a_gene_list(store, tmp_path):
    book = openpyxl.Workbook()
    for row in ("rank", "Gene"), (1, "TP53"), (2, date(2024, 9, 2)), (3, 4193), (4, "1-Mar"):
        book.active.append(row)
    book.save(tmp_path / "hits.xlsx")
    matches = store.find(*read_gene_list(tmp_path / "hits.xlsx"))
    assert [bool(match.nodes) for match in matches] == [True, False, True, False]
    assert all("Excel" in str(match) for match in matches[1::2])
    book.create_sheet().append(["AKT1"])
    book.save(tmp_path / "hits.xlsx")
    with pytest.raises(PpimineError, match="2 sheets"):
        read_gene_list(tmp_path / "hits.xlsx")


def test_a_symbol_finds_a_mouse_gene_without_an_ortholog(tmp_path):
    store = stock(tmp_path / "s", paper("1", "Cxcl2 binding Cxcr2"))
    assert edges_of(store.network("Cxcl2")) == ["Cxcl2 binding CXCR2"]


def test_an_alias_of_several_genes(tmp_path):
    document = paper("1", "MARK2 binding F2R")
    store = stock(tmp_path / "s", document)
    assert str(store.find("PAR1")[0]) == "PAR1 is F2R (ncbigene:2149); it can also mean MARK2"
    renamed = replace(document.mentions[0], text="PAR1"), document.mentions[1]
    store = stock(tmp_path / "s", replace(document, mentions=renamed))
    assert str(store.find("PAR1")[0]) == "PAR1 is MARK2 (ncbigene:2011); it can also mean F2R"


@pytest.mark.parametrize("name", ["~", "ab:cd", "a?b", "a\\b"])
def test_paths_that_duckdb_would_misread(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert stock(Path(name), paper("x", "JAK2 binding STAT3", pmid="PMC1")).network().total == 1


def test_a_full_disk_leaves_no_index(tmp_path):
    store = stock(tmp_path / "s", paper("1", "JAK2 binding STAT3"))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, limits[1]))
    try:
        with pytest.raises(PpimineError, match="too large"):
            store.network()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert store.network().total == 1


def test_ctrl_c_ends_a_query(store):
    view, alarm = store.view(), signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    with pytest.raises(KeyboardInterrupt):
        view.rows("SELECT sum(hash(range)) FROM range(1000000000)")
    signal.signal(signal.SIGALRM, alarm)


def test_a_query_outlasts_a_writer_that_takes_a_part_away(tmp_path, monkeypatch):
    stock(tmp_path / "s", paper("1", "JAK2 binding STAT3"))
    store = stock(tmp_path / "s", paper("2", "SRC binding STAT3"))

    def late(*arguments):
        folder.remove(store.path, "000000")
        return index_of(*arguments)

    monkeypatch.setattr("ppimine.store.store.index_of", late)
    assert edges_of(store.network()) == ["SRC binding STAT3"]


def test_an_open_store_follows_additions_and_keeps_one_index(tmp_path):
    store = stock(tmp_path / "s")
    assert edges_of(store.network()) == []
    stock(tmp_path / "s", paper("1", "JAK2 binding STAT3"))
    assert edges_of(store.network()) == ["JAK2 binding STAT3"]
    (index,) = (tmp_path / "s/index").glob("*.duckdb")
    index.write_bytes(b"damaged")
    assert edges_of(Store(tmp_path / "s").network()) == ["JAK2 binding STAT3"]


def test_a_read_only_store_is_left_as_it_is(tmp_path, monkeypatch):
    store = stock(tmp_path / "s", paper("1", "JAK2 binding STAT3"))
    before = sorted(store.path.rglob("*"))
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert store.network().total == 1
    assert sorted(store.path.rglob("*")) == before


def test_a_damaged_part_is_named(tmp_path):
    store = stock(tmp_path / "s", paper("1", "JAK2 binding STAT3"))
    (store.path / "statements/000000.parquet").write_bytes(b"cut short")
    with pytest.raises(PpimineError, match=r"000000\.parquet"):
        store.network()


@settings(max_examples=10)
@given(st.lists(st.lists(st.integers(50, 100), min_size=1, max_size=3), min_size=1, max_size=4))
def test_confidence_grows_with_papers_and_not_with_repeats(papers):
    documents = [
        paper(str(number + 1), *(f"JAK2 binding STAT3 {score / 100}" for score in scores))
        for number, scores in enumerate(papers)
    ]
    with TemporaryDirectory() as folder:
        (edge,) = stock(Path(folder, "s"), *documents).network().edges.to_pylist()
    doubt = math.prod(1 - 0.75 * max(scores) / 100 for scores in papers)
    assert edge["confidence"] == pytest.approx(1 - doubt, abs=1e-4)
    assert (edge["papers"], edge["evidence_for"]) == (len(papers), sum(map(len, papers)))
