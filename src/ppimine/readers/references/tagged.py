"""Formats with a tag at the start of each field: RIS, Web of Science and EndNote's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.references.records import Record, document_of
from ppimine.readers.source import Source

Fields = defaultdict[str, str]  # the lines of a tag, however often it comes, are one value


class Tags(NamedTuple):
    pattern: str  # of a line up to its value, with the tag as its group
    opener: str
    closer: str | None
    text: tuple[str, ...]


def read_tagged(
    source: Source, tags: Tags, record_of: Callable[[Fields], Record]
) -> Iterator[Document]:
    """A line without a tag goes on with the field before it. Between records it is passed over."""

    def finished() -> Iterator[Document]:
        if tags.opener in lines or not lines.keys().isdisjoint(tags.text):
            fields = defaultdict(str, {tag: "".join(value) for tag, value in lines.items()})
            yield document_of(record_of(fields), f"{source.name}:{start}")
        lines.clear()

    match = re.compile(f"\ufeff?{tags.pattern}").match  # joined files keep their byte order marks
    lines: defaultdict[str, list[str]] = defaultdict(list)
    tag, line, start, number = "", "", 0, 0
    for number, line in enumerate(source.lines(), start=1):
        if found := match(line):
            if (tag := found[1]) in (tags.opener, tags.closer):
                yield from finished()
            if not lines:
                start = number
            if tag != tags.closer and (value := line[found.end() :]).strip():
                lines[tag].append(value)
        elif lines and not line.isspace():
            lines[tag].append(line)
    is_cut = tags.closer and tags.opener in lines and not line.endswith(("\n", "."))
    if is_cut and tag not in (tags.opener, *tags.text):
        lines.pop(tag, None)  # half a PMID is that of another paper
    yield from finished()
    if is_cut:
        raise PpimineError(f"line {number}: the file ends inside a record, which may be truncated")
