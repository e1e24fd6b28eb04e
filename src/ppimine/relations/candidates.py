"""The pairs of names, within one sentence, that a pair scorer is asked about."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ppimine.document import Document, Span
from ppimine.relations.names import Name, names_of
from ppimine.sentences import sentences_of

_ON_ITSELF = re.compile(
    r"homo-?(?:di|tri|tetra|oligo|multi)mer|homo(?:typic|philic|meric)|self-?(?:assoc|interact)"
    r"|auto-?(?:phosphoryl|ubiquit|acetyl|regulat)|\b(?:its|their) own\b|\b(?:to|with) itself\b"
)


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    names: list[Name]
    reflexive: bool  # it speaks of a protein that binds or acts on itself

    def pairs(self) -> list[tuple[int, int]]:
        """Places in `names`. Only a reflexive sentence pairs a protein with itself."""
        numbered = combinations(enumerate(self.names), 2)
        return [
            (i, j) for (i, a), (j, b) in numbered if self.reflexive or a.keys.isdisjoint(b.keys)
        ]

    def parts(self, text: str) -> list[str]:
        """The text before, between and after the names."""
        starts = [self.span[0], *(name.end for name in self.names)]
        ends = [*(name.start for name in self.names), self.span[1]]
        return [text[start:end] for start, end in zip(starts, ends, strict=True)]

    def unscored(self, cause: str) -> str:
        """The note for `Document.skipped`."""
        return f"sentence at character {self.span[0]}: pairs not scored: {cause}"


def candidate_sentences(document: Document) -> Iterator[Sentence]:
    """The sentences with two names or more. A split that would fall inside a name is left out."""
    names = names_of(document)
    if len(names) < 2:
        return
    starts = [name.start for name in names]
    opened = None
    for start, end in sentences_of(document):
        opened = start if opened is None else opened
        inside = names[bisect_left(starts, opened) : bisect_left(starts, end)]
        if not inside or inside[-1].end <= end:
            if len(inside) > 1:
                yield Sentence(
                    (opened, end), inside, _is_reflexive(document.text[opened:end], inside)
                )
            opened = None


def _is_reflexive(text: str, names: list[Name]) -> bool:
    repeats = len(frozenset().union(*(name.keys for name in names))) < sum(
        len(x.keys) for x in names
    )
    return repeats and bool(_ON_ITSELF.search(text))
