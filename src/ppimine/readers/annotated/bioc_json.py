"""BioC JSON: collections, lists of them, PubTator3's answers, or one document a line."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

import ijson  # type: ignore[import-untyped]

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.annotated.bioc import Node, origin_of, record_of, records_of
from ppimine.readers.annotated.lines import json_lines
from ppimine.readers.annotated.records import Record
from ppimine.readers.source import MAX_LINE, Source

_ON_ONE_LINE = re.compile(r'\s*\{[^\n]*"passages"')


def read(source: Source) -> Iterator[Document]:
    return (record.document for record in records(source))


def records(source: Source) -> Iterator[Record]:
    if (path := _path_to_documents(source.head)) or not _ON_ONE_LINE.match(source.head):
        return records_of(source, _documents(source, path))
    origin = origin_of(source)
    return json_lines(source, lambda node, line: record_of(node, source, origin, line), MAX_LINE)


def _path_to_documents(head: str) -> str:
    """As ijson names it: "item.documents.item" in a list of collections."""
    with suppress(ijson.JSONError):
        for path, event, key in ijson.parse(head.encode(), buf_size=64):
            if event == "map_key" and key == "passages":
                return str(path)
            if event == "map_key" and key in ("documents", "PubTator3"):
                return f"{path}.{key}.item".removeprefix(".")
    return ""


def _documents(source: Source, path: str) -> Iterator[Node]:
    """All that come before a fault are given before it is raised."""
    found, count = ijson.sendable_list(), 0
    parser = ijson.items_coro(found, path, multiple_values=True, use_float=True)
    try:
        for text in codecs.iterdecode(iter(source.file.read1, b""), source.encoding):
            parser.send(text.encode())
            yield from found
            count += len(found)
            found.clear()
        parser.close()
    except ijson.JSONError as error:
        yield from found
        cause = str(error).partition("\n")[0].partition(": ")[2] or "not JSON"
        kind = "truncated" if "premature" in cause else "malformed"
        raise PpimineError(
            f"after {count + len(found)} documents: {kind} JSON ({cause})"
        ) from error
