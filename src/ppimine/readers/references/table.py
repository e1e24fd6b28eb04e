"""Tables with a record in each row: CSV and TSV, and the sheets of a workbook."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.faults import Faults
from ppimine.readers.references.cleaning import clean_paragraphs
from ppimine.readers.references.headers import (
    HEAD_ROWS,
    Header,
    columns_of,
    find_layout,
    likely_names,
    main_text,
)
from ppimine.readers.references.ragged import checked, realigned
from ppimine.readers.references.records import Record, document_of
from ppimine.readers.references.rows import DELIMITERS, Row, rows_of
from ppimine.readers.source import Source

_OWN_COLUMNS = {"a", "b", "directed", "a_taxon"}  # its sentences would replace their papers
_MISSING = ("NA", "N/A", "#N/A", "NaN", "nan", "None", "NULL", "null")  # from R, pandas and SQL
_LISTED, _SHOWN = 50, 40  # columns in a message, and characters of each


def read(source: Source) -> Iterator[Document]:
    lines, chosen = source.lines(), source.reading.text_column
    head = list(islice(lines, HEAD_ROWS))
    if not (layout := find_layout(head, chosen)):
        names = max((likely_names(list(rows_of(head, one))) for one in DELIMITERS), key=len)
        raise no_text_column(names or "".join(head).strip().splitlines()[:1], chosen)
    delimiter, header = layout
    first = header.row.number
    if not header.down and all(cell.startswith(" ") for cell in header.row.cells[1:] or [""]):
        delimiter += " "
    rows = (row for row in rows_of(chain(head, lines), delimiter) if row.number >= first)
    table = checked(realigned(rows, header), header, delimiter, faults := Faults("line"))
    yield from documents_of(table, header, source)
    faults.check()


def no_text_column(names: list[str], chosen: str | None) -> PpimineError:
    shown = ", ".join(repr(name.strip()[:_SHOWN]) for name in names[:_LISTED])
    missing = f"no column {chosen!r}" if chosen else "no text column (title, abstract, text, ...)"
    more = ", ..." if names[_LISTED:] else ""
    return PpimineError(f"{missing} among {shown}{more}; name one with --text-column")


def documents_of(
    rows: Iterable[Row], header: Header, source: Source, sheet: str = ""
) -> Iterator[Document]:
    """`rows` begin with the header's."""
    if _OWN_COLUMNS.issubset(header.row.cells) and not source.reading.text_column:
        raise PpimineError("a table of ppimine's results; to read it, give --text-column sentence")
    place = f"{source.name}:{sheet}:" if sheet else f"{source.name}:"
    fields: list[Row] = []
    for row in rows:
        if header.down:
            if row.cells[0] == "TITLE" and fields:
                yield _turned(fields, place, source.reading.text_column)
                fields = []
            fields.append(row)
        elif not _is_header(row, header):
            yield _document(row.cells, header.columns, f"{place}{row.number}")
    if fields:
        yield _turned(fields, place, source.reading.text_column)


def _is_header(row: Row, header: Header) -> bool:
    """Joined files have it again, perhaps behind a byte order mark."""
    pairs = zip_longest(row.cells, header.row.cells, fillvalue="")
    return all(cell.strip('\ufeff" ') == name.strip('" ') for cell, name in pairs)


def _turned(fields: list[Row], place: str, chosen: str | None) -> Document:
    columns = columns_of((row.cells[0] for row in fields), chosen)
    cells = [" ".join(row.cells[1:]) for row in fields]
    return _document(cells, columns, f"{place}{fields[0].number}")


def _document(cells: list[str], columns: dict[str, int], place: str) -> Document:
    values = {role: cells[at] if at < len(cells) else "" for role, at in columns.items()}
    values = {role: value for role, value in values.items() if value not in _MISSING}
    values["pmid"] = values.get("pmid", "").partition(" http")[0]  # Embase adds the link
    values.setdefault("date", values.get("source", "").partition("Date of Publication:")[2])
    document = document_of(Record(*(values.get(role, "") for role in Record._fields)), place)
    if (role := main_text(columns)) not in ("abstract", "title"):
        document = _with_text(document, values.get(role, ""), role, columns)
    return replace(document, id=name) if (name := values.get("id", "").strip()) else document


def _with_text(document: Document, cell: str, role: str, columns: dict[str, int]) -> Document:
    """A chosen column or a sentence stands alone. A text follows the parts that it lacks."""
    same = (name for name in ("title", "abstract") if columns.get(name) == columns[role])
    section, paragraphs = next(same, "body"), clean_paragraphs(cell)
    parts = [(section, paragraph) for paragraph in paragraphs]
    if role == "text":
        before = ((one.section, document.text[one.start : one.end]) for one in document.passages)
        start = " ".join(paragraphs)[: 2 * len(document.text)]
        parts[:0] = [(name, text) for name, text in before if text not in start]
    return Document.from_sections(document.id, parts, document.paper)
