"""BibTeX and BibLaTeX, entry by entry."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.faults import Faults
from ppimine.readers.references.latex import plain
from ppimine.readers.references.records import Record, document_of
from ppimine.readers.source import Source

MAX_EXPANSION = 10_000  # characters that @string names add to one value

_START = re.compile(r"[\s,\ufeff]*+@[ \t]*([A-Za-z]+)(?:\s*\{|\()")
_KEY = re.compile(r"[^,={}]*+(?:,|(?=\}))|")
_BETWEEN = r"(?:[\s,]|%.*)*+"
_FIELD = re.compile(rf'{_BETWEEN}([^=,{{}}"@]++)=\s*')
_END = re.compile(rf"{_BETWEEN}[}})]")
_WORD = re.compile(r'[^\s,#{}")]*')
_JOIN = re.compile(r"\s*#\s*")
# An escaped brace is text, unless a field ends there, as in file = {C:\papers\},
_DELIMITERS = re.compile(r'\\(?!\},?\n(?:\}|[ \t]*+[\w-]++ *=)).|[{}"]')
_UNPAIRED = "it is truncated, or its braces or quotes do not pair up"


def read(source: Source) -> Iterator[Document]:
    faults = Faults("line")
    strings: dict[str, str] = {}
    for number, block in _blocks(source.lines()):
        position = counted = 0
        while start := _START.match(block, position):
            number += block.count("\n", counted, start.start(1))
            kind, counted = start[1].lower(), start.start(1)
            try:
                fields, position = _entry(block, start.end(), kind, strings)
            except PpimineError as error:
                faults.add(number, f"this @{kind} was skipped: {error}")
                break
            if kind == "string":
                strings.update(fields)
            elif kind not in ("comment", "preamble"):
                yield document_of(_record(defaultdict(str, fields)), f"{source.name}:{number}")
    faults.check()


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Cut before each line that opens an entry, so that a brace left open spoils only its own."""
    block: list[str] = []
    first, comment_depth = 1, 0
    for number, line in enumerate(lines, start=1):
        if comment_depth > 0:
            comment_depth += line.count("{") - line.count("}")
        elif "@" in line and (start := _START.match(line)):
            yield first, "".join(block)
            block, first = [], number
            if start[1].lower() == "comment":
                comment_depth = line.count("{") - line.count("}")
        block.append(line)
    yield first, "".join(block)


def _entry(
    text: str, position: int, kind: str, strings: dict[str, str]
) -> tuple[dict[str, str], int]:
    """The fields that follow the opening brace, and where the entry ends."""
    if kind in ("comment", "preamble"):
        return {}, _closed(text, position, "}") if text[position - 1] == "{" else len(text)
    if key := _KEY.match(text, position):
        position = key.end()
    fields: dict[str, str] = {}
    while not (end := _END.match(text, position)):
        if not (field := _FIELD.match(text, position)):
            raise PpimineError(_UNPAIRED)
        value, position = _value(text, field.end(), strings)
        fields.setdefault(field[1].strip().lower(), value)
    return fields, end.end()


def _value(text: str, position: int, strings: dict[str, str]) -> tuple[str, int]:
    parts, expansion = [], 0
    while True:
        if closer := {"{": "}", '"': '"'}.get(text[position : position + 1]):
            end = _closed(text, position + 1, closer)
            parts.append(text[position + 1 : end - 1])
        elif word := _WORD.match(text, position):
            end = word.end()
            parts.append(strings.get(word[0].lower(), word[0]))
            if (expansion := expansion + len(parts[-1])) > MAX_EXPANSION:
                raise PpimineError(f"its names expand to over {MAX_EXPANSION:,} characters")
        if not (join := _JOIN.match(text, end)):
            return "".join(parts), end
        position = join.end()


def _closed(text: str, position: int, closer: str) -> int:
    depth = 0
    for found in _DELIMITERS.finditer(text, position):
        if (mark := found[0]) == closer and not depth:
            return found.end()
        depth += (mark == "{") - (mark == "}")
    raise PpimineError(_UNPAIRED)


def _record(fields: defaultdict[str, str]) -> Record:
    in_pubmed = fields["eprinttype"].lower() in ("pmid", "pubmed")
    pmids = (fields[name] for name in ("pmid", "pubmed_id", "pubmed-id", "pubmedid"))
    return Record(
        title=plain(fields["title"]),
        abstract=plain(fields["abstract"]),
        pmid=fields["eprint"] if in_pubmed else next(filter(None, pmids), ""),
        doi=plain(fields["doi"].replace("--", "-{}-{}")),
        date=f"{fields['year']} {fields['date']}",
        kinds=f"{fields['type']};{fields['document_type']}",
        notes=f"{fields['note']}\n{fields['unique-id']}",
        links=fields["url"].replace("\\", ""),
    )
