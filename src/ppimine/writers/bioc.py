"""A document in BioC's data model, with the names that PubTator3 and PMC give their infons."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ppimine.document import Document, Interaction, Mention
from ppimine.writers.annotations import identifier, kind
from ppimine.writers.tables.delimited import flag

Record = dict[str, Any]

SOURCE = "ppimine"

_SECTIONS = {  # the infons `type` and `section_type`
    "title": ("title", "TITLE"),
    "abstract": ("abstract", "ABSTRACT"),
    "introduction": ("paragraph", "INTRO"),
    "methods": ("paragraph", "METHODS"),
    "results": ("paragraph", "RESULTS"),
    "discussion": ("paragraph", "DISCUSS"),
    "caption": ("fig_caption", "FIG"),
    "table": ("table", "TABLE"),
}


def record(document: Document) -> Record:
    paper, passages = document.paper, list(_passages(document))
    passages[0]["infons"] |= _infons(
        {"article-id_pmid": paper.pmid, "article-id_doi": paper.doi, "year": paper.year}
    )
    about = {"title": paper.title, "review": flag(paper.review), "retracted": flag(paper.retracted)}
    return {
        "id": document.id,
        "infons": _infons(about),
        "passages": passages,
        "relations": [_relation(*each) for each in enumerate(document.interactions)],
    }


def _passages(document: Document) -> Iterator[Record]:
    """They hold all of the text but the space between them, and each mention whole."""
    inside = {at for x in document.mentions for at in range(x.start + 1, x.end)}
    starts = sorted({0, *(part.start for part in document.passages)} - inside)
    held: list[list[tuple[int, Mention]]] = [[] for _ in starts]
    for number, mention in enumerate(document.mentions):
        held[bisect_right(starts, mention.start) - 1].append((number, mention))
    for start, end, mentions in zip(starts, [*starts[1:], None], held, strict=True):
        if end is not None:
            written = start + len(document.text[start:end].rstrip())
            end = max([written, *(mention.end for _, mention in mentions)])
        passage_type, section = _SECTIONS.get(document.section_at(start), ("paragraph", None))
        yield {
            "infons": _infons({"type": passage_type, "section_type": section}),
            "offset": start,
            "text": document.text[start:end],
            "sentences": [],
            "annotations": [_annotation(*each) for each in mentions],
            "relations": [],
        }


def _annotation(number: int, mention: Mention) -> Record:
    link = {"symbol": mention.symbol, "uniprot": mention.uniprot, "taxon": mention.taxon}
    return {
        "id": str(number),
        "infons": {"type": kind(mention), "identifier": identifier(mention), **_infons(link)},
        "text": mention.text,
        "locations": [{"offset": mention.start, "length": mention.end - mention.start}],
    }


def _relation(number: int, found: Interaction) -> Record:
    return {
        "id": f"R{number + 1}",
        "infons": {
            "type": found.type,
            "score": str(found.score),
            "directed": flag(found.directed),
            "negated": flag(found.negated),
            "speculative": flag(found.speculative),
        },
        "nodes": [{"refid": str(found.a), "role": "a"}, {"refid": str(found.b), "role": "b"}],
    }


def _infons(values: dict[str, Any]) -> dict[str, str]:
    return {key: str(value) for key, value in values.items() if value}
