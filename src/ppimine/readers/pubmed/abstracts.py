"""PubMed's "Abstract (text)" export: telling it from prose, and cutting it into records."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.pubmed.layout import (
    BANNER,
    CITATION,
    IMPRINT,
    NUMBER,
    PMID,
    SHORT,
    document_from,
)
from ppimine.readers.source import Source
from ppimine.readers.stream import HEAD_BYTES

_CONFLICTS = "Conflict of interest statement"  # comes after its record's PMID
_AFTER_PMID = re.compile(rf"[\s\ufeff]*+(?:\Z|\d+[.:] |{_CONFLICTS}|RETRACTED|{CITATION.pattern})")
_HEADING = re.compile(r"\A.{1,200}?\n\n(?=1[.:] )", re.DOTALL)  # as above results sent by mail
_AUTHOR = re.compile(r"\w [A-Z]{1,3}(?:\(#\))?\(1\)[(,.]")


def is_export(source: Source) -> bool:
    """A paper copied from a web page may start with a citation and a PMID too, but goes on."""
    head = re.sub(r"\r\n?", "\n", source.head).strip()
    head = BANNER.sub("", head if CITATION.match(head) else _HEADING.sub("", head))
    first, *others = re.split(r"\n\s*\n", head, maxsplit=3)
    if len(first) > SHORT or not (CITATION.match(first) or any(map(IMPRINT.search, others[:2]))):
        return False
    if end := PMID.search(head):
        return end.start() > len(first) and bool(_AFTER_PMID.match(head, end.end()))
    return len(head) > HEAD_BYTES // 4 and bool(_AUTHOR.search(head))  # hundreds of authors


def read(source: Source) -> Iterator[Document]:
    unfinished = 0
    for start, record in _records(_paragraphs(source.lines())):
        if not PMID.search(record[-1]):
            unfinished = unfinished or start
        yield document_from(record, f"{source.name}:{start}")
    if unfinished:
        raise PpimineError(f"line {unfinished}: truncated, the record ends before its PMID")


def _paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. A PMID's line ends one, as a blank line does."""
    kept: list[str] = []
    for number, line in enumerate(chain(lines, [""]), start=1):
        if line := line.rstrip().lstrip("\ufeff"):  # joined files keep their marks
            kept.append(line)
        if kept and (not line or PMID.match(line)):
            yield number - len(kept) + bool(line), "\n".join(kept)
            kept = []


def _records(paragraphs: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Text `between` records is dropped, unless a PMID ends it: a book without a number."""
    record: list[str] = []
    start, between = 0, True
    for number, paragraph in paragraphs:
        if not record and paragraph.startswith(_CONFLICTS):
            between = True
            continue
        numbered, cites = NUMBER.match(paragraph), CITATION.match(paragraph)
        if between and (numbered or cites or BANNER.match(paragraph)):
            record, between = [], False  # what came before belongs to no record
        elif len(record) > 1 and numbered and cites and len(paragraph) <= SHORT:
            yield start, record
            record = []
        start = start if record else number
        record.append(paragraph)
        if PMID.search(paragraph):
            yield start, record
            record, between = [], False
    if record and not between:
        yield start, record
