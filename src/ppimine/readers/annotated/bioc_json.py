"""BioC JSON: collections, lists of them, PubTator3's answers, or one document a line."""

import re
from collections.abc import Iterator

from ppimine.document import Document
from ppimine.readers.annotated.bioc import origin_of, record_of, records_of
from ppimine.readers.annotated.json_stream import json_records
from ppimine.readers.annotated.records import Record
from ppimine.readers.json_lines import json_lines
from ppimine.readers.source import Source

_WRAPPERS = ("documents", "PubTator3")
_ONE_A_LINE = re.compile(rf'\s*\{{(?!.*"(?:{"|".join(_WRAPPERS)})"\s*:).*"passages"')


def read(source: Source) -> Iterator[Document]:
    return (record.document for record in records(source))


def records(source: Source) -> Iterator[Record]:
    if not _ONE_A_LINE.match(source.head):
        return records_of(source, json_records(source, _WRAPPERS))
    origin = origin_of(source)
    return json_lines(source, lambda node, line: record_of(node, source, origin, line))
