import gzip
import json

import pytest

from ppimine import PpimineError, read
from ppimine.readers import jsonl, text


def article(pmid, title="A title.", abstract=""):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{abstract}</Abstract></Article>"
        "<CommentsCorrectionsList><PMID>999</PMID></CommentsCorrectionsList>"
        "</MedlineCitation></PubmedArticle>\n"
    )


def pubmed(*records):
    return f'<?xml version="1.0"?>\n<PubmedArticleSet>\n{"".join(records)}</PubmedArticleSet>\n'


def until_error(*paths):
    documents = []
    with pytest.raises(PpimineError) as caught:
        for document in read(*paths):
            documents.append(document)
    return documents, str(caught.value)


TEXT = "IκBα is degraded.\nIt binds RelA.\n"
SAMPLES = {
    "in.txt": TEXT,
    "in.jsonl": json.dumps({"id": "a", "text": TEXT}, ensure_ascii=False) + "\n",
    "in.xml": pubmed(article(1, "IκBα is degraded.")),
}


@pytest.mark.parametrize("name", SAMPLES)
class TestEveryFormat:
    @pytest.mark.parametrize(
        "save",
        [
            lambda content: content.encode("utf-8-sig"),
            lambda content: content.replace("\n", "\r\n").encode(),
            lambda content: gzip.compress(content.encode()),
        ],
        ids=["bom", "crlf", "gzip"],
    )
    def test_as_people_save_it(self, tmp_path, name, save):
        path = tmp_path / name
        path.write_bytes(SAMPLES[name].encode())
        clean = list(read(path))
        path.write_bytes(save(SAMPLES[name]))
        assert list(read(path)) == clean
        assert clean[0].text.startswith("IκBα is degraded.")

    def test_saved_as_txt(self, tmp_path, name):
        for path in (tmp_path / name, tmp_path / "export.txt"):
            path.write_bytes(SAMPLES[name].encode())
        one, other = read(tmp_path / name, tmp_path / "export.txt")
        assert one.text == other.text

    @pytest.mark.parametrize(
        ("content", "cause"),
        [
            (None, "No such file"),
            (b"", "empty"),
            (b" \n\n", "empty"),
            (gzip.compress(b""), "empty"),
            (b"\x89PNG\r\n\x1a\n\x00\x00", "binary"),
            (b'[{"id": "a", "text": "b"}]', "a JSON array"),
            (b'{\n  "id": "a",\n  "text": "b"\n}', "indented JSON"),
            (gzip.compress(TEXT.encode())[:-12], "truncated"),
            (b"\x1f\x8b not gzip at all", "damaged"),
        ],
    )
    def test_bad_file_gets_a_line_and_the_next_is_read(self, tmp_path, name, content, cause):
        bad, good = tmp_path / name, tmp_path / "good.txt"
        good.write_text("Fine.")
        if content is not None:
            bad.write_bytes(content)
        documents, message = until_error(bad, good)
        assert [document.text for document in documents] == ["Fine."]
        assert cause in message.removeprefix(f"{bad}: ")
        assert message.startswith(f"{bad}: ") and "\n" not in message


def test_text_in_another_encoding_names_the_line(tmp_path):
    (tmp_path / "a.txt").write_bytes(("A line.\n" * 5000 + "5 µM").encode("cp1252"))
    assert "line 5001: not UTF-8" in until_error(tmp_path / "a.txt")[1]


def test_text_over_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_CHARACTERS", 10)
    (tmp_path / "a.txt").write_text("eleven long")
    assert "over the limit" in until_error(tmp_path / "a.txt")[1]


