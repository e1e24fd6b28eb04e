"""Sections for papers that are only a row of headings and paragraphs: TEI, DOCX and PDF."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ppimine.document import SECTIONS, Document, Paper
from ppimine.readers.metadata import name_of
from ppimine.readers.sections import is_back_matter, section_of

Part = tuple[str, str]  # a section and a text

CAPTION = re.compile(
    r"(?i:(?:supplementary |supplemental |extended data |appendix )?(?:fig\.?|figure|table|scheme))"
    r" ?(?:(?:S|EV)?\d{1,2}|[IVX]{1,4})(?: ?[.:|—–](?!\d)| -? ?(?=[A-Z]|[a-z]{1,2}[A-Z\d])|$)"
)
_SURNAME = r"(?:[a-z]{2,3} ){0,2}[^\W\da-z][\w’'-]+(?: [A-Z][a-z]+)?"
REFERENCE = re.compile(  # "12. Lee, J. K.", "12. Lee JK,", "[12] J. K. Lee,"
    rf"(?:\[\d{{1,3}}\]|\(\d{{1,3}}\)|\d{{1,3}}\.) ?"
    rf"(?:{_SURNAME}(?:, [A-Z]\.|,? [A-Z]{{1,3}}(?:[,.:]| \(| et al))|(?:[A-Z]\.[ -]?){{1,3}}[A-Z])"
)
YEAR = re.compile(r"\b(?:19|20)\d\d(?!\d)")
_LABEL = re.compile(r"[^:.—]{5,45}[:.—]")
_ABSTRACT = re.compile(r"(?i:abstract) ?[:.—] ?|ABSTRACT |Abstract (?=[A-Z])")
_IMPRINT = re.compile(
    r"©|\W?(?:Copyright\b|(?:Citation|Cite this article(?: as)?|Academic Editor|E-?mail):"
    r"|Correspondence(?::| to| and requests)|(?:Received|Accepted|Published)\b.{,25}\d{4})"
    r"|(?i:doi:? ?|PMID:? ?|https?://)\S+$"
)
_NUMBERED = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? ")


class Block(NamedTuple):
    """`kind` is "heading", "text", "unread", or a section that holds wherever the block stands."""

    kind: str
    text: str
    level: int = 0  # of a heading, from 1; 0 if the file does not tell


def is_named(heading: str) -> bool:
    return section_of(heading) not in (None, "title") or is_back_matter(heading)


def document_of(parts: Iterable[Part], paper: Paper, place: str) -> Document:
    """Table cells without a letter are left out."""
    kept = (part for part in parts if part[0] != "table" or any(map(str.isalpha, part[1])))
    return Document.from_sections(name_of(paper, place), kept, paper)


def parts_of(blocks: list[Block]) -> Iterator[Part]:
    ahead = Counter(section_of(block.text) for block in blocks if block.kind == "heading")
    structured = ahead["results"] > 1  # then the abstract has headings like those of the body
    section, depth = "body", 0
    muted: int | None = None  # the level of the back matter's heading
    for kind, text, level in blocks:
        if kind == "heading":
            level = level or _numbered_level(text)
            named = section_of(text)
            ahead[named] -= 1
            if is_back_matter(text):
                muted = level if muted is None else min(muted, level)
                continue
            if muted and level > muted and not named:
                continue
            muted, is_inner = None, 0 < depth < level
            if section == "abstract" and (is_inner or (structured and named and ahead[named])):
                continue
            if named and named != "title" and not (is_inner and section != "body"):
                section, depth = named, level
            elif 0 < level <= depth or (section in ("abstract", "introduction") and not is_inner):
                section, depth = "body", 0
            if section != "abstract":
                yield section, text
        elif label := _ABSTRACT.match(text):
            yield "abstract", text[label.end() :]
        elif kind in SECTIONS:
            yield kind, text
        elif kind == "text" and muted is None and not is_apparatus(text):
            yield section, text


def is_apparatus(text: str) -> bool:
    """Back matter under no heading: "Funding: ...", a copyright line, a numbered reference."""
    is_labelled = (label := _LABEL.match(text)) and is_back_matter(label[0])
    is_reference = REFERENCE.match(text) and YEAR.search(text)
    return bool(is_labelled or is_reference or _IMPRINT.match(text))


def _numbered_level(heading: str) -> int:
    return 1 + found[1].count(".") if (found := _NUMBERED.match(heading)) else 0
