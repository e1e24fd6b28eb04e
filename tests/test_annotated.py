import io
import json
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ppimine import Document, Mention, PpimineError, read, write
from ppimine.document import Paper, Passage
from ppimine.readers.annotated.json_stream import json_records

reusing_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def saved(tmp_path, content, name="in.txt"):
    path = tmp_path / name
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def names(path):
    """The given mentions of each document, which must slice to their text."""
    documents = list(read(path, given_mentions=True))
    assert all(d.text[m.start : m.end] == m.text for d in documents for m in d.mentions)
    assert [d.text for d in documents] == [d.text for d in read(path)]
    return [[(m.text, m.id) if m.id else m.text for m in d.mentions] for d in documents]


def until_error(path):
    documents = []
    with pytest.raises(PpimineError) as caught:
        documents.extend(read(path))
    assert "\n" not in str(caught.value)
    return [document.id for document in documents], str(caught.value)


def annotation(text, *places, kind="Gene", **infons):
    locations = [{"offset": offset, "length": length} for offset, length in places]
    return {"id": text, "infons": {"type": kind, **infons}, "text": text, "locations": locations}


def passage(text, offset=0, *annotations, **infons):
    return {"infons": infons, "offset": offset, "text": text, "annotations": list(annotations)}


def bioc(*passages, name="d", **more):
    return {"id": name, "infons": {}, "passages": list(passages), **more}


ONE, TWO = (bioc(passage("CRK", 0, annotation("CRK", (0, 3))), name=name) for name in "ab")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"documents": [ONE, TWO], "source": "after"}, indent=1),
        json.dumps([{"documents": [ONE]}, {"documents": [TWO]}]),
        json.dumps({"PubTator3": [ONE, TWO]}),
        json.dumps([ONE, TWO]),
        "\n".join(json.dumps({"PubTator3": [x]}) for x in (ONE, TWO)),
        "\n".join(map(json.dumps, (ONE, TWO))),
        "\n".join(json.dumps(x, indent=1) for x in (ONE, TWO)),
    ],
    ids=range(7),
)
def test_forms_of_bioc_json(tmp_path, content, encoding):
    assert names(saved(tmp_path, content.encode(encoding))) == [["CRK"], ["CRK"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps([ONE, bioc(passage(["x"])), TWO]), "document 2: no BioC document"),
        (json.dumps([ONE, 7, TWO]), "document 2: no BioC document"),
        (json.dumps([ONE, TWO, ONE])[:-30], "line 1: malformed or truncated JSON"),
        (json.dumps([ONE, TWO])[:-1] + ",\n oops" * 9, "line 2: malformed JSON"),
        (json.dumps([ONE, TWO])[:-1] + "[" * 50_000, "nested too deeply"),
        (f"{json.dumps(ONE)}\n{{cut\n{json.dumps(TWO)}", "line 2: malformed"),
        ("a|t|One\nwrapped title\n\nb|t|Two", "line 2: not PubTator"),
    ],
    ids=range(7),
)
def test_a_fault_costs_no_other_document(tmp_path, content, message):
    documents, error = until_error(saved(tmp_path, content))
    assert documents == ["a", "b"] and message in error


