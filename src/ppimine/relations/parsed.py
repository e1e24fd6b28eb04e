"""Pairs on their sentence's parse. A sentence is parsed once, however many pairs it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ppimine.document import Span
from ppimine.relations.pairs import Pair
from ppimine.syntax.parse import Parse
from ppimine.syntax.parser import Parser
from ppimine.syntax.tokens import TOKEN, normal
from ppimine.syntax.trees import Tree

FIRST, SECOND, OTHER = "first", "second", "other"
STAND_IN = "Pax6"  # the parser reads each name as this one noun

_parser = cache(Parser)


@dataclass(frozen=True, slots=True)
class ParsedPair:
    """Each name is blinded: its head token stands for it, and its other tokens are left out.

    `roles` has FIRST, SECOND or OTHER for each such head. The partners of a nested pair are one
    token, whose role is one of Choi's four keywords.
    """

    pair: Pair
    parse: Parse
    places: list[int]  # the tokens that remain
    roles: dict[int, str]
    first: int
    second: int

    def blinded(self, names: Mapping[str, str]) -> dict[int, str]:
        """The word for each name's place, given the word for each role."""
        return {place: names.get(role, role) for place, role in self.roles.items()}

    def words(self, names: Mapping[str, str]) -> dict[int, str]:
        """By place: the blinded names, and the other words in their normal form."""
        blinded = self.blinded(names)
        return {i: blinded.get(i) or normal(self.parse.words[i]) for i in self.places}

    def around(self) -> tuple[list[int], list[int], list[int]]:
        """The places before, between and after the partners."""
        first, second = self.places.index(self.first), self.places.index(self.second)
        return self.places[:first], self.places[first + 1 : second], self.places[second + 1 :]

    def tree(self, extent: str) -> Tree:
        """The constituency tree of the whole `sentence`, or the smallest `phrase` with the pair.

        The path-enclosed tree (`path`) is that phrase without the words before and after the pair.
        The `dependency` extent is the smallest phrase over the shortest dependency path, with only
        that path's words.
        """
        kept = set(self.places)
        if extent == "sentence":
            return self.parse.tree.pruned(kept)
        if extent == "path":
            kept &= set(range(self.first, self.second + 1))
        elif extent == "dependency":
            kept &= set().union(*self.parse.path(self.first, self.second))
        ends = (self.first, self.second) if extent == "phrase" else (min(kept), max(kept))
        return self.parse.tree.enclosing(*ends).pruned(kept)


def parse_pairs(pairs: Sequence[Pair]) -> list[ParsedPair]:
    tokens = {key: _tokens(*key) for key in dict.fromkeys((p.text, p.names) for p in pairs)}
    parses = dict(zip(tokens, _parser().parse([w for w, _ in tokens.values()]), strict=True))
    return [_blind(p, parses[p.text, p.names], tokens[p.text, p.names][1]) for p in pairs]


def nesting(first: Span, second: Span) -> str:
    """Choi's keyword for names that overlap. Where neither holds the other, the longer is OVER."""
    if second[0] <= first[0] and first[1] <= second[1]:
        return "TWO_HAS_ONE"
    if first[0] <= second[0] and second[1] <= first[1]:
        return "ONE_HAS_TWO"
    return "ONE_OVER_TWO" if first[1] - first[0] >= second[1] - second[0] else "TWO_OVER_ONE"


def _tokens(text: str, names: tuple[Span, ...]) -> tuple[list[str], dict[int, int]]:
    """The words to parse, and how many of them come before each border of a name."""
    words: list[str] = []
    before = {0: 0}
    for start, end in pairwise(sorted({0, len(text)}.union(*names))):
        words += [STAND_IN] if (start, end) in names else TOKEN.findall(text[start:end])
        before[end] = len(words)
    return words, before


def _blind(pair: Pair, parse: Parse, before: dict[int, int]) -> ParsedPair:
    partners = [(pair.first, FIRST), (pair.second, SECOND)]
    if pair.nested:
        both = pair.first[0], max(pair.first[1], pair.second[1])
        partners = [(both, nesting(pair.first, pair.second))]
    roles, hidden = {}, set()
    for (start, end), role in partners + [(name, OTHER) for name in pair.others()]:
        tokens = range(before[start], before[end])
        head = max(i for i in tokens if parse.governors[i] not in tokens)
        roles[head] = role
        hidden |= set(tokens) - {head}
    heads = list(roles)[: len(partners)]
    places = [i for i in range(len(parse.words)) if i not in hidden]
    return ParsedPair(pair, parse, places, roles, heads[0], heads[-1])
