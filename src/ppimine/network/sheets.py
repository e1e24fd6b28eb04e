"""The cells of a user's table of names, however it was saved."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from ppimine.errors import PpimineError, naming
from ppimine.readers import references
from ppimine.readers.references.rows import Row, rows_of
from ppimine.readers.signatures import is_zip
from ppimine.readers.source import Source, opened

NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?|NA|NaN|-?Inf")

_ONE = "it holds {} {}; save the one that you mean as a file of its own"


@contextmanager
def cells_in(path: Path) -> Iterator[Iterator[list[str]]]:
    """The rows that are not blank. An error within the block gets the file's name."""
    with naming(path), opened(path) as source:
        yield ([cell.strip() for cell in row.cells] for row in _rows(source))


def columns(rows: Sequence[list[str]]) -> list[tuple[str, ...]]:
    return list(zip_longest(*rows, fillvalue=""))


def is_numeric(column: Sequence[str]) -> bool:
    """A heading and a title may stand above the numbers."""
    filled = list(filter(None, column))
    return bool(filled) and all(map(NUMBER.fullmatch, filled[len(filled) // 2 :]))


def counts_rows(column: Sequence[str]) -> bool:
    """As R and pandas number them."""
    return [cell for cell in column if cell.isdigit()][:2] in (["0"], ["0", "1"], ["1", "2"])


def _rows(source: Source) -> Iterator[Row]:
    if any(x.signature(source) for x in references.FORMATS if x.module.endswith("workbook")):
        from ppimine.readers.references.workbook import sheet_rows, sheets

        filled = [rows for sheet in sheets(source) if (rows := list(sheet_rows(sheet)))]
        if len(filled) != 1:
            raise PpimineError(_ONE.format(len(filled), "sheets that are not empty"))
        return iter(filled[0])
    if is_zip(source):  # as BioGRID's files come
        if len(members := source.zip.namelist()) != 1:
            raise PpimineError(_ONE.format(len(members), "files"))
        source = Source(source.zip.open(members[0]), members[0])
    if "\0" in source.head:
        raise PpimineError("not a text file; save it as text, CSV or an Excel workbook")
    lines = [line for line in source.head.splitlines() if not line.startswith("#")]
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    return rows_of(source.lines(), delimiter)
