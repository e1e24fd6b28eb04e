"""Tab-separated values: one row for each interaction."""

import csv
from collections.abc import Iterable
from typing import TextIO

from ppimine.document import Document
from ppimine.writers.printable import printable

COLUMNS = (
    *("document", "a", "b", "type", "directed", "score", "negated", "speculative", "sentence"),
    *("a_start", "a_end", "b_start", "b_end"),
    *("a_id", "a_symbol", "a_uniprot", "a_taxon", "b_id", "b_symbol", "b_uniprot", "b_taxon"),
)
EVIDENCE_MARGIN = 500  # characters kept to either side of the pair, should a sentence be longer


def write(documents: Iterable[Document], file: TextIO) -> None:
    table = csv.writer(file, delimiter="\t", lineterminator="\n")
    table.writerow(COLUMNS)
    for document in documents:
        for found in document.interactions:
            a, b = document.mentions[found.a], document.mentions[found.b]
            start = max(found.sentence[0], min(a.start, b.start) - EVIDENCE_MARGIN)
            end = min(found.sentence[1], max(a.end, b.end) + EVIDENCE_MARGIN)
            before, after = "…" * (start > found.sentence[0]), "…" * (end < found.sentence[1])
            table.writerow(
                (
                    *(cell(document.id), cell(a.text), cell(b.text), found.type),
                    *(_flag(found.directed), found.score),
                    *(_flag(found.negated), _flag(found.speculative)),
                    cell(before + document.text[start:end] + after),
                    *(a.start, a.end, b.start, b.end),
                    *(
                        cell(str(x or ""))
                        for m in (a, b)
                        for x in (m.id, m.symbol, m.uniprot, m.taxon)
                    ),
                )
            )


def cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    text = printable(text).strip()
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _flag(value: bool) -> str:
    return "true" if value else "false"
