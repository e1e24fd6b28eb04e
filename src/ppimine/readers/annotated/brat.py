"""brat: a .txt file, with its annotations beside it in an .ann file, or in an .a1 and an .a2."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

from ppimine.document import Document, Span
from ppimine.errors import PpimineError, naming
from ppimine.readers import text
from ppimine.readers.annotated import annotation_files, is_brat
from ppimine.readers.annotated.passages import pmid_in
from ppimine.readers.annotated.records import Annotations, Record, Relation
from ppimine.readers.annotated.standoff import Standoff
from ppimine.readers.metadata import paper_of
from ppimine.readers.source import Source, opened

_ORIGINS = (0, 1, 3)  # a byte order mark may have been counted, as a character or in bytes


def read(source: Source) -> Iterator[Document]:
    return (record.document for record in records(source))


def records(source: Source) -> Iterator[Record]:
    if not source.path or not is_brat(source) or not source.path.with_suffix(".txt").exists():
        raise PpimineError("brat annotations are read from NAME.ann, with their text in NAME.txt")
    path = source.path.with_suffix(".txt")
    with nullcontext(source) if path == source.path else _opened_beside(path) as own:
        (document,), paper = text.read(own), paper_of(pmid=pmid_in(path.stem))
    document = replace(document, id=paper.pmid or document.id, paper=paper)
    if not source.reading.given_mentions:
        yield Record(document)
        return
    standoff, annotations = Standoff(document.id, document.text), Annotations(document)
    for path in annotation_files(source.path):
        annotations.faults += _faults_of_adding(path, standoff)
    annotations.place(dict(standoff.identified_terms()), document.text, origins=_ORIGINS)
    yield annotations.record(_relations(standoff, annotations.spans()))


@contextmanager
def _opened_beside(path: Path) -> Iterator[Source]:
    """Its faults are reported under another file's name, so they give its own."""
    with naming(path.name), opened(path) as source:
        yield source


def _faults_of_adding(path: Path, standoff: Standoff) -> Iterator[str]:
    with _opened_beside(path) as source:
        for number, line in enumerate(source.lines(), start=1):
            try:
                standoff.add(line)
            except PpimineError as error:
                yield f"{path.name}: line {number}: {error}"


def _relations(standoff: Standoff, spans: Mapping[str, Span]) -> Iterator[Relation]:
    """What is said of one name holds for its equivalents: "Fas ligand (FasL)"."""
    same = {key: group for group in standoff.equivalents for key in group}
    negated, speculative = (
        {key for kind, key in standoff.modifiers if kind.lower().startswith(stem)}
        for stem in ("negat", "speculat")
    )
    for key, kind, one, other in _links(standoff):
        for a, b in product(same.get(one, [one]), same.get(other, [other])):
            if a in spans and b in spans:
                yield Relation(kind, spans[a], spans[b], key in negated, key in speculative)


def _links(standoff: Standoff) -> Iterator[tuple[str, str, str, str]]:
    """The themes of a binding bind each other, and an event's cause acts on its theme."""
    for key, (kind, terms) in standoff.relations.items():
        yield from ((key, kind, *pair) for pair in combinations(terms, 2))
    for key, event in standoff.events.items():
        if event.kind.lower() == "binding":
            yield from ((key, event.kind, *pair) for pair in combinations(event.role("Theme"), 2))
        causes, themes = (_terms_under(standoff, event.role(x)) for x in ("Cause", "Theme"))
        yield from ((key, event.kind, *pair) for pair in product(causes, themes))


def _terms_under(standoff: Standoff, keys: list[str]) -> list[str]:
    """An event stands for its themes: "the expression of A" for A."""
    seen = set(keys)
    for key in keys:
        if event := standoff.events.get(key):
            keys += (new := [theme for theme in event.role("Theme") if theme not in seen])
            seen.update(new)
    return [key for key in keys if key not in standoff.events]
