"""BioNLP events collapsed to typed pairs.

The themes of one binding bind each other. A cause acts on the proteins under its theme, followed
through nested events with the signs multiplied: "loss of A reduced B" means that A activates B.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from ppimine.document import PHYSICAL, REGULATORY, TYPES, Document
from ppimine.readers.annotated.standoff import Event, Standoff
from ppimine.relations.onepass.inputs import ASSERTED, NEGATED, SPECULATIVE
from ppimine.training.corpora.names import PROTEIN_KINDS, marked
from ppimine.training.onepass.examples import MODIFICATIONS, Example, unlabelled

_GENIA = ("binding", "phosphorylation", *REGULATORY)
ANNOTATED = {  # the types that each corpus marks wherever they are stated
    "bionlp-st-2013-pc": (*PHYSICAL[:-1], *REGULATORY),
    "bionlp-st-2013-ge": _GENIA,
    "bionlp-st-2013-cg": _GENIA,
    "bionlp-st-2009": _GENIA,
    "bionlp-st-2011-id": _GENIA,
    "bionlp-st-2011-epi": MODIFICATIONS[:-1],
}

_SIGNS = (
    dict.fromkeys(["Positive_regulation", "Activation", "Gene_expression", "Transcription"], 1)
    | dict.fromkeys(["Translation", "Pathway"], 1)
    | dict.fromkeys(["Negative_regulation", "Inactivation", "Protein_catabolism"], -1)
    | dict.fromkeys(["Degradation", "Catabolism"], -1)
)
_BY_SIGN = {1: "activation", -1: "inhibition", 0: "regulation"}
_DIRECT = re.compile(r"by$|mediat|cataly|ylat|ubiquitinat|substrate", re.IGNORECASE)
_LOSS = re.compile(
    r"s[ih]RNA|RNAi|knock|deficien|deplet|silenc|-/-|null|dominant.negative|inhibitors?\b|mutant"
    r"|anti-|antibod|antisense|lacking|absence|loss of|delet",
    re.IGNORECASE,
)
_NUCLEIC_ACID = re.compile(
    r"\W{0,2}(?:[\w-]+ ){0,2}?(?:promoter|enhancer|genes?|locus|mRNA|DNA|element|LTR)s?\b"
)
_QUESTION = re.compile(
    r"whether|\bif\b|investigat|examin|\btest|studied|analy[sz]|evaluat|assess|explor|determin"
    r"|unknown|unclear|not known|to study",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Link:
    a: str
    b: str
    kinds: tuple[str, ...]
    event: str | None = None  # without one, the pair may or may not be of these kinds


def event_examples(standoff: Standoff, tagged: Document, corpus: str) -> Iterator[Example]:
    """`tagged` adds the names that the corpus leaves out; they are blinded, and not paired."""
    terms = {key: t for key, t in standoff.terms.items() if t.kind in PROTEIN_KINDS}
    gold = [(term.start, term.end) for term in terms.values()]
    added = [
        (m.start, m.end)
        for m in tagged.mentions
        if not any(start < m.end and m.start < end for start, end in gold)
    ]
    links = sorted(_links(standoff), key=lambda link: link.event is not None)
    for sentence, blank in unlabelled(marked(standoff.id, standoff.text, gold + added)):
        place = {
            key: number
            for number, name in enumerate(sentence.names)
            for key, term in terms.items()
            if name.start <= term.start < name.end
        }
        pairs = [pair for pair in blank.pairs if set(pair) <= set(place.values())]
        example = Example.unknown(blank.parts, pairs)
        if not pairs or not (example.may_modify or "binding" in ANNOTATED[corpus]):
            continue
        example.from_events = True
        example.deny(ANNOTATED[corpus] + (() if example.may_modify else MODIFICATIONS))
        for link in links:
            for a, b in product(_places(standoff, link.a, place), _places(standoff, link.b, place)):
                if link.event is None:
                    example.forget(a, b, link.kinds)
                else:
                    example.state(a, b, link.kinds[0], _mood(standoff, link.event, example.parts))
        example.keep_specific()
        yield example


def _places(standoff: Standoff, term: str, place: dict[str, int]) -> set[int]:
    same = next((group for group in standoff.equivalents if term in group), [term])
    return {place[key] for key in same if key in place}


def _mood(standoff: Standoff, event: str, parts: list[str]) -> int:
    """BioNLP's speculation covers hedged findings too; here only open questions count."""
    hedged = ("Speculation", event) in standoff.modifiers
    if "whether" in parts[0].lower() or (hedged and any(map(_QUESTION.search, parts))):
        return SPECULATIVE
    return NEGATED if ("Negation", event) in standoff.modifiers else ASSERTED


