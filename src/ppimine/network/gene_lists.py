"""A user's list of proteins: one a line, between commas or spaces, or a column of a table."""

import re
from itertools import dropwhile
from pathlib import Path

from ppimine.errors import PpimineError
from ppimine.network.lookup import gene_called
from ppimine.network.sheets import NUMBER, cells_in, columns, counts_rows, is_numeric

_HEADINGS = [  # the better first; R leaves the heading of its row names empty
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:gene|hgnc|official|approved)?[ _.]?symbols?",
        r"(?:external.)?(?:gene|protein)s?(?:[ _.]?(?:name|list)s?)?",
        r"(?:gene|entrez(?:.?gene)?|uniprot|protein)[ _.]?ids?|entrez|uniprot|accession",
        r"id|name|",
    )
]
_TITLE_ROWS = 5
_SYMBOL = re.compile(r"[A-Z]{3}|[A-Za-z]{2}\D?\d")
_MOST = 0.75  # of the words on a line that lists names


def read_gene_list(path: Path) -> list[str]:
    with cells_in(path) as cells:
        rows = [_parted(row) for row in cells if not row[0].startswith(("#", "```"))]
        if not (names := list(filter(None, _column(rows)))):
            raise PpimineError("the list has no names")
    return list(dict.fromkeys(names))


def _parted(row: list[str]) -> list[str]:
    """Spaces part "TP53 MDM2", but not "NF kappa B"."""
    words = [word.strip('"') for word in row[0].split()]
    if len(words) < 2 or any(row[1:]) or gene_called(row[0]):
        return row
    alone = [x for x in words if _SYMBOL.match(x) or NUMBER.fullmatch(x) or gene_called(x)]
    return words if len(alone) >= _MOST * len(words) else row


def _column(rows: list[list[str]]) -> list[str]:
    """The one under a heading. Numbers under one as vague as `id` may be any numbers."""
    for heading in _HEADINGS:
        for top, row in reversed(list(enumerate(rows[:_TITLE_ROWS]))):  # a title is no heading
            for at, cell in enumerate(row):
                if heading.fullmatch(cell) and (cell or not top + at):
                    body = rows[top + 1 :]
                    if {len(cells) for cells in body} == {len(row) + 1}:  # R's row names
                        at += is_numeric([cells[0] for cells in body])
                    column = [cells[at] for cells in body if at < len(cells)]
                    vague = heading is _HEADINGS[-1] and len(row) > 1 and is_numeric(column)
                    return _unheaded(rows) if vague else column
    return _unheaded(rows)


def _unheaded(rows: list[list[str]]) -> list[str]:
    """Beside numbers, the first column of names, else of IDs. Without numbers, every cell."""
    table = [column for column in columns(rows) if any(column)]
    numeric = list(filter(is_numeric, table))
    if len(rows) < 2 or len(table) < 2 or not numeric:
        return [cell for row in rows for cell in row]
    if all(cell.isdigit() for row in rows for cell in row if cell):
        raise PpimineError("several columns of numbers; put `gene id` above the one with the IDs")
    names = min(table, key=lambda column: (column in numeric, counts_rows(column)))
    body = dropwhile(lambda row: _is_heading(*row), zip(names, numeric[0], strict=True))
    return [name for name, _ in body]


def _is_heading(name: str, number: str) -> bool:
    return not (NUMBER.fullmatch(number) or gene_called(name))
