"""The unified XML of the PPI corpora (Pyysalo et al., 2008), and its TEES dialect.

The first lists every `<pair>` with its label. The second lists each `<interaction>`, and all
other pairs in a sentence are negative.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from lxml import etree

from ppimine.corpus import Corpus, LabelledPair
from ppimine.document import Document, Mention, Span
from ppimine.errors import PpimineError
from ppimine.readers.annotated.offsets import solid, stand_ins, trimmed
from ppimine.readers.markup import Element
from ppimine.readers.source import Source
from ppimine.relations.pairs import PROTEIN, Pair, excess

_ROLES = ("agent", "target")  # LLL's entity types, which would give the label away
_LABELS = {"true": True, "1": True, "false": False, "0": False}


def read(source: Source) -> Iterator[Document]:
    """With a passage for each sentence."""
    root = _parse(source.file)
    listed = root.find(".//pair") is not None
    for element in root.iter("document"):
        sentences = [x for x in element.iter("sentence") if _required(x, "text")]
        texts = (("body", _required(sentence, "text")) for sentence in sentences)
        document = Document.from_sections(_required(element, "id"), texts)
        yield _annotated(document, sentences, listed) if source.reading.given_mentions else document


def _annotated(document: Document, sentences: list[Element], listed: bool) -> Document:
    spans, notes = set[Span](), []
    for sentence, passage in zip(sentences, document.passages, strict=True):
        names = []
        for entity in sentence.iterfind("entity"):
            try:
                names.append(_parts(entity, _required(sentence, "text"), listed))
            except PpimineError as error:
                notes.append(f"annotation left out: {error}")
        spans |= {(passage.start + start, passage.start + end) for start, end in stand_ins(names)}
    mentions = tuple(Mention(*span, document.text[slice(*span)]) for span in sorted(spans))
    return replace(document, mentions=mentions, skipped=tuple(notes), annotated=True)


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
    spans = dict(zip(parts, stand_ins(list(parts.values())), strict=True))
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
        parts = [trimmed(text, start, end + extra) for start, end in given]
        found = solid("".join(text[start:end] for start, end in parts))
        inside = all(end + extra <= len(text) for _, end in given)
        if (
            inside
            and all(start < end for start, end in parts)
            and found == solid(expected or found)
        ):
            return parts
    raise _fault(entity, f"the sentence does not have {expected or 'a name'!r} at {offsets}")


def _required(element: Element, attribute: str) -> str:
    if (value := element.get(attribute)) is None:
        raise _fault(element, f"<{element.tag!s}> has no {attribute} attribute")
    return value


def _fault(element: Element, cause: str) -> PpimineError:
    return PpimineError(f"line {element.sourceline}: {cause}")
