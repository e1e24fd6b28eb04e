import gzip

import pytest
from marking import marked

from ppimine import Document, Extractor, PpimineError
from ppimine.linking.linker import Linker

GENE_INFO = (
    "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdescription\ttype_of_gene\tOther_designations\n"
    "559292\t900001\tZIP99\tYZZ001W\tOLD1|OLD2\tzipper of spindles\tprotein-coding\t-\n"
    "559292\t900002\tGONE1\t-\t-\t-\tpseudo\t-\n"
)
HGNC = (
    "HGNC ID\tApproved symbol\tAlias symbols\tNCBI Gene ID(supplied by NCBI)\n"
    "HGNC:11998\tNEW53\tfresh1, fresh2\t7157\n"
)


def saved(tmp_path, content, name="file.txt"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path / name


def ids(linker, text):
    return [mention.id for mention in linker.link(marked(text)).mentions]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.gene_info", GENE_INFO),
        ("a.gene_info.gz", gzip.compress(GENE_INFO.encode())),
        ("a.tsv", f"# A note\n{GENE_INFO[1:]}\n".replace("\n", "\r\n").encode("utf-8-sig")),
    ],
    ids=["plain", "gzip", "resaved"],
)
def test_another_organism(tmp_path, name, content):
    linker, gene = Linker(genes=[saved(tmp_path, content, name)]), "ncbigene:900001"
    text = "Yeast has <Zip99p>, <OLD2>, <YZZ001W>, <zipper of spindles> and <GONE1>."
    assert ids(linker, text) == [gene, gene, gene, gene, None]
    assert ids(linker, "<ZIP99> and <MDM2>") == [None, "ncbigene:4193"]
    assert ids(Linker(559292, tmp_path / name), "<ZIP99> and <MDM2>") == [gene, None]


def test_fresher_names_join_the_bundled_ones(tmp_path):
    found = Linker(genes=[saved(tmp_path, HGNC)]).link(marked("<fresh2> is <p53>.")).mentions
    assert [(m.id, m.symbol, m.uniprot) for m in found] == [
        ("ncbigene:7157", "NEW53", "P04637")
    ] * 2


@pytest.mark.parametrize(
    ("table", "text", "gene"),
    [
        ("ncbi/Saccharomyces_cerevisiae.gene_info.gz", "In yeast, <Rad51p> rose.", 856831),
        ("ncbi/Drosophila_melanogaster.gene_info.gz", "In flies, <wingless> rose.", 34009),
        ("hgnc/hgnc_complete_set.txt.gz", "<Li-Fraumeni syndrome>", 7157),
    ],
)
def test_real_tables(data, table, text, gene):
    assert ids(Linker(genes=[data / "gene-tables" / table]), text) == [f"ncbigene:{gene}"]


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("genes", "", "expected the tab-separated columns tax_id"),
        ("genes", GENE_INFO.replace("\t", ","), "expected the tab-separated columns tax_id"),
        ("genes", GENE_INFO + "559292\t3\n", "line 4: 2 columns, not 8"),
        ("genes", GENE_INFO.replace("900001", "9E+05"), "line 2: geneid is '9E"),
        ("genes", GENE_INFO.splitlines()[0], "must have 1 to"),
        ("genes", GENE_INFO.encode("utf-16"), "save it as UTF-8"),
        ("dictionary", "\n", "no names"),
        (
            "dictionary",
            "bait\tP04637",
            "line 1: 'P04637' is no ID; after the name comes ncbigene:N",
        ),
        ("dictionary", "bait,ncbigene:1", "after a tab"),
        ("dictionary", "bait\t1\nBait\t2", "line 2: 'Bait' was listed before"),
        ("block", b"\xff", "save it as UTF-8"),
    ],
)
def test_a_bad_file_gets_its_cause(tmp_path, option, content, message):
    with pytest.raises(PpimineError, match=rf"file\.txt: .*{message}"):
        Linker(**{option: saved(tmp_path, content)})


@pytest.mark.parametrize(("name", "separator"), [("own.tsv", "\t"), ("own.csv", ",")])
def test_a_dictionarys_names_are_found_in_text(tmp_path, name, separator):
    rows = "Name|ID\nthe bait-α|7157\nSET|ncbigene:99999999\nour kinases|fplx:ERK\nHdm2\np53|4193\n"
    linker = Linker(dictionary=saved(tmp_path, rows.replace("|", separator), name))
    text = "The bait alpha, SET, a set, our kinases, hdm2, <p53> and <p53 binding protein 1>."
    assert [(m.text, m.symbol) for m in linker.link(marked(text)).mentions] == [
        *[("The bait alpha", "TP53"), ("SET", "SET"), ("our kinases", "ERK"), ("hdm2", "MDM2")],
        *[("p53", "MDM2"), ("p53 binding protein 1", "TP53BP1")],
    ]
    assert not linker.link(Document("1", "It was ours. Kinases reset; our. Kinases")).mentions


def test_a_blocked_name_is_in_no_statement(tmp_path):
    extractor = Extractor(block=saved(tmp_path, "nrf-2\r\n\r\n"))
    (document,) = extractor.extract("KEAP1 binds NRF2 and CUL3.")
    assert [m.text for m in document.mentions] == ["KEAP1", "CUL3"] and len(
        document.interactions
    ) == 1
