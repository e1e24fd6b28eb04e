"""The unified XML of the PPI corpora (Pyysalo et al., 2008), and its TEES dialect.

The first lists every `<pair>` with its label. The second lists each `<interaction>`, and all
other pairs in a sentence are negative.
"""

import io
import re
from collections.abc import Iterator
from itertools import combinations

from lxml import etree

from ppimine.corpus import Corpus, LabelledPair
from ppimine.document import Document, Span
from ppimine.errors import PpimineError
from ppimine.readers.source import Source
from ppimine.relations.pairs import PROTEIN, Pair, excess, overlap

Element = etree._Element

_ROLES = ("agent", "target")  # LLL's entity types, which would give the label away
_LABELS = {"true": True, "1": True, "false": False, "0": False}


def read(source: Source) -> Iterator[Document]:
    """The text alone, with a passage for each sentence."""
    for document in _parse(source.file).iter("document"):
        texts = (_required(sentence, "text") for sentence in document.iter("sentence"))
        yield Document.from_sections(_required(document, "id"), (("body", x) for x in texts))


def read_labels(file: io.BufferedReader, name: str) -> Corpus:
    root = _parse(file)
    name, listed = root.get("source") or name, root.find(".//pair") is not None
    pairs = []
    for document in root.iter("document"):
        identifier = _required(document, "id")
        pmid = (document.get("PMID") or document.get("origId") or "").strip()
        paper = pmid if re.fullmatch(r"\d{5,9}", pmid) else f"{name}/{identifier}"
        for sentence in document.iter("sentence"):
            found = _pairs(sentence, listed)
            pairs += [LabelledPair(pair, label, identifier, paper) for pair, label in found]
    return Corpus(name, tuple(pairs))


def _parse(file: io.BufferedReader) -> Element:
    if not file.peek(1):
        raise PpimineError("the file is empty")
    events = etree.iterparse(file, ("start", "end"), no_network=True)
    try:
        _, root = next(events)
        if root.tag != "corpus":
            raise _fault(root, f"not corpus XML: its root is <{root.tag!s}>, not <corpus>")
        for event, element in events:
            if event == "end" and element.tag in ("sentenceanalyses", "analyses"):
                element.clear()  # other parsers' output, which is most of a file
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        raise PpimineError(f"line {error.lineno}: not corpus XML, or damaged ({cause})") from error
    return root


def _pairs(sentence: Element, listed: bool) -> Iterator[tuple[Pair, bool]]:
    """In reading order, since the order of a file's entities or pairs may tell the label."""
    text, entities = _required(sentence, "text"), sentence.findall("entity")
    if len(entities) > 1 and (cause := excess(text, len(entities))):
        raise _fault(sentence, f"the sentence is too long: {cause}")
    parts = {_required(entity, "id"): _parts(entity, text, listed) for entity in entities}
    if len(parts) < len(entities):
        raise _fault(sentence, "two of the sentence's entities have one id")
    spans = {name: _telling_part(own, list(parts.values())) for name, own in parts.items()}
    kinds = {entity.get("id"): entity.get("type", PROTEIN) for entity in entities}
    kinds = {name: PROTEIN if kind.lower() in _ROLES else kind for name, kind in kinds.items()}

    labels = {} if listed else dict.fromkeys(map(frozenset, combinations(spans, 2)), False)
    for element in sentence.iterfind("pair" if listed else "interaction"):
        partners = frozenset(_required(element, side) for side in ("e1", "e2"))
        if unknown := partners - spans.keys():
            raise _fault(element, f"{min(unknown)!r} is no entity of this sentence")
        labels[partners] = _label(element) or labels.get(partners, False)
    names = tuple(sorted(set(spans.values())))
    for a, b in combinations(sorted(spans, key=spans.__getitem__), 2):
        if (label := labels.get(frozenset((a, b)))) is not None:
            yield Pair(text, names, spans[a], spans[b], (kinds[a], kinds[b])), label


def _label(element: Element) -> bool:
    if element.tag == "interaction":
        return element.get("type") != "neg"
    if (value := _required(element, "interaction").strip().lower()) not in _LABELS:
        raise _fault(element, f"interaction must be True or False, not {value!r}")
    return _LABELS[value]


def _parts(entity: Element, text: str, inclusive: bool) -> list[Span]:
    """Ends are inclusive in one dialect and exclusive in the other; the entity's text decides."""
    offsets, expected = _required(entity, "charOffset"), entity.get("text")
    if not re.fullmatch(r"\d{1,9}-\d{1,9}(, ?\d{1,9}-\d{1,9})*", offsets):
        raise _fault(entity, f"charOffset must be START-END, not {offsets!r}")
    given = [(int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", offsets)]
    for extra in (inclusive, not inclusive):
        parts = [_trimmed(text, start, end + extra) for start, end in given]
        found = "".join(text[start:end] for start, end in parts)
        inside = all(end + extra <= len(text) for _, end in given)
        if inside and all(start < end for start, end in parts) and _same(found, expected or found):
            return parts
    raise _fault(entity, f"the sentence does not have {expected or 'a name'!r} at {offsets}")


def _trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    return start + len(part) - len(part.lstrip()), start + len(part.rstrip())


def _same(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())


def _telling_part(parts: list[Span], everyone: list[list[Span]]) -> Span:
    """A discontinuous name stands at its least shared part: "3" for the Arp3 of "Arp2/3"."""
    return min(parts, key=lambda part: sum(overlap(part, x) for own in everyone for x in own))


def _required(element: Element, attribute: str) -> str:
    if (value := element.get(attribute)) is None:
        raise _fault(element, f"<{element.tag!s}> has no {attribute} attribute")
    return value


def _fault(element: Element, cause: str) -> PpimineError:
    return PpimineError(f"line {element.sourceline}: {cause}")
