"""TSV and CSV, with one line for each row."""

import codecs
import csv
from collections.abc import Callable
from typing import Any, BinaryIO

from ppimine.writers.printable import printable
from ppimine.writers.tables.table import Table


def write_tsv(table: Table, file: BinaryIO) -> None:
    _write(table, codecs.getwriter("utf-8")(file), delimiter="\t", lineterminator="\n")


def write_csv(table: Table, file: BinaryIO) -> None:
    """Without the byte order mark, Excel would garble Greek letters."""
    _write(table, codecs.getwriter("utf-8-sig")(file))


def cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    text = printable(text).strip()
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def flag(value: bool) -> str:
    return "true" if value else "false"


def _write(table: Table, file: codecs.StreamWriter, **dialect: Any) -> None:
    special: dict[type, Callable[[Any], str]] = {str: cell, bool: flag}
    spellings = [special.get(kind, str) for kind in table.columns.values()]
    lines = csv.writer(file, **dialect)
    lines.writerow(table.columns)
    for row in table.rows:
        cells = zip(spellings, row, strict=True)
        lines.writerow(["" if value is None else spell(value) for spell, value in cells])
