"""The passages of a BioC or PubTator record as one document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ppimine.document import Document, Paper
from ppimine.readers.sections import is_back_code, is_back_matter, section_of

_BY_TYPE = {"t": "title", "front": "title", "a": "abstract"}
_HEADING = re.compile(r"title_1|(?:section[ _]?)?heading|section[ _]?title")
_NAMED_PMID = re.compile(r"PMID[-_: ]?(\d+)", re.IGNORECASE)
_LIKE_PMID = re.compile(r"[1-9]\d{6,7}")  # no one numbers their own documents up to a million


class Part(NamedTuple):
    text: str
    type: str
    section_type: str = ""  # as PMC has it


def joined(name: str, parts: Sequence[Part], paper: Paper) -> tuple[Document, list[int | None]]:
    """Also tells where each part's text starts in the document, or None if it is left out.
    The parts show whether the paper is a full text.
    """
    plain = len(parts) == 1 and not title_of(parts)  # such a text comes back unchanged
    texts = [part.text if plain else part.text.strip() for part in parts]
    sections = [section if x else None for x, section in zip(texts, _sections(parts), strict=True)]
    kept = [(section, text) for section, text in zip(sections, texts, strict=True) if section]
    names = {section for section, _ in kept}
    paper = replace(paper, full_text=len(names) > 1 and names != {"title", "abstract"})
    document = Document.from_sections(paper.pmid or name, kept, paper)
    passages = iter(document.passages)
    return document, [
        next(passages).start - part.text.index(text) if section else None
        for part, text, section in zip(parts, texts, sections, strict=True)
    ]


def title_of(parts: Sequence[Part]) -> str:
    return " ".join(parts[0].text.split()) if parts and _own_section(parts[0]) == "title" else ""


def pmid_in(name: str, parts: Sequence[Part] = ()) -> str | None:
    """A bare number passes for a PMID only if it is as long as one and names a PubMed record."""
    if found := _NAMED_PMID.fullmatch(name):
        return found[1]
    in_pubmed = parts and {_own_section(part) for part in parts} <= {"title", "abstract"}
    return name if in_pubmed and _LIKE_PMID.fullmatch(name) else None


def _sections(parts: Iterable[Part]) -> Iterator[str | None]:
    """None for back matter. A passage that does not name its section has its heading's."""
    current: str | None = "body"
    for number, part in enumerate(parts):
        if not part.section_type and _HEADING.fullmatch(part.type.lower()):
            current = None if is_back_matter(part.text) else section_of(part.text) or "body"
        if is_back_code(part.section_type or part.type):
            yield None
        elif (own := _own_section(part)) == "title" and number and not part.section_type:
            yield None if is_back_matter(part.text) else current
        else:
            yield own or ("body" if part.section_type else current)


def _own_section(part: Part) -> str | None:
    if "caption" in (kind := part.type.lower()):
        return "caption"
    named = part.section_type or kind.partition("_title")[0].removesuffix("_footnote")
    return _BY_TYPE.get(named) or section_of(named)
