"""Which organism each mention of a document belongs to."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ppimine.document import Mention
from ppimine.linking import species as known
from ppimine.linking.species import (
    BUNDLED_SPECIES,
    HINTS,
    HUMAN,
    KNOCKOUT,
    MAMMAL,
    TUMOUR,
    VIRUS,
    Species,
    named_species,
)

SENTENCE_REACH = 400  # characters

# "human recombinant p53" is human, but "in mice, p53" and "mice lack p53" say no such thing.
_ADJECTIVE = re.compile(
    r"(?: (?:recombinant|wild-type|protein|gene|homolog\w*|ortholog\w*)){0,3} ?"
)
_NOUNS = frozenset("humans patients women mice rats flies".split())
_MARKED = re.compile(r"(h)(?:[A-Z]\w\w|p\d\d)|([A-Z][a-z]{2}\d{1,3}p)$|(At)[A-Z]{2}|(Os)[A-Z]{2}")
_MARKS = (HUMAN, known.YEAST, known.ARABIDOPSIS, known.RICE)
_AS_IN_YEAST = re.compile(r"[A-Z][a-z]{2}\d{1,3}")
_AS_IN_RODENTS = re.compile(r"[A-Z][a-z]{2,}\d+[a-z]?")
_VIRAL = re.compile(
    r"(?i:tat|rev|nef|vp[rux]|vif|gag|pol|env|tax|core|spike|gp\d+|p24|p17)|RT|IN|PR|[A-Z]"
    r"|E\d[AB]?|(?i:ns|nsp|vp|ul|us|orf|icp|lmp|ie)-?\d+\w?"
)


class Organism(NamedTuple):
    species: Species
    why: str


class Organisms:
    """The evidence in one text. `chosen` yields only to a word that stands with the name."""

    def __init__(
        self,
        text: str,
        mentions: Sequence[Mention],
        chosen: Species | None,
        in_mammals: Callable[[str], object],
    ) -> None:
        everything = named_species(text)
        self._text, self._chosen = text, chosen
        self._named = [item for item in everything if item.species not in HINTS]
        self._starts = [item.start for item in self._named]
        hints = Counter(item.species for item in everything if item.species in HINTS)
        self._viral = VIRUS in hints
        self._beside = {m: species for m in mentions if (species := self._stated(m))}
        self._by_name = {m.text: species for m, species in reversed(self._beside.items())}
        counts = Counter(item.species for item in self._named)
        counts.update(x for x in dict.fromkeys(self._by_name.values()) if x not in (*counts, VIRUS))

        mammal = _likeliest_mammal(text, mentions, counts, hints)
        other = next((x for x, _ in counts.most_common() if x not in BUNDLED_SPECIES), mammal)
        mammalian = sum(counts[x] for x in BUNDLED_SPECIES) + (hints[MAMMAL] + hints[TUMOUR]) / 2
        main = other if counts[other] > mammalian else mammal
        self._main = Organism(main, "fits the text best" if counts else "is the default")
        self._mixed = main in BUNDLED_SPECIES and bool(counts.keys() - {main})
        is_yeast = other in (known.YEAST, known.FISSION_YEAST) and mammal is HUMAN
        self._yeast = other if is_yeast and 3 * counts[other] > mammalian else None
        if not mammalian and not counts:  # papers on yeast often do not say so
            spelled = {m.text for m in mentions if _AS_IN_YEAST.fullmatch(m.text)}
            if sum(not in_mammals(name) for name in spelled) >= max(2, len(spelled) / 3):
                self._main = Organism(known.YEAST, "fits the names best")

    def of(self, mention: Mention) -> Organism:
        if species := self._beside.get(mention):
            return Organism(species, "stands with the name")
        if self._chosen:
            return Organism(self._chosen, "was asked for")
        species = self._by_name.get(mention.text)
        if species and not {species, self._main.species} <= BUNDLED_SPECIES:
            return Organism(species, "stands with the name elsewhere")
        if self._yeast and _AS_IN_YEAST.fullmatch(mention.text):
            return Organism(self._yeast, "is named, and spells its proteins so")
        if self._mixed and len(near := self._in_sentence(mention)) == 1:
            return Organism(near.pop(), "is named in the sentence")
        return self._main

    def _stated(self, mention: Mention) -> Species | None:
        if self._viral and _VIRAL.fullmatch(mention.text):
            return VIRUS
        if before := bisect_right(self._starts, mention.start):
            start, end, species = self._named[before - 1]
            beside = end > mention.start or _ADJECTIVE.fullmatch(self._text, end, mention.start)
            if beside and self._text[start:end].lower() not in _NOUNS:
                return species
        marked = _MARKED.match(mention.text)
        return _MARKS[marked.lastindex - 1] if marked and marked.lastindex else None

    def _in_sentence(self, mention: Mention) -> set[Species]:
        start, end = max(mention.start - SENTENCE_REACH, 0), mention.end + SENTENCE_REACH
        start = max(self._text.rfind(". ", start, mention.start), start)
        end = stop if (stop := self._text.find(". ", mention.end, end)) >= 0 else end
        near = self._named[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return {item.species for item in near}


def _likeliest_mammal(
    text: str, mentions: Sequence[Mention], counts: Counter[Species], hints: Counter[Species]
) -> Species:
    """Papers on people say "human" less often than others say "mice", and graft tumours in mice.

    Knockouts, and symbols spelled like Sox2, speak for a rodent if one is named at all.
    """
    rodent = max(known.MOUSE, known.RAT, key=counts.__getitem__)
    if not counts[rodent]:
        return HUMAN
    spelled = len({m.text for m in mentions if _AS_IN_RODENTS.fullmatch(m.text)})
    for_rodent = counts[rodent] + min(hints[KNOCKOUT] + text.count("-/-"), 4) + min(spelled, 4)
    return rodent if for_rodent > 2 * counts[HUMAN] + 0.6 * min(hints[TUMOUR], 4) else HUMAN
