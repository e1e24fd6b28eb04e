"""Which paragraphs are the title, the abstract, a table's cells or the lettering of a figure."""

import re
from itertools import pairwise

from ppimine.readers.fulltext.imprint import could_be_title
from ppimine.readers.fulltext.marks import tidy
from ppimine.readers.fulltext.outline import (
    REFERENCES,
    Block,
    is_apparatus,
    is_named,
    is_reference,
)
from ppimine.readers.fulltext.pdf.hyphens import Spelling
from ppimine.readers.fulltext.pdf.style import Body, Paragraph
from ppimine.readers.sections import is_back_matter, section_of

_ENTRIES_APART = 10  # paragraphs
_ABSTRACT = 400  # characters, at least, in one that has no heading


def blocks_of(
    paragraphs: list[Paragraph], front: int, body: Body, stated_title: str, margins: list[str]
) -> list[Block]:
    """A block for each paragraph, of which the first `front` are on the title page."""
    spelling = Spelling(line.text for paragraph in paragraphs for line in paragraph.lines)
    texts = [tidy(spelling.join([line.text for line in each.lines])) for each in paragraphs]
    if title := _title(paragraphs[:front], texts, body, stated_title, margins):
        title.kind = "title"
    _mark_boxes(paragraphs, texts, front, body)
    if "abstract" not in map(str.lower, texts):
        _mark_abstract(paragraphs[:front], texts, body)
    _mark_references(paragraphs, texts)
    tabled = {
        paragraph.lines[0].page
        for paragraph, text in zip(paragraphs, texts, strict=True)
        if paragraph.kind == "caption" and "table" in text[:25].lower()
    }
    for paragraph, text in zip(paragraphs, texts, strict=True):
        first = paragraph.lines[0]
        if paragraph.kind == "text" and first.is_cell and first.page in tabled:
            paragraph.kind = "table"
        elif paragraph.kind == "text" and text.count(" ") < 3 and not body.sets(paragraph):
            paragraph.kind = "text" if text.endswith(".") else "unread"
    return [Block(each.kind, text) for each, text in zip(paragraphs, texts, strict=True)]


def _title(
    page: list[Paragraph], texts: list[str], body: Body, stated: str, margins: list[str]
) -> Paragraph | None:
    """The paragraph that the file's properties name, or else the first in the largest type.

    The journal's name may be larger still, but it recurs in the running heads, beside a number.
    """
    heads = " ".join({_letters(text) for text in margins if re.search(r"\d{4}", text)})
    candidates: list[Paragraph] = []
    for paragraph, text in zip(page, texts, strict=False):
        is_set_off = paragraph.size > 1.1 * body.size or paragraph.kind == "heading"
        if text == stated and (is_set_off or len(page) == 1):
            return paragraph
        if paragraph.kind == "heading" and section_of(text) and candidates:
            break
        if could_be_title(text) and not is_named(text) and not is_apparatus(text):
            if _letters(text) == _letters(stated) != "":
                return paragraph
            is_first = paragraph.size > 1.1 * body.size or not candidates
            if is_set_off and is_first and _letters(text) not in heads:
                candidates.append(paragraph)
    return max(candidates, key=lambda paragraph: paragraph.size, default=None)


def _mark_boxes(paragraphs: list[Paragraph], texts: list[str], front: int, body: Body) -> None:
    """An abstract, or a notice on the title page, may be a box, which ends with its type."""
    for place, heading in enumerate(paragraphs[:-1]):
        text, size = texts[place], paragraphs[place + 1].size
        is_notice = place < front and is_back_matter(text) and not REFERENCES.match(text)
        if heading.kind != "heading" or not (is_notice or section_of(text) == "abstract"):
            continue
        for inner in range(place + 1, len(paragraphs)):
            paragraph = paragraphs[inner]
            if paragraph.kind != "text" or paragraph.size != size or body.sets(paragraph):
                break
            heading.kind = "unread"
            paragraph.kind = "unread" if is_notice or is_apparatus(texts[inner]) else "abstract"


def _mark_abstract(page: list[Paragraph], texts: list[str], body: Body) -> None:
    """One without a heading is the first prose, if that is in a type of its own."""
    for paragraph, text in zip(page, texts, strict=False):
        if body.sets(paragraph) and len(text) > _ABSTRACT:
            break
        is_prose = len(text) > _ABSTRACT and text.count(",") < text.count(" ") / 8
        if paragraph.kind == "text" and is_prose and not is_apparatus(text):
            paragraph.kind = "abstract"
            break


def _mark_references(paragraphs: list[Paragraph], texts: list[str]) -> None:
    """Some journals set no heading over the list, and not every entry in it looks like one."""
    entries = [n for n, text in enumerate(texts) if is_reference(text)]
    for start, end in pairwise(entries):
        for paragraph in paragraphs[start:end] if end - start < _ENTRIES_APART else ():
            if paragraph.kind == "text" and paragraph.size == paragraphs[end].size:
                paragraph.kind = "unread"


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))
