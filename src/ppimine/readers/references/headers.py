"""Finding a table's header, and what its columns hold."""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from ppimine.readers.references.rows import DELIMITERS, Row, rows_of
from ppimine.readers.source import Source

HEAD_ROWS = 50  # the header is among these
_TITLE_CHARACTERS = 300  # more above a header, in a file not named as a table, is prose
_LONGEST_NAME = 60  # a longer one must be given as it is written

# In order of preference. Case, spaces and punctuation do not count.
_NAMES = {
    "title": "title articletitle documenttitle papertitle primarytitle itemtitle titles",
    "abstract": "abstract abstractnote abstracttext abstracts abstractenglish summary",
    "text": "text fulltext body content",
    "sentence": "sentence sentences sentencetext passage paragraph",
    "id": "id documentid docid document",
    "pmid": "pmid pubmedid medlinepmid pubmed",
    "doi": "doi",
    "date": "year publicationyear pubyear publicationdate dateofpublication date",
    "kinds": "documenttype publicationtype publicationtypes articletype",
    "notes": "extra",
    "links": "url link openurllink",
    "source": "source",
}
_TAGS = {"title": "ti", "abstract": "ab", "pmid": "pm", "doi": "di", "date": "py", "kinds": "dt"}
_PUNCTUATION = re.compile(r"[\W_]+")
_TEXTS = ("chosen", "sentence", "text", "abstract", "title")


class Header(NamedTuple):
    row: Row
    columns: dict[str, int]  # by what they hold; "chosen" is the one that the user named
    down: bool = False  # Embase's layout with a line for each field, its name in the first cell

    @property
    def rank(self) -> tuple[int, ...]:
        wide = len(self.row.filled) > 1
        return len(self.columns), wide, -self.row.number, len(self.row.cells)


def columns_of(names: Iterable[str], text_column: str | None) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        places.setdefault(_key(name), place)
    tagged = {"pt", "ti"} <= places.keys()  # Web of Science, where ID holds keywords
    wanted = {role: known.split() for role, known in (_TAGS if tagged else _NAMES).items()}
    if "abstract" in places and not tagged:  # a passage is then that of a cell line
        wanted["sentence"].remove("passage")
    if "title" in places and not tagged:
        wanted["abstract"].append("description")
    if text_column:
        wanted["chosen"] = [_key(text_column)]
    return {
        role: places[key] for role, keys in wanted.items() for key in keys[::-1] if key in places
    }


def main_text(columns: dict[str, int]) -> str:
    return next(role for role in _TEXTS if role in columns)


def _key(name: str) -> str:
    name = name.strip()
    return name if len(name) > _LONGEST_NAME else _PUNCTUATION.sub("", name.casefold()) or name


def find_header(rows: Sequence[Row], text_column: str | None) -> Header | None:
    """The row that names most of the known columns, one with text among them."""
    needed = {"chosen"} if text_column else set(_TEXTS)
    headers = []
    for place, row in enumerate(rows):
        columns = columns_of(row.cells, text_column)
        if needed & columns.keys() and (len(columns) > 1 or not _follows(row, rows[:place])):
            headers.append(Header(row, columns))
    best = max(headers, key=lambda header: header.rank, default=None)
    down = _downward(rows, text_column)
    if down and needed & down.columns.keys() and not (best and best.row.number < down.row.number):
        return down
    return best


def _downward(rows: Sequence[Row], text_column: str | None) -> Header | None:
    labelled = [row for row in rows if row.cells[0].isupper() and len(row.filled) > 1]
    columns = columns_of((row.cells[0] for row in labelled), text_column)
    first = next((row for row in labelled if row.cells[0] == "TITLE"), None)
    if first and len(columns) > len(columns_of(first.cells, None)):
        return Header(first, columns, down=True)
    return None


def _follows(row: Row, above: Sequence[Row]) -> bool:
    """Whether it is a row of a table that began above it, with a cell that says "abstract"."""
    width, filled = len(row.cells), max(2, len(row.filled))
    return any(len(other.cells) == width and len(other.filled) >= filled for other in above)


def find_layout(lines: Sequence[str], text_column: str | None) -> tuple[str, Header] | None:
    """The delimiter that gives the best header, and that header."""
    layouts = [
        (delimiter, header)
        for delimiter in DELIMITERS
        if (header := find_header(list(rows_of(lines, delimiter)), text_column))
    ]
    return max(layouts, key=lambda layout: layout[1].rank, default=None)


def likely_names(rows: Sequence[Row]) -> list[str]:
    """Where no name is known: the first row with several cells, as many as the next has."""
    for row, below in pairwise(rows):
        if len(row.filled) > 1 and len(row.cells) == len(below.cells):
            return row.filled
    return []


def is_table(source: Source) -> bool:
    """Whatever the file's name. To take prose for a table would lose its text, so this is wary."""
    lines = list(islice(io.StringIO(source.head, newline=None), HEAD_ROWS))
    chosen = source.reading.text_column
    if not (layout := find_layout(lines, chosen) or find_layout(lines, None)):
        return bool(chosen) and any(_is_grid(list(rows_of(lines, one))) for one in DELIMITERS)
    delimiter, (row, columns, down) = layout
    if down:
        return delimiter != "\t" or lines[row.number - 1].startswith('"')
    above = sum(len(line.strip(f"{delimiter} \n")) for line in lines[: row.number - 1])
    if "chosen" in columns:
        return above <= (_TITLE_CHARACTERS if len(row.cells) > 1 else 0)
    is_markdown = delimiter == "|" and not row.cells[0]
    if above > _TITLE_CHARACTERS or is_markdown or not _is_tight(row):
        return False
    rows = list(rows_of(lines[row.number - 1 :], delimiter))
    return len(columns) > 1 or ("title" not in columns and _is_grid(rows))


def _is_grid(rows: Sequence[Row]) -> bool:
    widths = {len(row.cells) for row in rows[: max(2, len(rows) - 1)]}  # the last may be cut
    return len(rows) > 1 and len(widths) == 1 and _is_tight(rows[0])


def _is_tight(row: Row) -> bool:
    """Prose has a space after its commas."""
    return len(row.cells) > 1 and not any(cell.startswith(" ") for cell in row.cells)
