import gzip
import json

import pytest
from marking import marked

from ppimine import Extractor, PpimineError, read, write
from ppimine.document import TYPES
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


def test_entities_are_given_mentions(tmp_path):
    (tmp_path / "a.xml").write_text(UNIFIED, "utf-8")
    (document,) = read(tmp_path, given_mentions=True)
    assert [mention.text for mention in document.mentions] == ["Arp2", "3", "WASP-α"]


def labels(*paths):
    (corpus,) = read_corpora(*paths)
    return {" ".join(x.pair.spellings): x.interacts for x in corpus.pairs}


def brat(folder, *lines, text="<A> (<B>) binds <C>.", name="d"):
    """The text's names have their own spelling for a key: TA, TB and so on."""
    document = marked(text)
    terms = [f"T{x.text}\tProtein {x.start} {x.end}\t{x.text}" for x in document.mentions]
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.txt").write_text(document.text)
    (folder / f"{name}.ann").write_text("\n".join([*terms, *lines]))
    return folder


BOUND = "R0\tbinding Arg1:TB Arg2:TC"
CAUSED = "E1\tPositive_regulation:T9 Theme:E2 Cause:TA"


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        *(([f"R1\t{kind} Arg1:TC Arg2:TA"], True) for kind in (*TYPES, "PPI", "Interacts_with")),
        (["R1\tNegative_Correlation Arg1:TA Arg2:TC"], True),
        *(
            ([f"R1\t{kind} Arg1:TA Arg2:TC"], False)
            for kind in ("Coreference", "Part-of", "Subunit-Complex", "No_interaction", "NotBind")
        ),
        (["R1\tBind Arg1:TA Arg2:TC", "A1\tNegation R1"], False),
        (["R1\tBind Arg1:TA Arg2:TC", "A1\tSpeculation R1"], None),
        (["*\tEquiv TA TB"], True),
        (["*\tEquiv TA TC"], False),
        (["E1\tBinding:T9 Theme:TA Theme2:TC"], True),
        (["E1\tBinding:T9 Theme:TA Theme2:TC", "M1\tNegation E1"], False),
        ([CAUSED, "E2\tGene_expression:T8 Theme:TC"], True),
        ([CAUSED, "E2\tRegulation:T8 Theme:E1"], False),
    ],
)
def test_which_relations_count(tmp_path, lines, label):
    assert labels(brat(tmp_path, BOUND, *lines)).get("A C") == label


def test_types_that_do_not_count_are_named(tmp_path, caplog):
    with pytest.raises(PpimineError, match="their types: Renaming"):
        labels(brat(tmp_path, "R1\tRenaming Arg1:TA Arg2:TC"))
    labels(brat(tmp_path, BOUND, "R1\tRenaming Arg1:TA Arg2:TC"))
    assert "not counted as interactions: Renaming (1)" in caplog.text


def test_a_folder_of_brat_files_is_one_corpus(tmp_path):
    for folder in (tmp_path / "train", tmp_path / "other"):
        brat(brat(folder, BOUND, name="1"), name="2")
        (folder / "README.txt").write_text("Notes.")
    (corpus,) = read_corpora(tmp_path / "train")
    assert (corpus.name, [x.document for x in corpus.pairs]) == ("train", list("111222"))
    assert read_corpora(*sorted(tmp_path.glob("train/?.*"))) == [corpus]
    (tmp_path / "other").rename(namesake := tmp_path / "train/train")
    assert [x.name for x in read_corpora(tmp_path / "train", namesake)] == ["train", str(namesake)]


def test_no_split_in_a_name_and_a_long_sentence_costs_only_itself(tmp_path, caplog):
    text = f"So <X. The> binds <B>. Then <C>{' and' * 300} <D>. It is <E>."
    assert labels(brat(tmp_path, BOUND, text=text)) == {"X. The B": False}
    assert "sentence at character 19 left out" in caplog.text


def pubtator(path, *relations):
    genes = [(0, "A", "1"), (2, "B", "2;3"), (4, "C", "4"), (6, "D", "-")]
    lines = [f"7\t{at}\t{at + 1}\t{name}\tGene\t{ids}" for at, name, ids in genes]
    lines += ["7\t8\t9\tE\tDisease\tD01", *(f"7\t{relation}" for relation in relations)]
    path.write_text("\n".join(["7|t|A B C D E", *lines]))
    return path


def test_relations_between_ids_label_the_pairs_that_have_ids(tmp_path):
    path = pubtator(tmp_path / "a.txt", "Bind\t3\t1\tNovel", "Association\tD01\t4")
    assert labels(path) == {"A B": True, "A C": False, "B C": False}
    assert labels(pubtator(path, "PPIm\t3\t1")) == {"A B": True}


def test_a_document_in_two_files_of_a_folder_is_refused(tmp_path):
    for name in ("a.pubtator", "b.pubtator"):
        pubtator(tmp_path / name, "Bind\t1\t2")
    with pytest.raises(PpimineError, match=r"b\.pubtator: document 7 of .* was given before"):
        read_corpora(tmp_path)


@pytest.mark.parametrize(
    "relation",
    [
        {"infons": {"type": "PPI"}, "nodes": [{"refid": "0"}, {"refid": "1"}]},
        {"infons": {"relation": "PPI", "Gene1": "3", "Gene2": "4"}},
        {"infons": {"type": "Bind", "role1": "Gene|3", "role2": "Gene|4"}, "nodes": [{"refid": 0}]},
        {"infons": {"type": "Bind", "role1": {"identifier": "3"}, "role2": {"identifier": "4"}}},
    ],
)
def test_bioc_relations_where_annotation_ids_start_again_in_each_passage(tmp_path, relation):
    def gene(number, name, identifier):
        infons, place = {"type": "Gene", "NCBI GENE": identifier}, {"offset": 2 * number}
        return {"id": number, "infons": infons, "text": name, "locations": [place | {"length": 1}]}

    passages = [
        {"offset": 0, "text": "A B", "annotations": [gene(0, "A", 1), gene(1, "B", 2)]},
        {"offset": 0, "text": "C D", "annotations": [gene(0, "C", 3), gene(1, "D", 4)]},
    ]
    passages[1]["relations"] = [relation]
    (tmp_path / "a.json").write_text(json.dumps({"documents": [{"id": "d", "passages": passages}]}))
    assert labels(tmp_path) == {"A B": False, "C D": True}


@pytest.mark.parametrize("name", ["out.bioc.xml", "out.bioc.json", "out.pubtator", "out.brat"])
def test_what_we_write_is_a_corpus(tmp_path, name):
    text = "KEAP1 binds NRF2. CDK2 did not bind BCL2."
    write(Extractor(negated=True).extract(text), tmp_path / name)
    assert labels(tmp_path / name) == {"KEAP1 NRF2": True, "CDK2 BCL2": False}