def test_jsonl_records(tmp_path):
    records = [
        {"id": "a", "text": " kept\r\nas it is\u2028"},
        {"id": 7, "title": "Title", "abstract": "Body."},
        {"id": 7, "title": "Title only", "abstract": None},
        {"pmid": "12", "text": ""},
        {"text": "No ID."},
    ]
    path = tmp_path / "a.jsonl"
    path.write_text("\n\n".join(json.dumps(r, ensure_ascii=False) for r in records), "utf-8")
    assert [(document.id, document.text) for document in read(path)] == [
        ("a", " kept\r\nas it is\u2028"),
        ("7", "Title\n\nBody."),
        ("7", "Title only"),
        ("12", ""),
        (f"{path}:9", "No ID."),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "x", "text": "cut', "truncated JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"id": "x", "body": "b"}', "'body'"),
        (b'{"id": "x", "text": ["b"]}', "'text' is not a string"),
        (b'{"id": "x", "text": "\xb5"}', "not UTF-8"),
        (b"[" * 5_000, "JSON"),
        (b" " * 30_000 + b"{}", "limit"),
    ],
    ids=range(7),
)
def test_bad_jsonl_line_costs_only_itself(tmp_path, monkeypatch, line, cause):
    monkeypatch.setattr(jsonl, "MAX_LINE_BYTES", 10_000)
    good = b'{"id": "ok", "text": "t"}'
    (tmp_path / "a.jsonl").write_bytes(b"\n".join([good, line, good]))
    documents, message = until_error(tmp_path / "a.jsonl")
    assert len(documents) == 2
    assert "line 2: " in message and cause in message


def test_pubmed_markup_and_labelled_parts(tmp_path):
    abstract = (
        '<AbstractText Label="AIMS">To study p21<sup>Cip1</sup> <i>in vivo</i></AbstractText>'
        '<AbstractText Label="RESULTS">K <m:math xmlns:m="m">\n <m:mi>d</m:mi>\n <m:mn>1</m:mn>\n'
        "</m:math> &lt; 2.</AbstractText>"
    )
    book = (
        "<PubmedBookArticle><BookDocument><PMID>3</PMID><Book><BookTitle>A book</BookTitle></Book>"
        "</BookDocument></PubmedBookArticle><DeleteCitation><PMID>4</PMID></DeleteCitation>"
    )
    (tmp_path / "a.xml").write_text(pubmed(article(1, "<i>Myc</i>.", abstract), article(2), book))
    first, *others = read(tmp_path / "a.xml")
    assert [(p.section, first.text[p.start : p.end]) for p in first.passages] == [
        ("title", "Myc."),
        ("aims", "To study p21Cip1 in vivo"),
        ("results", "K d1 < 2."),
    ]
    assert [(d.id, d.text) for d in others] == [("2", "A title."), ("3", "A book")]


@pytest.mark.parametrize(
    ("tail", "cause"), [("<PubmedArticle><Med", "truncated"), ("<a></b>", "malformed")]
)
def test_broken_xml_gives_the_records_before_the_fault(tmp_path, tail, cause):
    (tmp_path / "a.xml").write_text("<PubmedArticleSet>\n" + article(1) + article(2) + tail)
    documents, message = until_error(tmp_path / "a.xml")
    assert [document.id for document in documents] == ["1", "2"]
    assert f"line 4: {cause} XML" in message


def test_truncated_archive_gives_the_records_before_the_cut(tmp_path):
    whole = gzip.compress(pubmed(*map(article, range(500))).encode())
    (tmp_path / "a.xml.gz").write_bytes(whole[:-8])
    documents, message = until_error(tmp_path / "a.xml.gz")
    assert len(documents) == 500
    assert "after 500 documents: truncated" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [("<article><p>x</p></article>", "root is <article>"), (pubmed(), "no PubMed records")],
)
def test_xml_without_records(tmp_path, content, cause):
    (tmp_path / "a.xml").write_text(content)
    assert cause in until_error(tmp_path / "a.xml")[1]


def test_xml_cannot_pull_in_other_files(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE PubmedArticle [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    (tmp_path / "a.xml").write_text(doctype + article(1, "&x;"))
    documents, message = until_error(tmp_path / "a.xml")
    assert "hidden" not in repr(documents) + message


def test_folders_are_read_in_order_of_name(tmp_path):
    for name in ("b.txt", "A.TXT", "deep/c.txt", ".hidden.txt", ".git/d.txt", "e.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert [document.text for document in read(tmp_path)] == ["A.TXT", "b.txt", "deep/c.txt"]


def test_empty_folder(tmp_path):
    assert "no file to read" in until_error(tmp_path)[1]


def test_real_pubmed_files_give_their_record_counts(data):
    rows = [line.split("\t") for line in (data / "formats/records.tsv").read_text().splitlines()]
    counts = {name: n for name, n, *_ in rows if name.startswith(("pubmed_efetch", "pubmed_xml"))}
    assert len(counts) > 10
    assert {name: str(len(list(read(data / "formats" / name)))) for name in counts} == counts
