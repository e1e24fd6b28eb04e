"""Excel workbooks (.xlsx, .xls). Each sheet with a text column is a table."""

import io
import re
from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.fulltext import unzipped
from ppimine.readers.references.headers import HEAD_ROWS, columns_of, find_header, likely_names
from ppimine.readers.references.ragged import realigned
from ppimine.readers.references.rows import Row
from ppimine.readers.references.table import documents_of, no_text_column
from ppimine.readers.signatures import is_zip
from ppimine.readers.source import Source

MAX_SPREAD = 5_000_000

_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*+>\s*<(?:v|is|f)\b')  # not an empty one


def read(source: Source) -> Iterator[Document]:
    chosen, has_table, unread = source.reading.text_column, False, ""
    names: list[str] = []
    for sheet in sheets(source):
        rows = sheet_rows(sheet)
        head = list(islice(rows, HEAD_ROWS))
        if header := find_header(head, chosen):
            has_table = True
            table = realigned(chain(head[head.index(header.row) :], rows), header)
            yield from documents_of(table, header, source, sheet.name)
        elif head:
            names += (own := likely_names(head) or head[0].filled)
            if not chosen and _has_papers(own, head):
                unread = unread or f"sheet {sheet.name!r}: {no_text_column(own, chosen)}"
    if names and not has_table:
        raise no_text_column(names, chosen)
    if unread:
        raise PpimineError(unread)


def _has_papers(names: list[str], rows: list[Row]) -> bool:
    """Unlike a sheet of notes or numbers, it has sentences beside PMIDs or DOIs."""
    has_prose = any(cell.count(" ") > 7 for row in rows for cell in row.cells)
    return has_prose and not {"pmid", "doi"}.isdisjoint(columns_of(names, None))


def _check_spread(source: Source) -> None:
    """Calamine takes 32 bytes for each place up to the last row and column, even an empty one."""
    members = source.zip.namelist() if is_zip(source) else []
    for xml in (unzipped(source, name).read() for name in members if "worksheets/" in name):
        columns, height = set(), b"0"
        for cell in _CELL.finditer(xml):
            columns.add(cell[1])
            height = cell[2]
        numbers = (reduce(lambda n, letter: 26 * n + letter - 64, x, 0) for x in columns)
        if max(numbers, default=0) * int(height) > max(MAX_SPREAD, len(xml)):
            cause = f"a sheet spans over {MAX_SPREAD:,} cells, most of them empty"
            raise PpimineError(f"{cause}; delete what stands far from the table")


def sheets(source: Source) -> Iterator[CalamineSheet]:
    _check_spread(source)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.whole))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                yield book.get_sheet_by_name(sheet.name, load_merged_cells=False)
    except CalamineError as error:
        cause = " ".join(str(error).split())
        raise PpimineError(f"not a readable Excel workbook ({cause})") from error


def sheet_rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        if any(cells) and (row := Row(number, list(map(_text, cells)))).filled:
            yield row


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
