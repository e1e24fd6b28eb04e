"""BioC XML."""

from collections.abc import Iterator

from ppimine.document import Document
from ppimine.readers.annotated.bioc import Node, records_of
from ppimine.readers.annotated.records import Record
from ppimine.readers.markup import Element, elements, tag_of
from ppimine.readers.source import Source

_TEXT_LISTS = ("passage", "sentence")
_ALL_LISTS = (*_TEXT_LISTS, "annotation", "location", "relation", "node")
_VALUES = ("id", "offset", "text")


def read(source: Source) -> Iterator[Document]:
    return (record.document for record in records(source))


def records(source: Source) -> Iterator[Record]:
    lists = _ALL_LISTS if source.reading.given_mentions else _TEXT_LISTS
    found = elements(source.file, ["{*}document"])
    tags = [f"{{*}}{tag}" for tag in ("infon", *_VALUES, *lists)]
    return records_of(source, ({"passages": []} | _node(element, tags) for element in found))


def _node(element: Element, tags: list[str]) -> Node:
    """As BioC JSON would have it. White space is kept, since the offsets count it."""
    node: Node = dict(element.items()) | {"infons": {}}
    for child in element.iterchildren(*tags):
        tag = tag_of(child)
        if tag == "infon":
            node["infons"][child.get("key", "")] = child.text or ""
        elif tag in _VALUES:
            node[tag] = "".join(child.itertext()) if len(child) else child.text
        else:
            node.setdefault(f"{tag}s", []).append(_node(child, tags))
    return node
