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
_AUTHORS_AND_YEAR = re.compile(  # "Lee, J. K., Roe, A. & Doe, B. (2019)", "3. Lee JK, Roe A. 2019."
    rf"(\W?\d{{1,3}}\W+)?(?>{_SURNAME},? (?:[A-Z](?![a-z])\.?[ -]?){{1,3}}[,.]? ?(?:and |& )?)++"
    rf"(?:et al\.?,? )?\(?{YEAR.pattern}[a-z]?[).](?!,? [a-z]+ )"
)
_PAGES = re.compile(r"\d\)?[:,;] ?[A-Za-z]{0,3}\d|\d–\d|\bpp?\. |\b(?:doi|Press)\b|[Rr]xiv")
_LABEL = re.compile(r"[^:.—]{5,45}[:.—]")
_ABSTRACT = re.compile(r"(?i:abstract) ?[:.—] ?|ABSTRACT |Abstract (?=[A-Z])")
_IMPRINT = re.compile(
    r"©|\W?(?:Copyright\b(?! (?!by|the|holder|notice)[a-z])"
    r"|(?:Citation|Cite this article(?: as)?|Academic Editor|E-?mail):"
    r"|Correspondence(?::| to:| to [A-Z]| and requests)"
    r"|(?:Received|Accepted|Published)(?: online)?:? "
    r"(?:\d\d? [A-Z][a-z]+\.?|[A-Z][a-z]+\.? \d\d?),? \d{4})"
    r"|(?i:doi:? ?|PMID:? ?|https?://)\S+$"
)
REFERENCES = re.compile(
    r"[\W\d]*(?:selected |supplement\w+ )?"
    r"(?:reference(?:s|$| list)|bibliography|(?:literature|works) cited|further reading)",
    re.IGNORECASE,
)
_LONG = 400  # characters in a paragraph of the main text
_LONGEST_ABSTRACT = 3500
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


def parts_of(blocks: list[Block], is_front: bool = True) -> Iterator[Part]:
    outline = _Outline([block.text for block in blocks if block.kind == "heading"], is_front)
    for kind, text, level in blocks:
        if kind == "heading":
            if outline.enter(text, level or _numbered_level(text)):
                yield outline.section, text
        elif label := _ABSTRACT.match(text):
            yield "abstract", text[label.end() :]
        elif kind in SECTIONS:
            yield kind, text
        elif kind == "text" and outline.admit(text):
            yield outline.section, text


class _Outline:
    def __init__(self, headings: list[str], is_front: bool) -> None:
        self.section, self._depth, self._length = "body", 0, 0  # characters since the last heading
        self._ahead = Counter(map(section_of, headings))
        self._is_structured = self._ahead["results"] > 1  # the abstract has the body's headings
        self._muted: int | None = None  # the level of the back matter's heading
        self._is_front = is_front

    def enter(self, heading: str, level: int) -> bool:
        """Whether the heading is part of the text."""
        named, self._length = section_of(heading), 0
        self._ahead[named] -= 1
        if is_back_matter(heading):
            self._muted = level if self._muted is None else min(self._muted, level)
            self._is_front &= not REFERENCES.match(heading)
            return False
        if self._muted and level > self._muted and not named:
            return False
        self._muted, is_inner = None, 0 < self._depth < level
        comes_again = self._is_structured and named and self._ahead[named]
        if self.section == "abstract" and (is_inner or comes_again):
            return False
        is_opening = self.section in ("abstract", "introduction")
        if named and named != "title" and not (is_inner and self.section != "body"):
            self.section, self._depth = named, level
            self._is_front &= named == "abstract"
        elif 0 < level <= self._depth or (is_opening and not is_inner):
            self.section, self._depth = "body", 0
        return self.section != "abstract"

    def admit(self, paragraph: str) -> bool:
        """The main text may begin without a heading, after the abstract or its keywords."""
        before, self._length = self._length, self._length + len(paragraph)
        is_long = len(paragraph) > _LONG
        is_over = is_long and self.section == "abstract" and before > _LONGEST_ABSTRACT
        resumes = self._muted is not None and before and (is_long or paragraph.endswith("."))
        if self._is_front and (is_over or resumes):
            self.section, self._depth, self._muted = "body", 0, None
        return self._muted is None and not is_apparatus(paragraph)


def is_apparatus(text: str) -> bool:
    """Back matter under no heading: "Funding: ...", a copyright line, a reference."""
    is_labelled = (label := _LABEL.match(text)) and is_back_matter(label[0])
    return bool(is_labelled or is_reference(text) or _IMPRINT.match(text))


def is_reference(text: str) -> bool:
    """The start alone would take "1. Cyclin D, CDK4 and p21 ..." for one."""
    dated = _AUTHORS_AND_YEAR.match(text)
    return bool((dated and dated[1]) or ((dated or REFERENCE.match(text)) and cites(text)))


def cites(text: str) -> bool:
    return bool(YEAR.search(text) and _PAGES.search(text))


def _numbered_level(heading: str) -> int:
    return 1 + found[1].count(".") if (found := _NUMBERED.match(heading)) else 0
