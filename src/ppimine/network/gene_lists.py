"""A user's list of proteins: one a line, with commas, or a column of a table."""

import re
from pathlib import Path

from ppimine.errors import PpimineError
from ppimine.readers.references.rows import DELIMITERS, rows_of
from ppimine.readers.source import Source, opened

_HEADINGS = (  # the better first; R leaves the heading of its row names empty
    re.compile(r"(?:gene|hgnc|official|approved)?[ _.]?symbols?", re.IGNORECASE),
    re.compile(r"(?:external.)?(?:gene|protein)s?(?:[ _.]?(?:name|list)s?)?", re.IGNORECASE),
    re.compile(r"(?:gene|entrez|uniprot|protein)?[ _.]?id|uniprot|accession|name|", re.IGNORECASE),
)
_MEASUREMENT = re.compile(r"-?\d*[.,]\d+(?:e-?\d+)?", re.IGNORECASE)
_TITLE_ROWS = 5


def read_gene_list(path: Path) -> list[str]:
    try:
        with opened(path) as source:
            names = [name for cell in _column(_rows(source)) if (name := cell.strip())]
    except PpimineError as error:
        raise PpimineError(f"{path}: {error}") from error
    if not names:
        raise PpimineError(f"{path}: the list has no names")
    return list(dict.fromkeys(names))


def _rows(source: Source) -> list[list[str]]:
    if "\0" in source.head:
        raise PpimineError("not a text file; save the list as text or CSV")
    delimiter = max(DELIMITERS[:3], key=source.head.count)
    rows = rows_of(source.lines(), delimiter)
    return [row.cells for row in rows if not row.cells[0].startswith("#")]


def _column(rows: list[list[str]]) -> list[str]:
    """The one under a heading; else the first of a table of measurements; else every cell."""
    for heading in _HEADINGS:
        for top, row in enumerate(rows[:_TITLE_ROWS]):
            for at, cell in enumerate(row):
                if heading.fullmatch(cell.strip()) and (cell or not top + at):
                    return [row[at] for row in rows[top + 1 :] if at < len(row)]
    if any(_MEASUREMENT.fullmatch(cell.strip()) for row in rows for cell in row):
        return [row[0] for row in rows]
    return [cell for row in rows for cell in row]
