"""Relations as the labels of the pairs of proteins that share a sentence."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from ppimine.corpus import LabelledPair
from ppimine.document import Document, Span
from ppimine.errors import PpimineError
from ppimine.readers.annotated.records import Record, Relation
from ppimine.relations.pairs import Pair, excess
from ppimine.sentences import sentences_of

Labels = dict[frozenset[Span | str], bool | None]  # None where the file leaves it open

_INTERACTION = re.compile(
    r"^$|^ppi|bind|bound|interact|complex[\W_]?formation|ylat|ubiquitin|modif|cleav|cataly"
    r"|activat|inhibit|regulat|stimulat|repress|correlat|associat",
    re.IGNORECASE,
)
_DENIED = re.compile(r"^no|(?<![a-z])(?:no[nt]?|neg|negated|false)(?![a-z])")
_MUTATIONS_ONLY = "PPIm"  # BioCreative VI marks only the interactions that a mutation affects
_PUBLIC_NAME = re.compile(r"\d{5,9}|PMC-?\d{5,9}(?:-.*)?")

_log = logging.getLogger(__name__)


def labelled_pairs(records: Sequence[Record], corpus: str) -> list[LabelledPair]:
    """What is left out is logged as a warning."""
    relations = [relation for record in records for relation in _among_proteins(record)]
    if not (counted := [x for x in relations if _counts(x.kind)]):
        kinds = ", ".join(sorted({x.kind for x in relations})[:8]) or "none"
        raise PpimineError(f"no relation is an interaction of two proteins; their types: {kinds}")
    by_ids = any(isinstance(relation.a, str) for relation in counted)
    otherwise = None if any(x.kind == _MUTATIONS_ONLY for x in counted) else False

    pairs, notes = [], list[str]()
    for record in records:
        document, labels = record.document, _labels(record.relations)
        name = document.paper.pmid or document.id
        paper = name if document.paper.pmid or _PUBLIC_NAME.fullmatch(name) else f"{corpus}/{name}"
        notes += (f"document {name}: {note}" for note in document.skipped)
        for pair, one, other in _pairs(document, notes):
            stated = {labels[x] for x in map(frozenset, product(one, other)) if x in labels}
            unknown = None in stated or (by_ids and not (one[1:] and other[1:]))
            if (label := True in stated or (None if unknown else otherwise)) is not None:
                pairs.append(LabelledPair(pair, label, document.id, paper))

    if others := Counter(x.kind for x in relations if not _counts(x.kind)):
        kinds = ", ".join(f"{kind} ({count:,})" for kind, count in others.most_common(8))
        _log.warning("warning: %s: not counted as interactions: %s", corpus, kinds)
    if otherwise is None:
        _log.warning("warning: %s: PPIm gives no negative pairs, so only recall counts", corpus)
    if notes:
        more = f"; {len(notes) - 1:,} more such warnings are not shown" if notes[1:] else ""
        _log.warning("warning: %s: %s%s", corpus, notes[0], more)
    return pairs


def _counts(kind: str) -> bool:
    return bool(_INTERACTION.search(kind)) and not _DENIED.search(kind.lower())


def _among_proteins(record: Record) -> list[Relation]:
    """A bare number may be the ID of a disease or a species too."""
    known = {key for x in record.document.mentions for key in (x.id, (x.start, x.end))}
    return [x for x in record.relations if x.a in known and x.b in known]


def _labels(relations: Sequence[Relation]) -> Labels:
    labels: Labels = {}
    for relation in relations:
        if _counts(relation.kind) and not relation.negated:
            partners = frozenset((relation.a, relation.b))
            labels[partners] = True if not relation.speculative else labels.get(partners)
    return labels


def _pairs(
    document: Document, notes: list[str]
) -> Iterator[tuple[Pair, list[Span | str], list[Span | str]]]:
    """Each with what relations may call its two partners: the span, and then the IDs."""
    ids: dict[Span, list[Span | str]] = defaultdict(list)
    for mention in document.mentions:
        ids[mention.start, mention.end] += filter(None, [mention.id])
    for (start, end), spans in _sentences(document, sorted(ids)):
        text = document.text[start:end]
        if cause := excess(text, len(spans)):
            notes.append(f"document {document.id}: sentence at character {start} left out: {cause}")
            continue
        names = tuple((first - start, last - start) for first, last in spans)
        for (first, a), (second, b) in combinations(zip(names, spans, strict=True), 2):
            yield Pair(text, names, first, second), [a, *ids[a]], [b, *ids[b]]


def _sentences(document: Document, spans: list[Span]) -> Iterator[tuple[Span, list[Span]]]:
    """Those with two names or more. A split that would fall inside a name is left out."""
    opened, first, last, reach = None, 0, 0, 0
    for start, end in sentences_of(document):
        opened = start if opened is None else opened
        while last < len(spans) and spans[last][0] < end:
            reach, last = max(reach, spans[last][1]), last + 1
        if reach <= end:
            if last - first > 1:
                yield (opened, end), spans[first:last]
            opened, first = None, last
