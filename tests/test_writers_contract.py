"""What holds for every output format. Each is read back by a reader that is not ours."""

import csv
import io
import json
import re
import tracemalloc
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import openpyxl
import pytest
from bioc import biocjson, biocxml, pubtator
from bioc.brat import decoder as brat
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from ppimine import Document, Interaction, Mention, Paper, PpimineError, write
from ppimine.document import SECTIONS, TYPES
from ppimine.writers import write_stream
from ppimine.writers.formats import FORMATS
from ppimine.writers.tables import TABLE_FORMATS, arrow, xlsx

FILES = [name for name in FORMATS if name != "brat"]

PIECES = [
    *"a =+-@\t\r\n\"'\\|():,;<&\x00\x0b\x1b\x85\xa0\u2028\ufeff\uffff\ud83dβ😀",
    *("\r\n", "\n\n", "|t|", "t|", "|a|", "]]>", "_x000D_", "=1+1", "SEPT2", "http://a.b"),
]
NASTY = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
NAMES = NASTY.map(lambda text: f"N{text}1")
IDS = st.sampled_from(["1", "", ".", "../up", "/a/b.txt", "CON", "a", "A", "x" * 300]) | NASTY
LINKS = st.sampled_from(
    [
        (None, None, None, None),
        ("ncbigene:3717", "JAK2", "O60674", 9606),
        ("ncbigene:22059", "Trp53", None, 10090),
        ("fplx:ERK", 'ERK (1|2) "x"', None, None),
    ]
)
PAPERS = st.builds(
    Paper,
    pmid=st.sampled_from([None, "123"]),
    doi=st.sampled_from([None, "10.1000/a(1):<2>|b"]),
    title=st.none() | NASTY,
    year=st.sampled_from([None, 2001]),
    retracted=st.booleans(),
)


@st.composite
def documents(draw):
    parts = draw(st.lists(st.tuples(st.sampled_from(SECTIONS), NASTY, NAMES, NASTY), max_size=3))
    sections = [(section, "".join(texts)) for section, *texts in parts]
    document = Document.from_sections(draw(IDS), sections, draw(PAPERS))
    mentions = tuple(
        Mention(start := passage.start + len(before), start + len(name), name, *draw(LINKS))
        for passage, (_, before, name, _) in zip(document.passages, parts, strict=True)
    )
    if not mentions:
        return document
    index, flag = st.integers(0, len(mentions) - 1), st.sampled_from([False, False, True])
    sentence, score = st.just((0, len(document.text))), st.sampled_from([0.5, 0.9876, 1.0])
    found = st.builds(
        Interaction, index, index, st.sampled_from(TYPES), score, sentence, flag, flag
    )
    return replace(
        document,
        passages=draw(st.sampled_from([document.passages, document.passages[1:], ()])),
        mentions=mentions,
        interactions=tuple(draw(st.lists(found, max_size=3))),
    )


COLLECTIONS = st.lists(documents(), max_size=3)


def every_collection(test):
    return settings(max_examples=40)(given(collection=COLLECTIONS)(test))


def example(number=0):
    mentions = (Mention(0, 4, "JAK2", "ncbigene:3717"), Mention(11, 14, "ERK", "fplx:ERK"))
    found = Interaction(0, 1, "binding", 0.9, (0, 15))
    return Document(f"d{number}", "JAK2 binds ERK." + f" {number}" * 500, (), mentions, (found,))


def read_back(reader, collection, name):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"out{FORMATS[name]}")
        left_out = write(iter(collection), path)
        assert list(Path(folder).iterdir()) == [path]
        return reader(path), sum(each.number for each in left_out)


def statements(collection):
    return [
        (document, document.mentions[found.a], document.mentions[found.b], found)
        for document in collection
        for found in document.interactions
    ]


def plain(text):
    """With the characters that a format may replace, one for one, made alike."""
    return re.sub(r"[\s\x00-\x1f\ufeff]", " ", re.sub("[\ud83d\uffff]", "\ufffd", text))


def delimited(path, **dialect):
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines(), **dialect)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)
    return [dict(zip(header, row, strict=True)) for row in rows]


