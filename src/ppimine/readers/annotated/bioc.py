"""BioC's data model, in the shape that its JSON has."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ppimine.document import Paper
from ppimine.errors import PpimineError
from ppimine.readers.annotated.bioc_annotations import annotated
from ppimine.readers.annotated.passages import Part, joined, pmid_in, title_of
from ppimine.readers.annotated.records import Record
from ppimine.readers.faults import Faults
from ppimine.readers.metadata import name_of, paper_of
from ppimine.readers.source import Source
from ppimine.readers.values import is_true, string

Node = dict[str, Any]  # a document, passage or sentence

_SOURCE = re.compile(r'(?:<source>|"source"\s*:\s*")([^<"]*)')
_PUBMED = ("pubmed", "medline")


def records_of(source: Source, documents: Iterable[Node]) -> Iterator[Record]:
    """A bad document does not cost the others: the error that names it comes at the end."""
    faults, origin = Faults("document"), origin_of(source)
    for number, node in enumerate(documents, start=1):
        try:
            yield record_of(node, source, origin, number)
        except PpimineError as error:
            faults.add(number, error)
    faults.check()


def origin_of(source: Source) -> str:
    """The `source` that the collection names."""
    return found[1].strip().lower() if (found := _SOURCE.search(source.head)) else ""


def record_of(node: Node, source: Source, origin: str, number: int) -> Record:
    try:
        passages = [(passage, _pieces(passage)) for passage in node["passages"] or ()]
        parts = [_part(passage, pieces) for passage, pieces in passages]
        paper = _paper(node, parts, origin)
    except (KeyError, TypeError, AttributeError) as error:
        raise PpimineError("no BioC document, which has a list of passages with text") from error
    name = string(node.get("id")).strip() or name_of(paper, f"{source.name}:{number}")
    document, starts = joined(name, parts, paper)
    if not source.reading.given_mentions:
        return Record(document)
    return annotated(document, node, [pieces for _, pieces in passages], starts)


def _pieces(passage: Node) -> list[tuple[Node, str]]:
    """The passage with its text or, if it has none, its sentences, each with a space after it."""
    own = passage.get("text") or ""
    if own.strip() or not passage.get("sentences"):
        return [(passage, own)]
    texts = [(sentence, sentence.get("text") or "") for sentence in passage["sentences"]]
    return [(x, text if text[-1:].isspace() else text + " ") for x, text in texts[:-1]] + texts[-1:]


def _part(passage: Node, pieces: list[tuple[Node, str]]) -> Part:
    infons = passage.get("infons") or {}
    section = infons.get("section_type") or infons.get("section")
    return Part("".join(text for _, text in pieces), string(infons.get("type")), string(section))


def _paper(node: Node, parts: list[Part], origin: str) -> Paper:
    """PMC has the paper's details in the first passage. Later ones may have a reference's."""
    layers = (*(x.get("infons") or {} for x in (*(node["passages"] or ())[:1], node)), node)
    told = {k.lower(): text for layer in layers for k, v in layer.items() if (text := string(v))}
    name = told.get("id", "").strip()
    pmid = told.get("article-id_pmid") or told.get("pmid")
    if not pmid and name != told.get("article-id_pmc", "").removeprefix("PMC"):
        vouched = origin in _PUBMED and len(name) > 4
        pmid = name if vouched else pmid_in(name, parts if origin in ("", "pubtator") else ())
    return paper_of(
        told.get("title") or title_of(parts),
        pmid,
        told.get("article-id_doi") or told.get("doi") or told.get("journal"),
        told.get("year") or told.get("date"),
        [kind for kind in ("review", "retracted") if is_true(told.get(kind))],
    )
