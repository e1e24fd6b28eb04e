import gzip
import json

import pytest

from ppimine import PpimineError, read
from ppimine.readers import text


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
    monkeypatch.setattr("ppimine.readers.annotated.lines.MAX_LINE", 10_000)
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