def workbook(path):
    header, *rows = openpyxl.load_workbook(path).active.rows
    assert all(cell.data_type != "f" for row in rows for cell in row)
    return [{k.value: v.value for k, v in zip(header, row, strict=True)} for row in rows]


def parquet(path):
    table = duckdb.read_parquet(str(path))
    return [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]


def as_delimited(value):
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    text = re.sub(r"[\x00-\x1f\x85\u2028]", " ", as_typed(value)).strip()
    return re.sub(r"^(?=[-=+@])", "'", text)


def as_cell(value):
    return re.sub(r"[\x00-\x1f\x85\u2028]", " ", as_typed(value)) if type(value) is str else value


def as_typed(value):
    return re.sub("[\ud83d\uffff]", "\ufffd", value) if isinstance(value, str) else value


TABLES = {
    "tsv": (lambda path: delimited(path, delimiter="\t"), as_delimited),
    "csv": (delimited, as_delimited),
    "xlsx": (workbook, as_cell),
    "parquet": (parquet, as_typed),
}


@pytest.mark.parametrize("name", TABLE_FORMATS)
@every_collection
def test_a_table_has_a_row_for_each_statement(name, collection):
    reader, spelt = TABLES[name]
    rows, left_out = read_back(reader, collection, name)
    assert not left_out
    for row, (document, a, b, found) in zip(rows, statements(collection), strict=True):
        expected = {"document": document.id, "a": a.text, "b": b.text, "sentence": document.text}
        expected["section"] = document.section_at(a.start)
        for key in ("type", "directed", "score", "negated", "speculative"):
            expected[key] = getattr(found, key)
        for key in ("start", "end", "id", "symbol", "uniprot", "taxon"):
            expected |= {f"a_{key}": getattr(a, key), f"b_{key}": getattr(b, key)}
        for key in ("pmid", "doi", "title", "year", "review", "retracted"):
            expected[key] = getattr(document.paper, key)
        assert row == {key: spelt(value) for key, value in expected.items()}


@every_collection
def test_json_lines_give_everything_back(collection):
    lines, _ = read_back(lambda path: path.read_text("utf-8").splitlines(), collection, "jsonl")
    for record, document in zip(map(json.loads, lines), collection, strict=True):
        assert (record["id"], record["text"]) == (document.id, document.text)
        assert tuple(Mention(**mention) for mention in record["mentions"]) == document.mentions
        assert [x["type"] for x in record["interactions"]] == [
            x.type for x in document.interactions
        ]
        keys = ("pmid", "doi", "title", "year", "review", "retracted", "full_text")
        assert Paper(**{key: record[key] for key in keys}) == document.paper


# The content models of BioC.dtd, without the sentences that ppimine does not write.
DTD = """
<!ELEMENT collection (source, date, key, infon*, document+)>
<!ELEMENT document (id, infon*, passage+, relation*)>
<!ELEMENT passage (infon*, offset, text?, annotation*, relation*)>
<!ELEMENT annotation (infon*, location*, text)> <!ATTLIST annotation id CDATA #IMPLIED>
<!ELEMENT relation (infon*, node*)> <!ATTLIST relation id CDATA #IMPLIED>
<!ELEMENT location EMPTY> <!ATTLIST location offset CDATA #REQUIRED length CDATA #REQUIRED>
<!ELEMENT node EMPTY> <!ATTLIST node refid CDATA #REQUIRED role CDATA "">
<!ATTLIST infon key CDATA #REQUIRED>
""" + "".join(f"<!ELEMENT {x} (#PCDATA)>" for x in "source date key infon id offset text".split())


def bioc_xml(path):
    found = biocxml.loads(path.read_bytes().decode()).documents
    if found:
        etree.DTD(io.StringIO(DTD)).assertValid(etree.parse(path))
    return found


BIOC = {"bioc-xml": bioc_xml, "bioc-json": lambda path: biocjson.loads(path.read_bytes()).documents}


