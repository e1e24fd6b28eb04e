"""PubMed XML, from E-utilities or the baseline files, streamed record by record."""

from collections.abc import Iterator

from lxml import etree

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.source import Source

_RECORDS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "DeleteCitation")
_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet", *_RECORDS)
_TITLES = ("Article/ArticleTitle", "ArticleTitle", "Book/BookTitle", "Article/VernacularTitle")
_ABSTRACT = etree.XPath("Article/Abstract/AbstractText | Abstract/AbstractText")
_OTHER_ABSTRACT = etree.XPath("OtherAbstract[not(@Language) or @Language='eng']/AbstractText")


def read(source: Source) -> Iterator[Document]:
    file, name = source.file, source.name
    chunk = file.read1()
    _check_root(chunk)
    parser = etree.XMLPullParser(tag=(*_RECORDS, "BookDocument"), no_network=True)
    records = 0
    while True:
        fault = _feed(parser, chunk)
        for _, element in parser.read_events():
            records += 1
            if element.tag in ("MedlineCitation", "BookDocument"):
                yield _document(element, f"{name}:{element.sourceline}")
            element.clear()
            if (parent := element.getparent()) is not None:
                del parent[: parent.index(element)]
        if fault:
            raise PpimineError(fault)
        if not chunk:
            break
        chunk = file.read1()
    if not records:
        raise PpimineError("the XML holds no PubMed records")


def _feed(parser: etree.XMLPullParser, chunk: bytes) -> str | None:
    """The fault, if any. It is not raised, since the records before it are still to be taken."""
    try:
        parser.feed(chunk) if chunk else parser.close()
    except etree.XMLSyntaxError as error:
        kind = "malformed" if chunk else "truncated"
        return f"line {error.lineno}: {kind} XML ({' '.join(error.msg.split())})"
    return None


def _check_root(head: bytes) -> None:
    """Refuse other XML at once: it has no records to drop, so it would fill the memory."""
    parser = etree.XMLPullParser(events=("start",), recover=True)
    parser.feed(head[: head.rfind(b">") + 1])
    for _, root in parser.read_events():
        if root.tag not in _ROOTS:
            raise PpimineError(
                f"line {root.sourceline}: not PubMed XML: its root is <{root.tag!s}>"
            )
        return


def _document(citation: etree._Element, place: str) -> Document:
    titles = (_text(title) for path in _TITLES for title in citation.iterfind(path))
    sections = [("title", next(filter(None, titles), ""))]
    for part in _ABSTRACT(citation) or _OTHER_ABSTRACT(citation):
        sections.append((part.get("Label", "abstract").lower(), _text(part)))
    return Document.from_sections(citation.findtext("PMID", "").strip() or place, sections)


def _text(element: etree._Element) -> str:
    """Inline markup neither adds a space nor takes one away: p27<sup>Kip1</sup> is p27Kip1."""
    for formula in element.findall(".//{*}math"):
        etree.strip_elements(formula, "{*}annotation")
        formula[:], formula.text = [], "".join(text.strip() for text in formula.itertext())
    return " ".join("".join(element.itertext()).split())