def _links(standoff: Standoff) -> Iterator[_Link]:
    for key, event in standoff.events.items():
        if event.kind in ("Binding", "Dissociation"):
            for a, b in combinations(event.role("Theme") + event.role("Product"), 2):
                if any(_is_nucleic_acid(standoff, term, event) for term in (a, b)):
                    yield _Link(a, b, REGULATORY)
                else:
                    yield _Link(a, b, ("binding",), key if event.kind == "Binding" else None)
        for cause, theme in product(event.role("Cause"), event.role("Theme")):
            yield from _effects(standoff, key, cause, theme)


def _effects(standoff: Standoff, key: str, cause: str, theme: str) -> Iterator[_Link]:
    event, inner = standoff.events[key], standoff.events.get(theme)
    for a, b in product(_involved(standoff, cause), _involved(standoff, theme)):
        yield _Link(a, b, REGULATORY)
    modification = _modification(event) or (inner and _modification(inner))
    for (a, a_sign), (b, b_sign) in product(_under(standoff, cause), _under(standoff, theme)):
        trigger = standoff.terms[event.trigger]
        direct = event.kind == "Catalysis" or bool(_modification(event))
        if event.kind == "Positive_regulation" and a == cause:
            direct = bool(_DIRECT.search(standoff.text[trigger.start : trigger.end]))
        if modification and direct:
            yield _Link(a, b, (modification,), key)
            continue
        if modification not in (None, "phosphorylation") and event.kind == "Positive_regulation":
            yield _Link(a, b, TYPES[1:])  # "promotes ubiquitination" is said of ligases too
            continue
        start, end = standoff.terms[a].start, standoff.terms[a].end
        unmarked_loss = a_sign > 0 and _LOSS.search(standoff.text, max(start - 20, 0), end + 20)
        if a_sign and not unmarked_loss:
            yield _Link(a, b, (_BY_SIGN[a_sign * _SIGNS.get(event.kind, 0) * b_sign],), key)


def _modification(event: Event) -> str | None:
    kind = event.kind.lower()
    if kind in MODIFICATIONS:
        return kind
    other = kind.endswith(("ylation", "ubiquitination", "protein_modification", "_processing"))
    return "modification" if other and not kind.startswith("dna") else None


def _under(standoff: Standoff, key: str) -> Iterator[tuple[str, int]]:
    """The terms that an event is about, each with 1 for more of it, -1 for less, 0 for neither."""
    if key not in standoff.events:
        yield key, 1
    elif (event := standoff.events[key]).kind != "Binding":
        for theme in event.role("Theme") + event.role("Participant"):
            for term, sign in _under(standoff, theme):
                yield term, sign * _SIGNS.get(event.kind, 0)


def _involved(standoff: Standoff, key: str) -> list[str]:
    if key not in standoff.events:
        return [key]
    arguments = standoff.events[key].arguments
    return [term for _, target in arguments for term in _involved(standoff, target)]


def _is_nucleic_acid(standoff: Standoff, term: str, event: Event) -> bool:
    starts = [standoff.terms[term].end, *(standoff.terms[s].start for s in event.role("Site"))]
    return any(_NUCLEIC_ACID.match(standoff.text, start) for start in starts)
