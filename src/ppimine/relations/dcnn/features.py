"""The blinded sentence of section 4.1, and the linguistic features of Table 3."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from ppimine.relations.dcnn.wordnet import hypernym
from ppimine.relations.parsed import FIRST, OTHER, SECOND, ParsedPair

BLINDED = {FIRST: "ENTITYONE", SECOND: "ENTITYTWO", OTHER: "BIOENTITY"}

Features = Iterator[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Instance:
    words: list[str]
    first: int  # where the partners are in `words`
    second: int
    features: list[str]  # as in "WORDS-BETWEEN-FIRST__treatment"


def instance(pair: ParsedPair, groups: Iterable[str]) -> Instance:
    found = (f"{name}__{value}" for group in groups for name, value in GROUPS[group](pair))
    first, second = pair.places.index(pair.first), pair.places.index(pair.second)
    return Instance(list(pair.words(BLINDED).values()), first, second, sorted(set(found)))


def lexical(pair: ParsedPair) -> Features:
    yield "WORDS-BETWEEN-NONE", "0" if pair.around()[1] else "1"
    yield from _context("WORDS", pair, pair.words(BLINDED))


def semantic(pair: ParsedPair) -> Features:
    """A word that has no hypernym gives no feature."""
    lemmas, tags = pair.parse.lemmas, pair.parse.tags
    parents = {i: hypernym(lemmas[i], tags[i]) for i in pair.places if i not in pair.roles}
    return _context("HYPER", pair, {i: parent for i, parent in parents.items() if parent})


def _context(kind: str, pair: ParsedPair, values: Mapping[int, str]) -> Features:
    before, between, after = pair.around()
    several = between if len(between) > 1 else []
    places = {
        "BETWEEN-ONE": [] if several else between,
        "BETWEEN-FIRST": several[:1],
        "BETWEEN-LAST": several[-1:],
        "BEFORE-FIRST": before[-1:],
        "BEFORE-SECOND": before[-2:-1],
        "AFTER-FIRST": after[:1],
        "AFTER-SECOND": after[1:2],
        "BETWEEN-BOWS": between,
    }
    for name, chosen in places.items():
        yield from ((f"{kind}-{name}", values[i]) for i in chosen if i in values)
    for one, other in pairwise(values[i] for i in between if i in values):
        yield f"{kind}-BETWEEN-BIGRAM", f"{one} {other}"


def dependency(pair: ParsedPair) -> Features:
    parse, blinded = pair.parse, pair.blinded(BLINDED)
    up, down = parse.path(pair.first, pair.second)
    steps = [f"{parse.relations[i]}<" for i in up[:-1]] + [f">{parse.relations[i]}" for i in down]
    yield "DEPS-TAG-PATH", " ".join(parse.tags[i] for i in up + down)
    yield "DEPS-LEMMA-PATH", " ".join(blinded.get(i, parse.lemmas[i]) for i in up + down)
    yield "DEPS-TYPE-PATH", " ".join(steps)


def parse_tree(pair: ParsedPair) -> Features:
    yield "PATH-ENCLOSED-TREE", str(pair.tree("path"))


def entity(pair: ParsedPair) -> Features:
    for kind, (one, other) in (("WORD", pair.pair.spellings), ("TYPE", pair.pair.types)):
        yield f"ENTITY-{kind}1", one
        yield f"ENTITY-{kind}2", other
        yield f"ENTITY-{kind}-PAIR", f"{one} {other}"


GROUPS: dict[str, Callable[[ParsedPair], Features]] = {
    "lexical": lexical,
    "dependency": dependency,
    "parse": parse_tree,
    "semantic": semantic,
    "entity": entity,
}
