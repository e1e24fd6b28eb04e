"""What a paper prints about itself, for the formats that have no fields for it.

A wrong ID would merge two papers in a store, so one that could be a cited paper's is left out.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from ppimine.document import Document
from ppimine.readers.fulltext.outline import (
    REFERENCE,
    REFERENCES,
    YEAR,
    Block,
    document_of,
    parts_of,
)
from ppimine.readers.metadata import paper_of

_DOI = re.compile(r"\b10\.\d{4,9}/(?![^\s\d]{,60}[./-](?!\S))[^\s|]+")  # not cut at a line's end
_PMID = re.compile(r"\bPMID:? ?(\d{1,9})\b")
_OWN_CITATION = re.compile(r"Citation:|cite this (?:article|paper)|cite as", re.IGNORECASE)
_OF_ANOTHER = re.compile(
    r"\b(?:see|et al|comment\w*|related|original|refers?|repl(?:y|ies)|errat\w+|correct\w+|data\w*"
    r"|deposited|described|reported|protocol|from|linked|in|to)\b(?![-/])",
    re.IGNORECASE,
)
_PUBLISHED = re.compile(
    r"(?:\b(?:published(?: online)?|posted)\b:? (?:\w{1,9}[ ,.]{1,2}){,3}?"
    r"|(?:©|copyright\b)\D{,25})((?:19|20)\d\d)\b",
    re.IGNORECASE,
)
_KIND = re.compile(r"(?:mini-?|invited|systematic)?(review)s?(?:article|paper)?(?:openaccess)?")
_NO_TITLE = re.compile(
    r"(?:the |international )?journal of|supp(?:lement|orting)|electronic supp|table of contents"
    r"|(?:author|accepted) manuscript|this (?:is|article)|contents lists|available online",
    re.IGNORECASE,
)
_TITLE_LABEL = re.compile(r"(?:full )?title ?: ?", re.IGNORECASE)
_SHORT = 160  # characters in a line of the imprint


def could_be_title(text: str) -> bool:
    return bool(
        _TITLE_LABEL.match(text)
        or (len(text.split()) > 2 and len(text) < 400 and not _NO_TITLE.match(text))
    )


def document_from(blocks: list[Block], front: int, place: str, margins: Sequence[str]) -> Document:
    """The first `front` blocks are the title page. `margins` are running heads and the like."""
    heading = next((block.text for block in blocks if block.kind == "title"), "")
    title = heading[label.end() :] if (label := _TITLE_LABEL.match(heading)) else heading
    opening = takewhile(lambda block: not REFERENCES.match(block.text), blocks[:front])
    page = [block.text for block in opening if not REFERENCE.match(block.text)]
    short = (text for text in page if len(text) < _SHORT)
    notes = [text for text in short if not _OF_ANOTHER.search(_DOI.sub("", text))]
    places = (margins, _own_citations(blocks, title), notes)
    parts = [("title", title), *parts_of([block for block in blocks if block.kind != "title"])]
    kinds = [found[1] for text in page if (found := _KIND.fullmatch("".join(text.lower().split())))]
    kinds += (
        text for text in (*margins, *page) if text.lower().removesuffix(" article") == "retracted"
    )
    paper = paper_of(
        title,
        _only(_PMID, places),
        _only(_DOI, places),
        _year([*page, *margins], places[:2]),
        kinds,
        full_text=any(section not in ("title", "abstract") for section, _ in parts),
    )
    return document_of(parts, paper, place)


def _own_citations(blocks: list[Block], title: str) -> list[str]:
    """ "Cite this article as ...", with the title in it, and a bare DOI on either side."""
    found, start = [], title[:40].lower()
    for place, block in enumerate(blocks):
        if start and _OWN_CITATION.search(block.text[:80]) and start in block.text.lower():
            beside = (other.text for other in blocks[max(0, place - 1) : place + 2])
            found += [block.text, *(text for text in beside if " " not in text)]
    return found


def _only(pattern: re.Pattern[str], places: Iterable[Sequence[str]]) -> str | None:
    """The value in the first place that has one and no other."""
    for texts in places:
        values = {value.rstrip(".,;").lower() for text in texts for value in pattern.findall(text)}
        if len(values) == 1:
            return str(values.pop())
    return None


def _year(front: list[str], places: Iterable[Sequence[str]]) -> str | None:
    dates = (text for text in front if len(text) < _SHORT or text.startswith(("©", "Copyright")))
    own = ([text for text in texts if "ownloaded" not in text] for texts in places)
    plain = [[word for word in " ".join(texts).split() if "/" not in word] for texts in own]
    return _only(_PUBLISHED, [list(dates)]) or _only(YEAR, plain)
