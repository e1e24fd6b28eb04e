"""PubTator: `ID|t|title` and `ID|a|abstract`, then a line for each annotation and relation."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from ppimine.document import Document
from ppimine.readers.annotated.passages import Part, joined, pmid_in, title_of
from ppimine.readers.annotated.records import Annotations, Record, Relation, Term, between_ids
from ppimine.readers.faults import Faults
from ppimine.readers.metadata import paper_of
from ppimine.readers.source import Source
from ppimine.readers.values import whole

_TEXT = re.compile(r" *+([^\s|]++|[^|\t]++(?=\|[ta]\|))\|([\w -]{1,40})\|")


@dataclass
class Entry:
    """A record as the file has it. `notes` are the other lines, each with its number."""

    id: str
    parts: list[Part] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)

    @property
    def text(self) -> str:
        """What the offsets count."""
        return " ".join(part.text for part in self.parts)

    def annotations(self, faults: list[str]) -> tuple[dict[str, Term], list[Relation]]:
        terms, relations = {}, list[Relation]()
        for number, line in self.notes:
            name, *cells = (cell.strip() for cell in line.split("\t"))
            start, end = map(whole, (*cells, "", "")[:2])
            if name == self.id and start is not None and end is not None and len(cells) > 3:
                details = {"identifier": cells[4]} if cells[4:] else {}
                terms[f"line {number}"] = Term(cells[3], start, end, cells[2], details)
            elif name == self.id and start is None and len(cells) > 2:
                relations += between_ids(cells[0], cells[1], cells[2])
            else:
                faults.append(f"line {number}: neither a mention nor a relation of {self.id}")
        return terms, relations


def read(source: Source) -> Iterator[Document]:
    return (record.document for record in records(source))


def records(source: Source) -> Iterator[Record]:
    for entry in entries(source.lines()):
        paper = paper_of(title_of(entry.parts), pmid_in(entry.id, entry.parts[:1]))
        document, starts = joined(entry.id, entry.parts, paper)
        if not source.reading.given_mentions:
            yield Record(document)
            continue
        annotations = Annotations(document)
        terms, relations = entry.annotations(annotations.faults)
        places = accumulate((len(part.text) + 1 for part in entry.parts), initial=0)
        annotations.place(terms, entry.text, list(zip(places, starts, strict=False)))
        yield annotations.record(relations)


def entries(lines: Iterable[str]) -> Iterator[Entry]:
    """A title or another ID opens a record, with or without a blank line before it."""
    entry, faults = None, Faults("line")
    for number, line in enumerate(lines, start=1):
        line = line.removeprefix("\ufeff").removesuffix("\n")
        if found := _TEXT.match(line):
            name = found[1].strip()
            if not entry or name != entry.id or found[2] == "t":
                yield from filter(None, [entry])
                entry = Entry(name)
            entry.parts.append(Part(line[found.end() :], found[2]))
        elif entry and line.strip() and ("\t" in line or line.startswith(f"{entry.id} ")):
            entry.notes.append((number, line))
        elif line.strip():
            faults.add(number, "not PubTator, whose lines of text start with ID|t| or ID|a|")
    yield from filter(None, [entry])
    faults.check()
