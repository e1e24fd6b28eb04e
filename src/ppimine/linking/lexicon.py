"""The genes that a name may mean in a species, each with a score and the reason for it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import log
from typing import NamedTuple

from ppimine.linking.index import REMEMBERED, Gene, GeneIndex, Kind
from ppimine.linking.species import BUNDLED_SPECIES, HUMAN, Species
from ppimine.linking.spelling import cased_key, is_phrase, loose_key, phrase_key, shorter_forms

# A score is the log of a gene's papers, plus these.
KINDS = {Kind.SYMBOL: 3.0, Kind.NAME: 2.5, Kind.USUAL: 1.2, Kind.ALIAS: 0.0}
SAME_CASE = 1.0
REORDERED = -1.0
BY_ORTHOLOG = -0.5
FAMILY = 8.0  # in place of its papers

_CALLED = {
    Kind.SYMBOL: "the symbol",
    Kind.NAME: "a name",
    Kind.USUAL: "an alias",
    Kind.ALIAS: "an alias",
}
_TOO_SHORT = re.compile(r"[A-Za-z]{1,2}|[A-Za-oq-z]\d{1,2}")  # for an alias to be trusted
_CASE_MATTERS = re.compile(r"p[A-Z]{3}|[A-Za-z]{1,2}$")  # pERK is not PERK, nor Ar AR


class Reading(NamedTuple):
    score: float
    gene: Gene
    kind: Kind
    why: str


class Lexicon:
    """Of two `indexes` that have a gene, the earlier gives its symbol."""

    def __init__(self, indexes: Iterable[GeneIndex]) -> None:
        self._indexes = list(indexes)
        self.readings = lru_cache(REMEMBERED)(self._readings)
        self.gene = lru_cache(REMEMBERED)(self._gene)
        self._counterpart = lru_cache(REMEMBERED)(self._in_species)

    def _gene(self, identifier: str, taxon: int | None = None) -> Gene | None:
        return next(filter(None, (index.gene(identifier, taxon) for index in self._indexes)), None)

    def _readings(self, name: str, species: Species) -> list[Reading]:
        """The best first. A shorter form of the name counts only if no longer one is known."""
        for form in shorter_forms(name):
            found = list(self._matches(form, species))
            if not found and form.endswith("s"):  # a plural names a family
                found = [x for x in self._matches(form[:-1], species) if not x.gene.taxon]
            if found:
                best: dict[str, Reading] = {}
                for reading in sorted(found, key=lambda reading: -reading.score):
                    best.setdefault(reading.gene.id, reading)
                return list(best.values())
        return []

    def _matches(self, form: str, species: Species) -> Iterator[Reading]:
        keys = {cased_key(form): SAME_CASE}
        if not _CASE_MATTERS.match(form):
            keys[loose_key(form)] = 0
        if is_phrase(form):
            keys[phrase_key(form)] = REORDERED
        for key, bonus in keys.items():
            for named, kind in (match for index in self._indexes for match in index.find(key)):
                if kind == Kind.ALIAS and named.taxon and _TOO_SHORT.fullmatch(form):
                    continue
                if gene := self._counterpart(named, species):
                    score = KINDS[kind] + bonus + (log(gene.papers + 5) if gene.taxon else FAMILY)
                    why = f"{form} is {_CALLED[kind]} of {named.symbol}"
                    if gene.id != named.id:
                        score, why = score + BY_ORTHOLOG, f"{why}, an ortholog"
                    yield Reading(score, gene, kind, why)

    def _in_species(self, gene: Gene, species: Species) -> Gene | None:
        """Among human, mouse and rat, a gene stands for its namesake, or else for its ortholog."""
        if gene.taxon in species.taxa:
            return self.gene(gene.id) if len(self._indexes) > 1 else gene
        if species not in BUNDLED_SPECIES:
            return None
        if not gene.taxon:
            return gene
        for namesake, kind in self._indexes[-1].find(loose_key(gene.symbol)):
            if kind == Kind.SYMBOL and namesake.taxon in species.taxa:
                return self.gene(namesake.id)
        human = gene.id if gene.taxon in HUMAN.taxa else gene.human
        return self.gene(human, species.taxa[0]) if human else None
