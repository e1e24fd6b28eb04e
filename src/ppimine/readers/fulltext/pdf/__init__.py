"""PDF, which holds only letters and their places: from words to lines, columns and paragraphs."""

from collections.abc import Iterator
from dataclasses import replace

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.fulltext.imprint import document_from
from ppimine.readers.fulltext.pdf.columns import in_reading_order
from ppimine.readers.fulltext.pdf.lines import Line, lines_of
from ppimine.readers.fulltext.pdf.margins import without_margins
from ppimine.readers.fulltext.pdf.paragraphs import paragraphs_of
from ppimine.readers.fulltext.pdf.roles import blocks_of
from ppimine.readers.fulltext.pdf.style import Body
from ppimine.readers.fulltext.pdf.words import read_words
from ppimine.readers.source import Source

_OCR = "run OCR on it first, for example with ocrmypdf"


def read(source: Source) -> Iterator[Document]:
    words, properties = read_words(source.whole)
    found = [lines_of(page, number) for number, page in enumerate(words)]
    pages, margins = without_margins([lines for lines, _ in found])
    lines = [line for page in pages for line in in_reading_order(page)]
    _check_text(lines)
    body = Body(lines)
    paragraphs = paragraphs_of(lines, body)
    front = sum(paragraph.lines[0].page == lines[0].page for paragraph in paragraphs)
    blocks = blocks_of(paragraphs, front, body, properties["Title"], margins)
    margins += [*found[0][1], *properties.values()]
    document = document_from(blocks, front, source.name, margins)
    if (blank := pages.count([])) > len(pages) / 2:
        note = f"{blank} of the PDF's {len(pages)} pages have no text; if they are scans, {_OCR}"
        document = replace(document, skipped=(note,))
    yield document


def _check_text(lines: list[Line]) -> None:
    text = "".join(line.text for line in lines)
    if not text:
        raise PpimineError(f"the PDF has no text, as with a scan; {_OCR}")
    if text.count("\ufffd") > len(text) / 5:
        raise PpimineError(f"the PDF's fonts do not tell which letters they draw; {_OCR}")