@pytest.mark.parametrize("name", BIOC)
@every_collection
def test_bioc_keeps_text_offsets_and_statements(name, collection):
    found, _ = read_back(BIOC[name], collection, name)
    for read, document in zip(found, collection, strict=True):
        assert plain(read.id) == plain(document.id)
        assert read.passages[0].infons.get("article-id_doi") == document.paper.doi
        text, spans = "", {}
        for passage in read.passages:
            text = text.ljust(passage.offset) + passage.text
            for annotation in passage.annotations:
                (place,) = annotation.locations
                assert passage.offset <= place.offset
                assert text[place.offset : place.end] == annotation.text
                spans[annotation.id] = (place.offset, place.end)
        assert plain(text) == plain(document.text)
        assert list(spans.values()) == [(x.start, x.end) for x in document.mentions]
        for relation, (_, a, b, stated) in zip(read.relations, statements([document]), strict=True):
            assert [spans[x.refid] for x in relation.nodes] == [(a.start, a.end), (b.start, b.end)]
            assert relation.infons.pop("type") == stated.type
            for key in ("score", "directed", "negated", "speculative"):
                assert json.loads(relation.infons[key]) == getattr(stated, key)


@every_collection
def test_pubtator_keeps_offsets_and_counts_what_it_cannot_hold(collection):
    blocks, left_out = read_back(lambda path: path.read_text("utf-8"), collection, "pubtator")
    held = [x for x in statements(collection) if x[1].id and x[2].id]
    held = [x for x in held if not (x[3].negated or x[3].speculative)]
    assert left_out == len(statements(collection)) - len(held)
    assert blocks.count("\n\n") == len(collection)
    with_text = [document for document in collection if document.text]  # bioc drops the others
    for read, document in zip(pubtator.loads(blocks), with_text, strict=True):
        text = f"{read.title} {read.abstract}"
        assert plain(text).replace("¦", "|").rstrip() == plain(document.text).rstrip()
        spans = [(x.start, x.end, text[x.start : x.end]) for x in document.mentions]
        assert [(x.start, x.end, x.text) for x in read.annotations] == spans
        expected = set()
        for _, a, b, found in (x for x in held if x[0] is document):
            pair = [x.id.removeprefix("ncbigene:") for x in (a, b)]
            expected.add((found.type, *(pair if found.directed else sorted(pair))))
        assert sorted((x.type, x.id1, x.id2) for x in read.relations) == sorted(expected)


def standoff(folder):
    assert all(re.fullmatch(r"\w[\w-]{,120}\.(txt|ann|conf)", x.name) for x in folder.iterdir())
    return [
        brat.loads(path.read_text("utf-8-sig"), path.with_suffix(".ann").read_text("utf-8"))
        for path in folder.glob("*.txt")
    ]


@every_collection
def test_brat_has_two_files_for_each_document(collection):
    texts, names, relations = Counter(), Counter(), Counter()
    for read in read_back(standoff, collection, "brat")[0]:
        texts[plain(read.text)] += 1
        spans = {x.id: x.total_span for x in read.entities}
        assert all(read.text[slice(*spans[x.id])] == x.text for x in read.entities)
        names.update(spans.values())
        for x in read.relations:
            flags = {attribute.type for attribute in read.attributes if attribute.refid == x.id}
            a, b = (spans[x.arguments[role]][0] for role in ("Arg1", "Arg2"))
            relations[a, b, x.type, "Negation" in flags, "Speculation" in flags] += 1
    assert texts == Counter(plain(document.text) for document in collection)
    assert names == Counter((x.start, x.end) for document in collection for x in document.mentions)
    assert relations == Counter(
        (a.start, b.start, x.type, x.negated, x.speculative)
        for _, a, b, x in statements(collection)
    )


PART = r'"(?:\\"|[^"])*?(?<!\\)"|[^|():"]+'
FIELD = re.compile(rf"({PART}):({PART})(?:\(({PART})\))?(?:\||\Z)")


def fields(cell):
    """By the syntax that the MITAB standard gives."""
    found = list(FIELD.finditer(cell))
    assert cell == ("".join(x[0] for x in found) or "-")
    return [
        tuple(x[1:-1].replace('\\"', '"') if x[0] == '"' else x for x in field.groups() if x)
        for field in found
    ]


