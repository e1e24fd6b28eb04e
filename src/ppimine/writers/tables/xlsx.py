"""An Excel workbook with filters, a frozen header, and links to PubMed in a `pmid` column."""

import re
import shutil
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from ppimine.display.markup import SITES
from ppimine.writers.omitted import Omitted
from ppimine.writers.printable import printable
from ppimine.writers.tables.table import Table

MAX_ROWS = 1_048_575  # under the header of one sheet
MAX_LINKS = 65_530
MAX_CELL = 32_767  # UTF-16 code units
MEASURED_ROWS, MAX_WIDTH = 200, 80

_PMID = re.compile(r"[0-9]{1,9}")
_INSIDE_AN_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(table: Table, file: BinaryIO) -> list[Omitted]:
    """Rows past the end of a sheet go on in the next one."""
    rows = iter(table.rows)
    first = list(islice(rows, MEASURED_ROWS))
    rows = chain(first, rows)
    with TemporaryDirectory(prefix="ppimine-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "table.xlsx")
        book = _Book(path, list(table.columns), first)
        book.add_sheet(islice(rows, MAX_ROWS))
        for row in rows:
            book.add_sheet(chain([row], islice(rows, MAX_ROWS - 1)))
        book.close()
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, file)
    links = Omitted(book.links - MAX_LINKS, "PubMed link", f"Excel holds {MAX_LINKS:,} links")
    ends = Omitted(book.cut, "cell ending", f"Excel holds {MAX_CELL:,} characters a cell")
    return [lost for lost in (links, ends) if lost.number > 0]


class _Book:
    def __init__(self, path: Path, names: list[str], sample: list[Sequence[Any]]) -> None:
        options = {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
        self._book = Workbook(path, options)
        self._bold = self._book.add_format({"bold": True})
        self._plain = self._book.add_format()
        self._names = names
        self._widths = [
            min(max(len(str(value or "")) for value in column) + 4, MAX_WIDTH)
            for column in zip(names, *sample, strict=True)
        ]
        self.links = self.cut = 0

    def add_sheet(self, rows: Iterable[Sequence[Any]]) -> None:
        sheet, number = self._book.add_worksheet(), 0
        for column, (name, width) in enumerate(zip(self._names, self._widths, strict=True)):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, name, self._bold)
        for number, row in enumerate(rows, start=1):
            for column, value in enumerate(row):
                if isinstance(value, str):
                    self._write_text(sheet, number, column, printable(value))
                elif isinstance(value, bool):
                    sheet.write_boolean(number, column, value)
                elif value is not None:
                    sheet.write_number(number, column, value)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, len(self._names) - 1)

    def close(self) -> None:
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps

    def _write_text(self, sheet: Worksheet, row: int, column: int, text: str) -> None:
        if self._names[column] == "pmid" and _PMID.fullmatch(text):
            self.links += 1
            if self.links <= MAX_LINKS:
                sheet.write_url(row, column, f"{SITES['PubMed']}{text}/", None, text)
                return
        if len(text) > MAX_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * MAX_CELL:
            text = units[: 2 * (MAX_CELL - 1)].decode("utf-16-le", "ignore") + "…"
            self.cut += 1
        if "_x" in text and len(runs := _INSIDE_AN_ESCAPE.split(text)) > 1:
            # Excel reads "_x000D_" as a line break, and not all readers undo its way to escape it.
            sheet.write_rich_string(row, column, *(x for run in runs for x in (self._plain, run)))
        else:
            sheet.write_string(row, column, text)
