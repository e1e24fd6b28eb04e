"""A pair of names in a sentence, as labelled corpora have it."""

from dataclasses import dataclass

from ppimine.document import Span
from ppimine.syntax.tokens import MAX_TOKENS, TOKEN

MAX_NAMES = 60  # in one sentence, for methods that read it once for each pair
PROTEIN = "protein"


@dataclass(frozen=True, slots=True)
class Pair:
    """`first` and `second`, in that order, are among `names`: spans of `text` that may overlap."""

    text: str
    names: tuple[Span, ...]
    first: Span
    second: Span
    types: tuple[str, str] = (PROTEIN, PROTEIN)

    @property
    def spellings(self) -> tuple[str, str]:
        return self.text[slice(*self.first)], self.text[slice(*self.second)]

    @property
    def nested(self) -> bool:
        return overlap(self.first, self.second)

    def others(self) -> list[Span]:
        """The other names to blind: the outermost of those that overlap neither partner."""
        kept: list[Span] = []
        for name in sorted(self.names, key=lambda span: (span[0], -span[1])):
            if not any(overlap(name, taken) for taken in (self.first, self.second, *kept[-1:])):
                kept.append(name)
        return kept


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def excess(text: str, names: int) -> str | None:
    """Why a sentence is too large to parse and to score pair by pair, if it is."""
    if names > MAX_NAMES:
        return f"it has {names:,} names, and the limit is {MAX_NAMES}"
    # Each border of a name may cut a token in two.
    if (tokens := len(TOKEN.findall(text))) > (limit := MAX_TOKENS - 2 * MAX_NAMES):
        return f"it has {tokens:,} tokens, and the limit is {limit}"
    return None
