"""Excel workbooks (.xlsx, .xls). Each sheet with a text column is a table."""

import io
from collections.abc import Iterator
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.references.headers import HEAD_ROWS, find_header, likely_names
from ppimine.readers.references.ragged import realigned
from ppimine.readers.references.records import Fault, reported
from ppimine.readers.references.rows import Row
from ppimine.readers.references.table import documents_of, no_text_column
from ppimine.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    return reported(_documents(source), "row")


def _documents(source: Source) -> Iterator[Document | Fault]:
    chosen, has_table = source.reading.text_column, False
    names: list[str] = []
    for sheet in _sheets(source):
        rows = _rows(sheet)
        head = list(islice(rows, HEAD_ROWS))
        if header := find_header(head, chosen):
            has_table = True
            table = realigned(chain(head[head.index(header.row) :], rows), header)
            yield from documents_of(table, header, source, sheet.name)
        elif head:
            names += likely_names(head) or head[0].filled
    if names and not has_table:
        raise no_text_column(names, chosen)


def _sheets(source: Source) -> Iterator[CalamineSheet]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.whole))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                yield book.get_sheet_by_name(sheet.name, load_merged_cells=False)
    except CalamineError as error:
        cause = " ".join(str(error).split())
        raise PpimineError(f"not a readable Excel workbook ({cause})") from error


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        if any(cells) and (row := Row(number, list(map(_text, cells)))).filled:
            yield row


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