@every_collection
def test_mitab_has_46_columns_and_counts_what_it_cannot_hold(collection):
    lines, left_out = read_back(lambda x: x.read_text("utf-8").splitlines(), collection, "mitab")
    header, *rows = (line.split("\t") for line in lines)
    held = [x for x in statements(collection) if x[1].id and x[2].id and not x[3].speculative]
    assert left_out == len(statements(collection)) - len(held)
    assert len(header) == 46 and header[0].startswith("#")
    for row, (document, a, b, found) in zip(rows, held, strict=True):
        assert len(row) == 46 and json.loads(row[35]) is found.negated
        cells = {number: fields(cell) for number, cell in enumerate(row, start=1) if number != 36}
        for column, x in enumerate((a, b), start=1):
            assert cells[column][0][1] == (x.uniprot or x.id.partition(":")[2])
            assert cells[column + 4][0] == ("psi-mi", x.symbol, "display_short")
        paper = document.paper
        assert [x[1] for x in cells[9]] == [x for x in (paper.pmid, paper.doi) if x][:1]
        assert plain(cells[28][0][1]) == re.sub(r'\\(?="|\Z)', r"\\ ", plain(document.text))
        assert (("caution", "retracted publication") in cells[28]) == paper.retracted


@pytest.mark.parametrize("name", FORMATS)
class TestEveryFormat:
    def test_an_interrupted_run_leaves_nothing(self, tmp_path, name):
        with pytest.raises(KeyboardInterrupt):
            write(interrupted(), tmp_path / "out", name)
        assert not list(tmp_path.iterdir())

    def test_missing_folder(self, tmp_path, name):
        with pytest.raises(PpimineError, match="cannot write"):
            write([], tmp_path / "nowhere/out", name)

    def test_memory_is_flat(self, tmp_path, monkeypatch, name):
        monkeypatch.setattr(arrow, "BATCH_ROWS", 50)
        monkeypatch.setattr("ppimine.writers.tables.delimited.BATCH_ROWS", 50)
        monkeypatch.setattr(xlsx, "MEASURED_ROWS", 50)
        peaks = []
        for count in (1, 100, 600):  # the first loads the modules
            tracemalloc.start()
            write(map(example, range(count)), tmp_path / str(count), name)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        assert peaks[2] < peaks[1] + 150_000


def interrupted():
    yield example()
    raise KeyboardInterrupt


class Pipe(io.RawIOBase):
    def __init__(self, room=10**6):
        self.content, self.room = b"", room

    def writable(self):
        return True

    def write(self, data):
        if len(self.content) + len(data) > self.room:
            raise OSError(28, "No space left on device")
        self.content += data
        return len(data)


@pytest.mark.parametrize("name", FILES)
class TestEveryFile:
    def test_unfinished_output_leaves_the_old_file(self, tmp_path, name):
        (path := tmp_path / "out").write_text("old")
        with pytest.raises(KeyboardInterrupt):
            write(interrupted(), path, name)
        assert path.read_text() == "old"

    def test_replacing_keeps_the_link_and_the_permissions(self, tmp_path, name):
        (real := tmp_path / "real").touch(0o600)
        (link := tmp_path / "out").symlink_to(real)
        write([example()], link, name)
        assert link.is_symlink() and real.read_bytes()
        assert real.stat().st_mode & 0o777 == 0o600

    def test_a_pipe_gets_what_a_file_does(self, tmp_path, name):
        write([example()], path := tmp_path / f"out{FORMATS[name]}")
        write_stream([example()], pipe := Pipe(), name)
        assert not pipe.closed
        if name == "xlsx":  # an archive in a pipe has its sizes after its parts
            assert workbook(io.BytesIO(pipe.content)) == workbook(path) != []
        else:
            assert pipe.content == path.read_bytes()

    @pytest.mark.filterwarnings("error")
    def test_a_full_disk_is_an_os_error(self, name):
        with pytest.raises(OSError, match="No space left"):
            write_stream(map(example, range(50)), Pipe(room=1500), name)
