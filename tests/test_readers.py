import gzip
import json

import pytest

from ppimine import PpimineError, read
from ppimine.readers import markup, text
from ppimine.readers.metadata import paper_of


def until_error(*paths):
    documents = []
    with pytest.raises(PpimineError) as caught:
        for document in read(*paths):
            documents.append(document)
    return documents, str(caught.value)


TEXT = "IκBα is degraded.\nIt binds RelA.\n"


def test_plain_text_as_people_save_it(tmp_path):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "a.txt").write_text(TEXT, encoding, newline="\r\n")
        assert [document.text for document in read(tmp_path / "a.txt")] == [TEXT]


@pytest.mark.parametrize("name", ["in.txt", "in.jsonl", "in.xml"])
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
def test_bad_file_gets_a_line_and_the_next_is_read(tmp_path, name, content, cause):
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
    monkeypatch.setattr("ppimine.readers.json_lines.MAX_LINE", 10_000)
    good = b'{"id": "ok", "text": "t"}'
    (tmp_path / "a.jsonl").write_bytes(b"\n".join([good, line, good]))
    documents, message = until_error(tmp_path / "a.jsonl")
    assert len(documents) == 2
    assert "line 2: " in message and cause in message


def test_folders_are_read_in_order_of_name(tmp_path):
    for name in ("b.txt", "A.TXT", "deep/c.txt", ".hidden.txt", ".git/d.txt", "e.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert [document.text for document in read(tmp_path)] == ["A.TXT", "b.txt", "deep/c.txt"]


def test_empty_folder(tmp_path):
    assert "no file to read" in until_error(tmp_path)[1]


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("a.md", "Ras binds RAF1.\n\n@article{a,\n title={B}}\n"),
        ("a.md", "<!-- draft -->\n<p>Ras binds RAF1.</p>\n"),
        ("a.txt", "Ras binds RAF1.\n\n```\n@article{a,\n title={B}}\n```\n"),
        ("a.txt", "|Title|Summary|\n|---|---|\n|A|B|\n\nRas binds RAF1.\n"),
        ("a.txt", "Lee et al. 2019: notes\n\nA kinase\n\nRas binds RAF1.\n\nPMID: 31000001\n"),
    ],
)
def test_a_note_is_plain_text(tmp_path, name, note):
    (tmp_path / name).write_text(note)
    assert [document.text for document in read(tmp_path / name)] == [note]


@pytest.mark.parametrize(
    "content",
    [
        "PMID- 1\nOWN - NLM\n",
        "1|t|\n1|a|\n",
        "<article><para>Of another schema.</para></article>",
        "<TEI><text/></TEI>",
        '{"text": ""}',
    ],
)
def test_a_file_without_any_text_is_read_and_reported(tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    documents, message = until_error(tmp_path / "a.txt")
    assert len(documents) == 1 and message.endswith("no record has any text")


@pytest.mark.parametrize(
    "content",
    [
        '{"Title": "p27Kip1", "ABSTRACT": "A & B."}',
        "PMID- 1\nTI  - p27<sup>Kip1</sup>\nAB\xa0 – <i>A</i> &amp; B.\n",
    ],
)
def test_other_spellings_of_a_record(tmp_path, content):
    (tmp_path / "a.txt").write_text(content, "utf-8")
    assert [document.text for document in read(tmp_path / "a.txt")] == ["p27Kip1\n\nA & B."]


def test_xml_is_held_only_up_to_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(markup, "MAX_RECORD_BYTES", 200_000)
    record = "<document><id>a</id><passage><text>A</text></passage></document>"
    (tmp_path / "a.xml").write_text(f"<collection>{record * 5000}{'<a/>' * 100_000}</collection>")
    documents, message = until_error(tmp_path / "a.xml")
    assert len(documents) == 5000 and "200,000 bytes" in message


@pytest.mark.parametrize(
    "written",
    [
        "(doi: 10.1000/A.1).",
        "https://doi.org/10.1000%2Fa.1",
        "https://example.org/doi/10.1000/a.1/full?source=mail",
        "10.1000/a.1;10.1000/b",
    ],
)
def test_a_doi_comes_without_its_surroundings(written):
    assert paper_of(doi=written).doi == "10.1000/a.1"


def test_a_pmid_that_a_spreadsheet_formatted_is_taken_unless_it_is_rounded():
    spellings = ("31,000,001", "31.000.001", "31\xa0000\xa0001", "3.1000001E+07", "3.10000E+07")
    assert [paper_of(pmid=x).pmid for x in spellings] == ["31000001"] * 4 + [None]


def test_an_empty_brat_text_is_a_record(tmp_path):
    for name in ("a.txt", "a.ann"):
        (tmp_path / name).touch()
    assert [document.text for document in read(tmp_path)] == [""]
