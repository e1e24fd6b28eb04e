"""TEI, as GROBID makes it from a PDF."""

from collections.abc import Iterator

from ppimine.document import Document
from ppimine.readers.fulltext.marks import cited, raised, tidy
from ppimine.readers.fulltext.outline import Block, document_of, parts_of
from ppimine.readers.markup import Element, elements, tag_of, text_of
from ppimine.readers.metadata import paper_of
from ppimine.readers.sections import is_back_code
from ppimine.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    for number, tei in enumerate(elements(source.file, ["{*}TEI"]), start=1):
        yield _document(tei, source.name if number == 1 else f"{source.name}:{number}")


def _document(tei: Element, place: str) -> Document:
    title = text_of(tei.find("{*}teiHeader//{*}titleStmt/{*}title"))
    parts = [("title", title)]
    for abstract in tei.iterfind("{*}teiHeader//{*}abstract"):
        paragraphs = abstract.findall(".//{*}p") or [abstract]
        parts += (("abstract", tidy(_text(paragraph))) for paragraph in paragraphs)
    body = [
        part
        for element in tei.iterfind("{*}text/*")
        for part in parts_of(list(_blocks(element)), is_front=tag_of(element) != "back")
        if part[1]
    ]
    ids = {
        idno.get("type", "").lower(): idno.text
        for idno in tei.iterfind("{*}teiHeader//{*}sourceDesc//{*}idno")
    }
    date = tei.find("{*}teiHeader//{*}date[@type='published']")
    when = None if date is None else date.get("when") or date.text
    paper = paper_of(title, ids.get("pmid"), ids.get("doi"), when, full_text=bool(body))
    return document_of(parts + body, paper, place)


def _blocks(parent: Element) -> Iterator[Block]:
    for element in parent:
        tag, kind = tag_of(element), element.get("type", "")
        if tag == "head":
            number = element.get("n", "").rstrip(".")
            yield Block("heading", tidy(_text(element)), number.count(".") + 1 if number else 0)
        elif tag in ("p", "item"):
            yield Block("text", tidy(_text(element)))
        elif tag == "figure":
            for inner in element.iter("{*}figDesc", "{*}cell", "{*}note"):
                is_caption = tag_of(inner) == "figDesc"
                yield Block("caption" if is_caption else "table", tidy(_text(inner)))
        elif tag in ("div", "list") and not is_back_code(kind):
            yield from _blocks(element)


def _text(element: Element) -> str:
    text = [element.text or ""]
    for child in element:
        if tag := tag_of(child):
            inner = _text(child)
            if child.get("type") in ("bibr", "foot"):
                inner = cited(inner)
            elif "superscript" in child.get("rend", ""):
                inner = raised(inner)
            elif tag in ("s", "p", "lb"):
                inner += " "
            text.append(inner)
        text.append(child.tail or "")
    return "".join(text)
