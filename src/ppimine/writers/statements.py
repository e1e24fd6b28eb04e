"""The table with one row for each statement."""

from collections.abc import Iterable, Iterator
from typing import Any

from ppimine.document import Document, Interaction, Span
from ppimine.writers.tables import Table

COLUMNS: dict[str, type] = {
    **{"document": str, "a": str, "b": str, "type": str, "directed": bool, "score": float},
    **{"negated": bool, "speculative": bool, "sentence": str},
    **{"a_start": int, "a_end": int, "b_start": int, "b_end": int},
    **{"a_id": str, "a_symbol": str, "a_uniprot": str, "a_taxon": int},
    **{"b_id": str, "b_symbol": str, "b_uniprot": str, "b_taxon": int},
    **{"pmid": str, "doi": str, "title": str, "year": int, "section": str},
    **{"review": bool, "retracted": bool},
}
EVIDENCE_MARGIN = 500  # characters kept to either side of the pair, should a sentence be longer


def statement_table(documents: Iterable[Document]) -> Table:
    return Table(COLUMNS, _rows(documents))


def evidence_span(document: Document, found: Interaction) -> Span:
    a, b = document.mentions[found.a], document.mentions[found.b]
    start = max(found.sentence[0], min(a.start, b.start) - EVIDENCE_MARGIN)
    end = min(found.sentence[1], max(a.end, b.end) + EVIDENCE_MARGIN)
    return start, end


def evidence(document: Document, found: Interaction) -> str:
    start, end = evidence_span(document, found)
    before, after = "…" * (start > found.sentence[0]), "…" * (end < found.sentence[1])
    return before + document.text[start:end] + after


def _rows(documents: Iterable[Document]) -> Iterator[tuple[Any, ...]]:
    for document in documents:
        paper = document.paper
        for found in document.interactions:
            a, b = document.mentions[found.a], document.mentions[found.b]
            yield (
                *(document.id, a.text, b.text, found.type, found.directed, found.score),
                *(found.negated, found.speculative, evidence(document, found)),
                *(a.start, a.end, b.start, b.end),
                *(a.id, a.symbol, a.uniprot, a.taxon),
                *(b.id, b.symbol, b.uniprot, b.taxon),
                *(paper.pmid, paper.doi, paper.title, paper.year, document.section_at(a.start)),
                *(paper.review, paper.retracted),
            )
