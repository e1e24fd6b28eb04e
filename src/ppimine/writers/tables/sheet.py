"""The rows of one worksheet as SpreadsheetML. Text cells are inline strings, never formulas."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase
from typing import IO, Any

from ppimine.writers.printable import printable

MAX_ROWS = 1_048_576
MAX_LINKS = 65_530
MAX_CELL = 32_767  # UTF-16 code units
MAX_BYTES = 2_000_000_000  # a larger sheet would need ZIP64, which not all spreadsheets read

OFFICE = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{OFFICE}/spreadsheetml/2006/main"'
RELATIONS = f"{OFFICE}/officeDocument/2006/relationships"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

_TEXT, _BOLD, _LINK = 1, 2, 3  # the workbook's styles; the first keeps an edited cell text
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    "</sheetView></sheetViews>"
)
_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_PMID = re.compile(r"[0-9]{1,9}")
_INSIDE_AN_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")


class Sheet:
    def __init__(self, names: Sequence[str], widths: Sequence[int]) -> None:
        self._names, self._widths = names, widths
        self._rows = 1
        self.links: dict[str, str] = {}  # the PMID of each linked cell
        self.unlinked = self.cut = 0

    @property
    def area(self) -> str:
        return f"$A$1:${_LETTERS[len(self._names) - 1]}${self._rows}"

    def write(self, rows: Iterator[Sequence[Any]], file: IO[bytes]) -> None:
        """Takes no more of the rows than a sheet holds."""
        widths = "".join(
            f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
            for number, width in enumerate(self._widths, start=1)
        )
        header = "".join(self._text(f"{_LETTERS[n]}1", x, _BOLD) for n, x in enumerate(self._names))
        size = file.write(
            f'{DECLARATION}<worksheet {MAIN} xmlns:r="{RELATIONS}">{_FROZEN_HEADER}'
            f'<cols>{widths}</cols><sheetData><row r="1">{header}</row>'.encode()
        )
        for row in rows:
            self._rows += 1
            size += file.write(f'<row r="{self._rows}">{"".join(self._cells(row))}</row>'.encode())
            if self._rows == MAX_ROWS or size > MAX_BYTES:
                break
        area = self.area.replace("$", "")
        links = "".join(
            f'<hyperlink ref="{at}" r:id="rId{n}"/>' for n, at in enumerate(self.links, 1)
        )
        file.write(
            f'</sheetData><autoFilter ref="{area}"/>{links and f"<hyperlinks>{links}</hyperlinks>"}'
            f'<ignoredErrors><ignoredError sqref="{area}" numberStoredAsText="1"/></ignoredErrors>'
            "</worksheet>".encode()
        )

    def _cells(self, row: Sequence[Any]) -> Iterator[str]:
        number = str(self._rows)
        for letter, name, value in zip(_LETTERS, self._names, row, strict=False):
            at = letter + number
            if isinstance(value, str):
                yield self._text(at, value, self._link(at, value) if name == "pmid" else _TEXT)
            elif isinstance(value, bool):
                yield f'<c r="{at}" t="b"><v>{value:d}</v></c>'
            elif value is not None:
                yield f'<c r="{at}"><v>{value}</v></c>'

    def _link(self, at: str, pmid: str) -> int:
        if not _PMID.fullmatch(pmid):
            return _TEXT
        if len(self.links) == MAX_LINKS:
            self.unlinked += 1
            return _TEXT
        self.links[at] = pmid
        return _LINK

    def _text(self, at: str, text: str, style: int) -> str:
        text = printable(text)
        if len(text) > MAX_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * MAX_CELL:
            text = units[: 2 * (MAX_CELL - 1)].decode("utf-16-le", "ignore") + "…"
            self.cut += 1
        content = f'<t xml:space="preserve">{html.escape(text, quote=False)}</t>'
        if "_x" in text:
            # Excel reads "_x000D_" as a line break, and not all readers undo its way to escape
            # that. Parted into two runs, it is text to all of them.
            runs = _INSIDE_AN_ESCAPE.sub('</t></r><r><t xml:space="preserve">', content)
            content = f"<r>{runs}</r>"
        return f'<c r="{at}" s="{style}" t="inlineStr"><is>{content}</is></c>'