VALUES = st.recursive(
    st.none() | st.booleans() | st.text() | st.integers(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


@given(st.lists(st.fixed_dictionaries({"a": VALUES})), st.integers(1, 40), st.none() | st.just(1))
def test_json_streams_alike_wherever_its_reads_end(records, size, indent):
    file = io.BytesIO(json.dumps({"n": 1234.5, "in": records}, indent=indent).encode())
    source = SimpleNamespace(file=SimpleNamespace(read1=lambda: file.read(size)), encoding="utf-8")
    assert list(json_records(source, ["in"])) == json.loads(json.dumps(records), parse_int=str)


@pytest.mark.parametrize("content", ['{"infons": {}, "documents": []}', "<collection/>"])
def test_empty_collection(tmp_path, content):
    assert "holds no record" in until_error(saved(tmp_path, content))[1]


WORDS = st.lists(st.text("αβ😀é-AB12", min_size=1, max_size=5), min_size=1, max_size=6)
UNITS = st.sampled_from([("utf-8", 1), ("utf-16-le", 2), ("utf-32-le", 4)])


def places(words, size, start, separator=" "):
    """Each word with its offset and length, where every other one is a protein."""
    for number, word in enumerate(words):
        yield word, start, size(word), "Chemical" if number % 2 else "Gene"
        start += size(word + separator)


@reusing_folder
@given(WORDS, WORDS, UNITS, st.integers(0, 60))
def test_bioc_and_pubtator_offsets_in_any_unit(tmp_path, title, abstract, unit, offset):
    def size(text):
        return len(text.encode(unit[0])) // unit[1]

    passages = [
        passage(
            " ".join(words),
            start,
            *(annotation(x, (at, n), kind=kind) for x, at, n, kind in places(words, size, start)),
        )
        for words, start in ((title, 0), (abstract, offset))  # with a gap, or an overlap
    ]
    assert names(saved(tmp_path, [bioc(*passages)])) == [title[::2] + abstract[::2]]
    lines = [f"7|t|{' '.join(title)}", f"7|a|{' '.join(abstract)}"]
    lines += (f"7\t{at}\t{at + n}\t{x}\t{k}" for x, at, n, k in places(title + abstract, size, 0))
    assert names(saved(tmp_path, "\n".join(lines))) == [(title + abstract)[::2]]


@reusing_folder
@given(WORDS, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["\n", "\r\n"]), st.integers(0, 1))
def test_brat_offsets_whether_or_not_they_count_crlf_and_bom(tmp_path, words, real, counted, bom):
    saved(tmp_path, real.join(words).encode("utf-8-sig"), "a.txt")
    found = enumerate(places(words, len, bom, counted))
    lines = (f"T{i}\t{kind} {at} {at + n}\t{x}" for i, (x, at, n, kind) in found)
    path = saved(tmp_path, real.join(lines).encode("utf-8-sig"), "a.ann")
    assert names(path) == [words[::2]]


def test_bioc_xml_with_sentences_and_a_discontinuous_name(tmp_path):
    def gene(text, *spans):
        where = "".join(f'<location offset="{at}" length="{n}"/>' for at, n in spans)
        return f'<annotation><infon key="type">Gene</infon>{where}<text>{text}</text></annotation>'

    path = saved(
        tmp_path,
        f"""<collection><document><id>d</id><passage><offset>0</offset>
        <sentence><offset>0</offset><text>We saw WASP.</text></sentence>
        <sentence><offset>20</offset><text>Arp2/3 &amp; SCAR bind.</text>
        {gene("Arp2", (20, 4))}{gene("Arp ... 3", (20, 3), (25, 1))}</sentence>
        {gene("WASP", (7, 4))}</passage>{gene("SCAR", (29, 4))}</document></collection>""",
    )
    assert next(read(path)).text == "We saw WASP. Arp2/3 & SCAR bind."
    assert names(path) == [["WASP", "Arp2", "3", "SCAR"]]


def test_full_text_has_sections_and_no_references(tmp_path):
    front = {"article-id_pmid": "23456789", "article-id_doi": "10.1234/AB", "year": "2020"}
    record = bioc(
        passage("Title", type="front", section_type="TITLE", **front),
        passage("Aims", type="abstract_title_1", section_type="ABSTRACT"),
        passage("Blots.", type="table_caption", section_type="TABLE"),
        passage("References", type="title", section_type="REF"),
        passage("CRK", 50, annotation("CRK", (50, 3)), type="ref", section_type="REF", year="1999"),
        passage("Results", type="title_1"),
        passage("ABL1", 90, annotation("ABL1", (90, 4)), type="paragraph"),
        name="7654321",
    )
    (document,) = read(saved(tmp_path, [record]), given_mentions=True)
    assert document.text == "Title\n\nAims\n\nBlots.\n\nResults\n\nABL1"
    sections = [x.section for x in document.passages]
    assert sections == ["title", "abstract", "caption", "results", "results"]
    assert document.paper == Paper("23456789", "10.1234/ab", "Title", 2020, full_text=True)
    assert (document.id, len(document.mentions), document.skipped) == ("23456789", 1, ())


@pytest.mark.parametrize(
    ("source", "name", "kind", "pmid"),
    [
        ("PubTator", "12", "title", None),
        ("", "10001", "title", None),
        ("", "12345678", "title", "12345678"),
        ("", "12345678", "paragraph", None),
        ("PMC", "1234567", "title", None),
        ("our lab", "1000001", "title", None),
        ("PubMed", "54321", "title", "54321"),
        ("our lab", "PMID:12", "paragraph", "12"),
    ],
)
def test_a_bioc_id_is_a_pmid_only_where_the_file_shows_it(tmp_path, source, name, kind, pmid):
    collection = {"source": source, "documents": [bioc(passage("Text", type=kind), name=name)]}
    assert next(read(saved(tmp_path, collection))).paper.pmid == pmid


def test_pubtator_records(tmp_path):
    path = saved(
        tmp_path,
        "12|t|No abstract \n12345678|t|CRK\n12345678|a|It has |t| in it.\n"
        "12345678\t0\t3\tCRK\tGene\t1398\textra\n12345678\tBind\t1398\t25\tNovel\n"
        "x|t|Full\nx|ref|ABL1\nx|fig_caption| ABL1\nx\t5\t9\tABL1\tGene\nx\t11\t15\tABL1\tGene\n",
    )
    assert [(d.id, d.paper.pmid, d.text) for d in read(path)] == [
        ("12", None, "No abstract"),
        ("12345678", "12345678", "CRK\n\nIt has |t| in it."),
        ("x", None, "Full\n\nABL1"),
    ]
    assert names(path) == [[], [("CRK", "ncbigene:1398")], ["ABL1"]]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("-", [(None, None)]),
        ("-222", [(None, None)]),
        ("HGNC:2362", [(None, None)]),
        ("NCBIGene:25", [("ncbigene:25", None)]),
        ("fplx:ERK", [("fplx:ERK", None)]),
        ("25;26,27(Tax:10090)", [(f"ncbigene:{n}", n // 27 * 10090 or None) for n in (25, 26, 27)]),
    ],
)
def test_spellings_of_ids(tmp_path, field, expected):
    (document,) = read(saved(tmp_path, f"1|t|X\n1\t0\t1\tX\tGene\t{field}"), given_mentions=True)
    assert [(mention.id, mention.taxon) for mention in document.mentions] == expected


@pytest.mark.parametrize("text", ["The value of |t| was 2.", "P>|t| was small."])
def test_other_text_with_bars_is_no_pubtator(tmp_path, text):
    assert [document.text for document in read(saved(tmp_path, text))] == [text]


BRAT_LINES = "T1\tProtein 0 3\tCRK\nN1\tReference T1 EntrezGene:1398\tCRK\n"


@pytest.mark.parametrize("given_as", ["", "PMID-77.txt", "PMID-77.a1", "PMID-77.a2"])
def test_brat_by_any_of_its_files(tmp_path, given_as):
    saved(tmp_path, "CRK binds cyclin\nD1.", "PMID-77.txt")
    saved(tmp_path, BRAT_LINES + "T2\tProtein 10 16;17 19\tcyclin D1", "PMID-77.a1")
    saved(tmp_path, "T3\tBinding 4 9\tbinds\nE1\tBinding:T3 Theme:T1 Theme2:T2\n", "PMID-77.a2")
    assert names(tmp_path / given_as) == [[("CRK", "ncbigene:1398"), "cyclin\nD1"]]
    assert next(read(tmp_path / given_as)).paper.pmid == "77"


def test_brat_with_one_file_empty_or_missing(tmp_path):
    assert "their text in NAME.txt" in until_error(saved(tmp_path, BRAT_LINES, "a.ann"))[1]
    saved(tmp_path, "CRK", "a.txt")
    (document,) = read(saved(tmp_path, "", "a.ann"), given_mentions=True)
    assert (document.text, document.mentions, document.annotated) == ("CRK", (), True)


FAULTY = {
    "a.pubtator": "d|t|CRK ABL1\nd\t1\t4\tCRK\tGene\nd 0 3 c|SUB|G\nd\t4\t8\tABL1\tGene",
    "a.ann": "T1\tGene 1 4\tCRK\nT3\tGene zero\tCRK\nT2\tGene 4 8\tABL1",
    "a.json": bioc(
        passage(
            "CRK ABL1",
            0,
            *(annotation("CRK", (1, 3)), annotation("CRK", ("x", 3)), annotation("ABL1", (4, 4))),
        )
    ),
    "a.jsonl": {
        "text": "CRK ABL1",
        "mentions": [{"start": 0, "end": 99}, "CRK", {"start": 4, "end": 8, "id": 2}],
    },
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_annotation_costs_only_itself(tmp_path, name):
    saved(tmp_path, "CRK ABL1", "a.txt")
    path = saved(tmp_path, FAULTY[name], name)
    assert names(path) == [["ABL1"]]
    (note,) = next(read(path, given_mentions=True)).skipped
    assert re.fullmatch(r"annotation left out: .*\(and 1 more\)", note)
    plain = next(read(path))
    assert (plain.mentions, plain.skipped, plain.annotated) == ((), (), False)


OURS = Document(
    "23456789",
    "α-SNAP and ERK\n\nThey bind NSF.",
    (Passage(0, 14, "title"), Passage(16, 30, "abstract")),
    (
        Mention(0, 6, "α-SNAP", "ncbigene:8775", "NAPA", "P54920", 9606, "a name"),
        Mention(11, 14, "ERK", "fplx:ERK", "ERK", why="a family"),
        Mention(26, 29, "NSF"),
    ),
    paper=Paper("23456789", "10.1234/x", "α-SNAP and ERK", 2001, True, True, True),
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_our_json_lines_read_back_whole(tmp_path, encoding):
    write([OURS], path := tmp_path / "out.jsonl")
    path.write_bytes(path.read_text("utf-8").encode(encoding))
    assert list(read(path, given_mentions=True)) == [replace(OURS, annotated=True)]
    assert list(read(path)) == [replace(OURS, mentions=())]


@pytest.mark.parametrize("name", ["out.bioc.xml", "out.bioc.json", "out.pubtator", "out.brat"])
def test_what_we_write_reads_back(tmp_path, name):
    write([OURS], tmp_path / name)
    assert [document.text for document in read(tmp_path / name)] == [OURS.text]
    assert names(tmp_path / name) == [[("α-SNAP", "ncbigene:8775"), ("ERK", "fplx:ERK"), "NSF"]]


def test_json_lines_of_other_tools(tmp_path):
    lines = [
        '{"id": 12345678, "text": "A b.", "passages": ["A"], "review": "Good", "year": [1]}',
        '{"pmid": 77.0, "year": 2001.0, "title": "T", "abstract": NaN}',
        '{"text": "A b. C", "passages": [{"start": 2, "end": 4, "section": "Results"}]}',
    ]
    first, second, third = read(saved(tmp_path, "\n".join(lines)))
    assert first == Document("12345678", "A b.")
    assert (second.id, second.text, second.paper) == ("77", "T", Paper("77", None, "T", 2001))
    assert third.passages == (
        Passage(0, 1, "body"),
        Passage(2, 4, "results"),
        Passage(5, 6, "body"),
    )


def test_a_bad_line_in_utf_16_costs_only_itself(tmp_path):
    bad = '{"text": "x", "passages": [{"start": 0, "end": 2}]}'
    lines = "\r\n".join(['{"id": "a", "text": "α"}', bad, "\ud800", '{"id": "b", "text": "β"}'])
    documents, error = until_error(saved(tmp_path, lines.encode("utf-16", "surrogatepass")))
    assert documents == ["a", "b"]
    assert "line 2: passage 1 is outside the text" in error and "also 3" in error


def test_real_mentions_are_all_placed(data):
    def count(name):
        documents = read(data / name, given_mentions=True)
        return sum(len({(x.start, x.end) for x in document.mentions}) for document in documents)

    assert count("relations/biored/Train.PubTator.gz") == 4430
    assert count("formats/bioc_json/pubtator3.37026113_240614.json") == 3
