"""What BioC, PubTator and brat have in common: terms in a text, and relations between them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ppimine.document import Document, Mention, Span
from ppimine.readers.annotated.offsets import Mark, located, stand_ins
from ppimine.readers.annotated.proteins import identifiers, is_protein, mentions_of


@dataclass(frozen=True, slots=True)
class Term:
    """An annotation of any kind, with the file's own offsets. `details` may hold its IDs."""

    kind: str
    start: int
    end: int
    text: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)
    fragments: tuple[Span, ...] = ()  # if it is discontinuous

    @classmethod
    def of(cls, kind: str, parts: Sequence[Span], text: str, details: Mapping[str, Any]) -> "Term":
        parts = sorted(parts)
        return cls(kind, parts[0][0], parts[-1][1], text, details, (*parts,) if parts[1:] else ())


class Relation(NamedTuple):
    """Between two mentions, each given by its span, or between two IDs."""

    kind: str
    a: Span | str
    b: Span | str
    negated: bool = False
    speculative: bool = False


class Record(NamedTuple):
    document: Document
    relations: tuple[Relation, ...] = ()


class Annotations:
    """One document's protein mentions, as they are placed. A faulty one costs only itself."""

    def __init__(self, document: Document) -> None:
        self.faults: list[str] = []
        self._document = document
        self._parts: dict[str, list[Span]] = {}
        self._terms: dict[str, Term] = {}

    def place(
        self,
        terms: Mapping[str, Term],
        text: str,
        stretches: Sequence[tuple[int, int | None]] = ((0, 0),),
        origins: Sequence[int] = (0,),
    ) -> None:
        """A term's key names it in messages. Each of `stretches` is a place in `text` with the
        same place in the document, or None where the document leaves the text out from there.
        `text` starts at one of `origins` in the file's offsets.
        """
        marks = [Mark(x.fragments or ((x.start, x.end),), x.text) for x in terms.values()]
        for (key, term), parts in zip(terms.items(), located(text, marks, origins), strict=True):
            first = parts[0][0] if parts else 0
            here, there = stretches[bisect_right(stretches, first, key=lambda x: x[0]) - 1]
            if there is None or not is_protein(term.kind):
                continue
            moved = [(start - here + there, end - here + there) for start, end in parts]
            if parts and _slices(self._document.text, moved) == _slices(text, parts):
                self._parts[key], self._terms[key] = moved, term
            else:
                name = repr(term.text[:80]) if term.text else "the name"
                self.faults.append(f"{key}: {name} is not in the text at {term.start}-{term.end}")

    def spans(self) -> dict[str, Span]:
        return dict(zip(self._parts, stand_ins(list(self._parts.values())), strict=True))

    def record(self, relations: Iterable[Relation] = ()) -> Record:
        mentions: dict[tuple[Span, str | None], Mention] = {}
        for key, span in sorted(self.spans().items(), key=lambda item: item[1]):
            for mention in mentions_of(self._terms[key].details, span, self._document.text):
                mentions.setdefault((span, mention.id), mention)
        stated, notes = tuple(relations), self.faults[:1]
        if more := len(self.faults[1:]):
            notes = [f"{notes[0]} (and {more:,} more)"]
        document = replace(
            self._document,
            mentions=tuple(mentions.values()),
            skipped=tuple(f"annotation left out: {note}" for note in notes),
            annotated=True,
        )
        return Record(document, stated)


def between_ids(kind: str, one: object, other: object, *flags: bool) -> Iterator[Relation]:
    return (Relation(kind, a, b, *flags) for a in identifiers(one) for b in identifiers(other))


def _slices(text: str, parts: list[Span]) -> list[str]:
    return [text[start:end] for start, end in parts]
