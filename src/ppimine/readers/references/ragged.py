"""Rows whose cells do not line up with the header."""

from collections.abc import Iterable, Iterator

from ppimine.readers.faults import Faults
from ppimine.readers.references.headers import Header, main_text
from ppimine.readers.references.rows import Row


def realigned(rows: Iterable[Row], header: Header) -> Iterator[Row]:
    """Scopus gives rows more or fewer cells of funding text than its header has. Each row's
    EID shows by how much the columns after those are shifted.
    """
    names = header.row.cells
    if "EID" not in names or "Funding Text 1" not in names:
        yield from rows
        return
    funding, eid = names.index("Funding Text 1"), names.index("EID")
    for row in rows:
        places = (at for at, cell in enumerate(row.cells) if cell.startswith("2-s2.0-"))
        shift = max(places, default=eid) - eid
        row.cells[funding : funding + max(shift, 0)] = [""] * -shift
        yield row


def checked(rows: Iterable[Row], header: Header, delimiter: str, faults: Faults) -> Iterator[Row]:
    """Cells past the header's last come from a delimiter inside a cell without quotes."""
    width, columns = len(header.row.cells), header.columns
    has_both = {"title", "abstract"} <= columns.keys()
    only_text_is_last = columns[main_text(columns)] == width - 1 and not has_both
    for row in rows:
        if row.misquoted:
            faults.add(row.number, 'a quote (") is not closed, or one inside a cell not doubled')
        if not header.down and any(map(str.strip, row.cells[width:])):
            if only_text_is_last:
                row.cells[width - 1 :] = [delimiter.join(row.cells[width - 1 :])]
            else:
                cause = f"{len(row.cells)} cells under a header of {width}"
                faults.add(row.number, f"{cause}; put quotes around cells with {delimiter[0]!r}")
                if "pmid" in columns:
                    row.cells[columns["pmid"]] = ""  # it may be another column's number
        yield row
