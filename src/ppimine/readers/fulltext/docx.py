"""Word documents, with all tracked changes accepted."""

import re
from collections.abc import Iterator
from io import BufferedIOBase
from typing import NamedTuple, cast

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.fulltext import WORD_BODY, unzipped
from ppimine.readers.fulltext.imprint import could_be_title, document_from
from ppimine.readers.fulltext.outline import CAPTION, Block, cites, is_named
from ppimine.readers.fulltext.word import Paragraph, Walk, setting
from ppimine.readers.markup import Element, elements
from ppimine.readers.sections import section_of
from ppimine.readers.signatures import is_zip
from ppimine.readers.source import Source

_UNREAD = re.compile(r"bibliography|^toc \d|table of figures|^references?$")
_HEADING = re.compile(r"heading ([1-9])")
_FOOTNOTES = "word/footnotes.xml"
_FRONT = 30  # paragraphs, at most, on a title page


class Style(NamedTuple):
    name: str = ""
    level: int = 0


def read(source: Source) -> Iterator[Document]:
    names = source.zip.namelist() if is_zip(source) else []
    if not (body := next(filter(WORD_BODY.fullmatch, names), None)):
        raise PpimineError("an old .doc, RTF or password-protected file; save it as a plain .docx")
    styles: dict[str | None, Style] = {}
    if "word/styles.xml" in names:
        for style in _elements(source, "word/styles.xml", "style"):
            name = (setting(style, "name") or "").lower()
            inherited = styles.get(setting(style, "basedOn"), Style()).level
            level = int(found[1]) if (found := _HEADING.fullmatch(name)) else inherited
            key = next((value for key, value in style.items() if key.endswith("styleId")), name)
            styles[key] = Style(name, level)
    blocks = [
        block
        for element in _elements(source, body, "body")
        for paragraph in Walk().paragraphs(element)
        if (block := _block(paragraph, styles))
    ]
    if not blocks:
        raise PpimineError("the Word document has no text")
    _find_title(blocks)
    if _FOOTNOTES in names:
        notes = (Walk().paragraphs(note) for note in _elements(source, _FOOTNOTES, "footnote"))
        blocks += (Block("body", x.text) for note in notes for x in note if not cites(x.text))
    starts = (n for n, block in enumerate(blocks) if section_of(block.text) == "introduction")
    yield document_from(blocks, min(next(starts, _FRONT), _FRONT), source.name, ())


def _elements(source: Source, member: str, tag: str) -> Iterator[Element]:
    return elements(cast(BufferedIOBase, unzipped(source, member)), [f"{{*}}{tag}"])


def _block(paragraph: Paragraph, styles: dict[str | None, Style]) -> Block | None:
    text, style = paragraph.text, styles.get(paragraph.style, Style(paragraph.style.lower()))
    if not text or (_UNREAD.search(style.name) and not is_named(text)):
        return None
    if paragraph.in_table:
        return Block("table", text)
    if style.name in ("title", "caption", "abstract") and not is_named(text):
        return Block(style.name, text)
    if CAPTION.match(text):
        return Block("caption", text)
    is_bold_line = paragraph.bold and len(text) < 250 and not text.endswith(".")
    if (style.level and len(text) < 400) or is_bold_line or is_named(text):
        return Block("heading", text, style.level)
    return Block("text", text)


def _find_title(blocks: list[Block]) -> None:
    """The first paragraph in Word's style for it, or else a heading that opens the document."""
    styled = [place for place, block in enumerate(blocks) if block.kind == "title"]
    for place in styled[1:]:
        blocks[place] = Block("heading", blocks[place].text)
    kind, text, _ = blocks[0]
    is_set_off = (kind == "heading" and not is_named(text)) or text.lower().startswith("title:")
    if not styled and is_set_off and could_be_title(text):
        blocks[0] = Block("title", text)
