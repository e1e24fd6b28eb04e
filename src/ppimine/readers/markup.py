"""Streaming XML safely: no DTD or entity is fetched, and none that a file declares is expanded."""

from collections.abc import Iterator, Sequence
from html import unescape
from io import BufferedIOBase

from lxml import etree

from ppimine.errors import PpimineError

Element = etree._Element


def elements(file: BufferedIOBase, tags: Sequence[str]) -> Iterator[Element]:
    """Each element with one of the tags, when it is whole. It is dropped once the next is asked
    for, with its earlier siblings. All that come before a fault are given before it is raised.
    """
    parser = etree.XMLPullParser(
        tag=tags, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    chunk = file.read1().lstrip()
    while True:
        fault = _feed(parser, chunk)
        for _, element in parser.read_events():
            yield element
            element.clear()
            if (parent := element.getparent()) is not None:
                del parent[: parent.index(element)]
        if fault:
            raise PpimineError(fault)
        if not chunk:
            return
        chunk = file.read1()


def text_of(element: Element | None) -> str:
    """Inline markup neither adds a space nor takes one away: p27<sup>Kip1</sup> is p27Kip1."""
    if element is None:
        return ""
    if not len(element):
        return " ".join((element.text or "").split())
    for entity in list(element.iter(etree.Entity)):  # those of HTML, which JATS declares too
        entity.tail = unescape(entity.text or "") + (entity.tail or "")
    etree.strip_elements(element, etree.Entity, with_tail=False)
    for formula in element.findall(".//{*}math"):
        etree.strip_elements(formula, "{*}annotation")
        formula[:], formula.text = [], "".join(text.strip() for text in formula.itertext())
    return " ".join("".join(element.itertext()).split())


def _feed(parser: etree.XMLPullParser, chunk: bytes) -> str | None:
    try:
        parser.feed(chunk) if chunk else parser.close()
    except etree.XMLSyntaxError as error:
        kind = "malformed" if chunk else "truncated"
        return f"line {error.lineno}: {kind} XML ({' '.join(error.msg.split())})"
    return None
