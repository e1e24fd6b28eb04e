"""What holds for every input format."""

import gzip
import io
import sys
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from saving import Record, annotated, fulltext, pubmed, references

from ppimine import PpimineError, read
from ppimine.document import SECTIONS
from ppimine.readers import read_files, source

SAVERS = [*pubmed.SAVERS, *references.SAVERS, *fulltext.SAVERS, *annotated.SAVERS]
RECORDS = [
    Record(
        "31000001",
        "10.1000/j.x-1",
        "IκBα holds RelA in the cytoplasm of resting cells.",
        'We show that "IκBα" binds RelA, at 5 µM & 37 °C; p < 0.05 in 90% of cells. '
        + "Loss of IKKβ prevents its phosphorylation in fibroblasts. " * 4
        + "It is then degraded.",
        2019,
    ),
    Record("31000002", "10.1000/j.x-2", "A note on MDM2 without an abstract.", "", 2020),
    Record("31000003", "10.1000/j.x-3", "The JAK family.", "JAK2 activates STAT5.", 1999, True),
]


def cases(condition=lambda saver: True):
    return pytest.mark.parametrize("saver", list(filter(condition, SAVERS)), ids=lambda x: x.name)


def saved(saver, records=RECORDS):
    return saver.save(records if saver.many else records[:1])


def documents_in(path, content):
    """Without the IDs, which may hold the file's name."""
    path.write_bytes(content)
    return [replace(document, id="") for document in read(path)]


def assert_same(documents, records, saver):
    assert len(documents) == len(records)
    for document, record in zip(documents, records, strict=True):
        parts = [(x.section, document.text[x.start : x.end]) for x in document.passages]
        assert [text for _, text in parts] == [x for x in (record.title, record.abstract) if x]
        assert parts[0][0] == "title"
        for field in saver.keeps:
            assert getattr(document.paper, field) == getattr(record, field)


def until_fault(path):
    faults = []
    return list(read_files([path], faults.append)), faults


@cases()
def test_text_and_metadata_come_back(tmp_path, saver):
    records = RECORDS if saver.many else RECORDS[:1]
    assert_same(documents_in(tmp_path / saver.name, saved(saver)), records, saver)


WORDS = st.text("abAB19αβµé中😀&<>\"'%#$_{}\\,;:=+@|()[]/^~", min_size=1, max_size=8)
PHRASES = st.lists(WORDS.map("a{}z".format), min_size=1, max_size=30).map(" ".join)


@cases(lambda saver: saver.name != "paper.pdf")  # whose standard fonts lack most characters
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(title=PHRASES, abstract=PHRASES)
def test_any_text_comes_back(tmp_path, saver, title, abstract):
    record = RECORDS[0]._replace(title=f"The {title}.", abstract=f"We {abstract}.")
    assert_same(documents_in(tmp_path / saver.name, saver.save([record])), [record], saver)


def declared(text, encoding):
    for quote in "'\"":
        for name in ("UTF-8", "utf-8"):
            text = text.replace(f"encoding={quote}{name}{quote}", f'encoding="{encoding}"', 1)
    return text


RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 declared": lambda text: declared(text, "UTF-16").encode("utf-16"),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "no last line feed": lambda text: text.rstrip("\r\n").encode(),
}


@cases(lambda saver: saver.is_text)
@pytest.mark.parametrize("way", RESAVED)
def test_as_people_save_it(tmp_path, saver, way):
    path, content = tmp_path / saver.name, saved(saver)
    resaved = RESAVED[way](content.decode("utf-8-sig"))
    assert documents_in(path, resaved) == documents_in(path, content)


@cases()
def test_the_content_tells_the_format(tmp_path, saver, monkeypatch):
    content = saved(saver)
    clean = documents_in(tmp_path / saver.name, content)
    for name in ("export.txt", "export.xml", "download"):
        assert documents_in(tmp_path / name, content) == clean
    if not saver.name.endswith(".gz"):
        assert documents_in(tmp_path / "export.gz", gzip.compress(content)) == clean
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(content)))
    assert [replace(document, id="") for document in read("-")] == clean


@cases()
def test_a_folder_finds_it(tmp_path, saver):
    (tmp_path / saver.name.upper()).write_bytes(saved(saver))
    assert len(list(read(tmp_path))) == (len(RECORDS) if saver.many else 1)


@cases(lambda saver: saver.is_text)
def test_another_encoding_is_named_or_read_right(tmp_path, saver):
    record = RECORDS[2]._replace(abstract="JAK2 acts at 5 µM.")
    content = saver.save([record]).decode("utf-8-sig").encode("cp1252")
    (tmp_path / saver.name).write_bytes(content)
    documents, faults = until_fault(tmp_path / saver.name)
    if faults:
        assert "UTF-8" in faults[0] or "encoding" in faults[0]
    else:  # the format spells the letter in ASCII
        assert_same(documents, [record], saver)


@cases()
def test_a_damaged_file_gives_whole_documents_and_one_line(tmp_path, saver):
    content, random, path = saved(saver), Random(0), tmp_path / saver.name
    for _ in range(25):
        at = random.randrange(len(content))
        rest = random.choice([b"", content[at + 9 :], random.randbytes(3) + content[at + 3 :]])
        path.write_bytes(content[:at] + rest)
        documents, faults = until_fault(path)
        assert documents or faults
        assert all(line.startswith(f"{path}: ") and "\n" not in line for line in faults)
        for document in documents:
            assert all(0 <= x.start < x.end <= len(document.text) for x in document.passages)


@cases(lambda saver: saver.many)
def test_a_file_without_records_gets_a_message(tmp_path, saver):
    (tmp_path / saver.name).write_bytes(saver.save([]))
    documents, faults = until_fault(tmp_path / saver.name)
    assert not documents and len(faults) == 1


@cases(lambda saver: saver.many and saver.is_text)
def test_it_streams(tmp_path, saver):
    records = [RECORDS[0]._replace(pmid=str(31_000_000 + number)) for number in range(2000)]
    (path := tmp_path / saver.name).write_bytes(saver.save(records))
    sizes = []
    next(read_files([path], pytest.fail, advance=sizes.append))
    assert sum(sizes) < path.stat().st_size / 2


def test_data_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "FREE_BYTES", 100_000)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"word " * 1_000_000))
    with pytest.raises(PpimineError, match="100 times its size"):
        list(read(tmp_path / "a.txt.gz"))


def test_real_files(data):
    _, *rows = (x.split("\t") for x in (data / "formats/records.tsv").read_text().splitlines())
    found = {name: list(read(data / "formats" / name, given_mentions=True)) for name, _ in rows}
    assert {name: str(len(documents)) for name, documents in found.items()} == dict(rows)
    for document in (document for documents in found.values() for document in documents):
        assert all(passage.section in SECTIONS for passage in document.passages)
        assert all(document.text[x.start : x.end] == x.text for x in document.mentions)
