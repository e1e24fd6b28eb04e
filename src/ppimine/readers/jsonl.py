"""JSON Lines: one object a line, with `text`, or `title` and `abstract`. Our output is one."""

from collections.abc import Iterator
from typing import Any

from ppimine.document import SECTIONS, Document, Paper, Passage
from ppimine.errors import PpimineError
from ppimine.readers.annotated.offsets import trimmed
from ppimine.readers.annotated.records import Annotations, Term
from ppimine.readers.json_lines import json_lines
from ppimine.readers.metadata import name_of, paper_of
from ppimine.readers.sections import section_of
from ppimine.readers.source import Source
from ppimine.readers.values import is_true, string, whole


def read(source: Source) -> Iterator[Document]:
    """A bad line does not cost the others: the error that names it comes at the end."""

    def convert(record: dict[str, Any], number: int) -> Document:
        record = {key.lower(): value for key, value in record.items()}
        document = _document(record, f"{source.name}:{number}")
        if source.reading.given_mentions and record.get("mentions") is not None:
            return _with_mentions(document, record["mentions"])
        return document

    return json_lines(source, convert)


def _document(record: dict[str, Any], place: str) -> Document:
    fields = {key: record[key] for key in ("text", "title", "abstract") if key in record}
    if not fields:
        raise PpimineError(f"no 'text', 'title' or 'abstract' among the keys {list(record)[:8]}")
    paper = _paper(record)
    name = record.get("id") or paper.pmid or record.get("pmid") or name_of(paper, place)
    for key, value in [("id", name), *fields.items()]:
        if not isinstance(value, str | None):
            raise PpimineError(f"{key!r} is not a string")
    if text := fields.get("text"):
        return Document(name, text, tuple(_passages(record.get("passages"), text)), paper=paper)
    return Document.from_sections(name, fields.items(), paper)


def _paper(record: dict[str, Any]) -> Paper:
    title, pmid, doi, year = (string(record.get(key)) for key in ("title", "pmid", "doi", "year"))
    kinds = [kind for kind in ("review", "retracted") if is_true(record.get(kind))]
    return paper_of(title, pmid, doi, year, kinds, full_text=is_true(record.get("full_text")))


def _passages(listed: object, text: str) -> Iterator[Passage]:
    """Text outside them is read too. A list without offsets is another tool's, and is ignored."""
    if not (listed and isinstance(listed, list) and all(map(_has_span, listed))):
        return
    done = 0
    for number, entry in enumerate(listed, start=1):
        start, end = whole(entry["start"]), whole(entry["end"])
        if start is None or end is None or not done <= start <= end <= len(text):
            raise PpimineError(f"passage {number} is outside the text, or overlaps the one before")
        yield from _rest(text, done, start)
        section, done = string(entry.get("section")), end
        yield Passage(start, end, section if section in SECTIONS else section_of(section) or "body")
    yield from _rest(text, done, len(text))


def _has_span(entry: object) -> bool:
    return isinstance(entry, dict) and "start" in entry and "end" in entry


def _rest(text: str, start: int, end: int) -> list[Passage]:
    return [Passage(*trimmed(text, start, end), "body")] if text[start:end].strip() else []


def _with_mentions(document: Document, listed: object) -> Document:
    if not isinstance(listed, list):
        raise PpimineError("'mentions' is not a list")
    annotations, terms = Annotations(document), {}
    for number, entry in enumerate(listed, start=1):
        start, end = (whole(entry[x]) if _has_span(entry) else None for x in ("start", "end"))
        if start is None or end is None:
            annotations.faults.append(f"mention {number}: no 'start' and 'end'")
        else:
            kind = string(entry.get("type") or entry.get("label")) or "protein"
            terms[f"mention {number}"] = Term(kind, start, end, string(entry.get("text")), entry)
    annotations.place(terms, document.text)
    return annotations.record().document
