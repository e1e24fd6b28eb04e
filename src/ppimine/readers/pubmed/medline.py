"""The tagged format that PubMed calls "PubMed", once MEDLINE, and saves as .nbib or .txt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.metadata import paper_of
from ppimine.readers.pubmed.record import RETRACTED, document_of, iso_date, parts_of, title_among
from ppimine.readers.source import Source

Fields = defaultdict[str, list[list[str]]]  # for each tag, the lines of each of its values

_TAG = re.compile(r"\ufeff?([A-Z][A-Z0-9 \xa0]{3})[-–](?:\s|$)")  # also joined or pasted


def read(source: Source) -> Iterator[Document]:
    fields = None
    for number, fields in _records(source.lines()):
        yield _document(fields, f"{source.name}:{number}")
    if fields is None:
        raise PpimineError("no record in PubMed's format, which starts with 'PMID- '")


def _records(lines: Iterable[str]) -> Iterator[tuple[int, Fields]]:
    """A blank line alone ends no record, since abstracts have them too."""
    fields: Fields = defaultdict(list)
    value: list[str] = []
    start, opening, previous = 0, "", ""
    for number, line in enumerate(lines, start=1):
        if found := _TAG.match(line):
            tag = found[1].rstrip()
            opens = previous.isspace() and tag in (opening, "PMID")
            if fields and (opens or (tag == "PMID" and tag in fields)):
                yield start, fields
                fields = defaultdict(list)
            if not fields:
                start, opening = number, tag
            value = [line[found.end() :]]
            fields[tag].append(value)
        else:
            value.append(line)
        previous = line
    if fields:
        yield start, fields


def _document(fields: Fields, place: str) -> Document:
    def values(*tags: str) -> list[str]:
        return [" ".join("".join(lines).split()) for tag in tags for lines in fields[tag]]

    def first(tag: str) -> str:
        return next(iter(values(tag)), "")

    paper = paper_of(
        title_among(values("TI", "TT", "BTI")),
        first("PMID"),
        next((value for value in values("LID", "AID") if value.endswith("[doi]")), None),
        first("DP"),
        [*values("PT"), RETRACTED] if fields["RIN"] else values("PT"),
        revised=iso_date(first("LR") or first("DRDT")),
    )
    others = zip(values("OAB"), chain(values("OABL"), repeat("eng")), strict=False)
    abstracts = values("AB") or [text for text, language in others if language == "eng"]
    return document_of(paper, (part for text in abstracts for part in parts_of(text)), place)
