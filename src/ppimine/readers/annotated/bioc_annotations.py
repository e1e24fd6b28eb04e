"""The annotations and relations of a BioC document, at any of its levels."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ppimine.document import Document, Span
from ppimine.readers.annotated.proteins import field_key, is_protein
from ppimine.readers.annotated.records import Annotations, Record, Relation, Term, between_ids
from ppimine.readers.values import is_true, string, whole

Node = dict[str, Any]

_MALFORMED = (KeyError, TypeError, AttributeError, IndexError, ValueError)
_PARTNERS = ("role", "entity", "gene", "arg")  # infons that name them, with 1 or 2 after
_KINDS = ("type", "relation", "relationtype", "eventtype")


class _Piece(NamedTuple):
    """A passage or sentence with its own text."""

    offset: int
    text: str
    start: int | None  # in the document, unless it is left out


def annotated(
    document: Document,
    node: Node,
    passages: Sequence[Sequence[tuple[Node, str]]],
    starts: Sequence[int | None],
) -> Record:
    """`passages` has each passage's pieces of text, and `starts` its place in the document."""
    annotations, everywhere = Annotations(document), list[_Piece]()
    levels = [(node, everywhere)]
    for passage, texts, start in zip(node["passages"] or (), passages, starts, strict=True):
        pieces = []
        for owner, text in texts:
            pieces.append(_Piece(whole(owner.get("offset")) or 0, text, start))
            start = None if start is None else start + len(text)
        own = {id(owner): [piece] for (owner, _), piece in zip(texts, pieces, strict=True)}
        levels += [(x, own.get(id(x), pieces)) for x in (passage, *_listed(passage, "sentences"))]
        everywhere += pieces
    everywhere.sort(key=lambda piece: piece.offset)

    terms: dict[_Piece, dict[str, Term]] = defaultdict(dict)
    keys: dict[tuple[int | None, str], str] = {}  # IDs may start again in each passage
    for level, (owner, pieces) in enumerate(levels):
        for number, entry in enumerate(_listed(owner, "annotations"), start=1):
            name = string(entry.get("id"))
            key = f"annotation {name or number}"
            key += f" ({level}.{number})" if (None, name) in keys else ""
            keys[level, name] = key
            keys.setdefault((None, name), key)
            try:
                term = _term(entry)
                place = bisect_right(pieces, term.start, key=lambda piece: piece.offset)
                terms[pieces[max(place - 1, 0)]][key] = term
            except _MALFORMED:
                if is_protein(string(_infons(entry).get("type"))):
                    annotations.faults.append(f"{key}: it has no location in a passage")
    for piece, held in terms.items():
        annotations.place(held, piece.text, [(0, piece.start)], (piece.offset, 0))

    spans, relations = annotations.spans(), list[Relation]()
    for level, (owner, _) in enumerate(levels):
        for entry in _listed(owner, "relations"):
            names = [string(x.get("refid")) for x in _listed(entry, "nodes")]
            partners = [keys.get((level, x)) or keys.get((None, x)) for x in names]
            relations += _relations(entry, list(filter(None, partners)), spans)
    return annotations.record(relations)


def _listed(owner: Node, key: str) -> list[Node]:
    found = owner.get(key)
    return [x for x in found if isinstance(x, dict)] if isinstance(found, list) else []


def _infons(entry: Node) -> Node:
    found = entry.get("infons")
    return {field_key(k): v for k, v in found.items()} if isinstance(found, dict) else {}


def _term(entry: Node) -> Term:
    infons, parts = _infons(entry), []
    for location in entry["locations"]:
        start, length = whole(location["offset"]), whole(location["length"])
        if start is None or length is None:
            raise ValueError(location)
        parts.append((start, start + length))
    return Term.of(string(infons.get("type")), parts, string(entry.get("text")), infons)


def _relations(entry: Node, partners: list[str], spans: Mapping[str, Span]) -> Iterator[Relation]:
    """Between the annotations that its nodes name, or else between the IDs in its infons."""
    infons = _infons(entry)
    kind = next((string(infons[key]) for key in _KINDS if key in infons), "")
    negated = is_true(infons.get("negated") or infons.get("negation"))
    flags = negated, is_true(infons.get("speculative") or infons.get("speculation"))
    if partners[1:]:
        proteins = [spans[key] for key in partners if key in spans]
        yield from (Relation(kind, a, b, *flags) for a, b in combinations(proteins, 2))
        return
    for role in _PARTNERS:
        one, other = (_gene(infons.get(f"{role}{number}")) for number in "12")
        yield from between_ids(kind, one, other, *flags)


def _gene(partner: object) -> object:
    """PubTator3's JSON describes a partner in an object."""
    return partner.get("identifier") if isinstance(partner, dict) else partner
