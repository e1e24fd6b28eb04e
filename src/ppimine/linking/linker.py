"""From mentions to genes, one document at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ppimine.document import Document, Mention
from ppimine.errors import PpimineError
from ppimine.linking.coordination import end_of_list, expansions
from ppimine.linking.definitions import definitions, is_no_protein
from ppimine.linking.index import GeneIndex, Kind
from ppimine.linking.lexicon import Lexicon, Reading
from ppimine.linking.organisms import Organism, Organisms
from ppimine.linking.own_names import Dictionary, list_key, read_block_list
from ppimine.linking.species import BUNDLED_SPECIES, HUMAN, Species, species_called
from ppimine.linking.tables import read_table

File = str | os.PathLike[str]

ALSO_NAMED = 3.0  # added to a reading's score where another name in the text has no other
MARGIN = 1.0  # by which the best reading must lead, or the name stays without an ID
AMBIGUOUS = 3  # letters; aliases this short have many meanings outside the index
LONGEST = 200  # characters; no longer name is looked up


class Linker:
    def __init__(
        self,
        species: str | int | None = None,
        genes: File | Iterable[File] = (),
        dictionary: File | None = None,
        block: File | None = None,
    ) -> None:
        self._species = None if species is None else species_called(species)
        bundled = GeneIndex.open()
        paths = [genes] if isinstance(genes, str | os.PathLike) else genes
        tables = [read_table(Path(path), bundled) for path in paths]
        taxa = {named.gene.taxon for table in tables for named in table}
        taxa.update(known.taxa[0] for known in BUNDLED_SPECIES)
        if self._species and taxa.isdisjoint(self._species.taxa):
            raise PpimineError(
                f"no genes of {self._species.name}: only human, mouse and rat are bundled; "
                "give its gene_info file with --genes, from ppimine fetch genes"
            )
        self._lexicon = Lexicon([*map(GeneIndex.of, tables), bundled])
        self._dictionary = (
            None if dictionary is None else Dictionary(Path(dictionary), self._lexicon)
        )
        self._blocked = frozenset() if block is None else read_block_list(Path(block))

    def link(self, document: Document) -> Document:
        """A mention that has an ID keeps it. Those that prove to name no protein are dropped.

        An annotated document keeps its spans, and gets IDs only if it comes with none at all.
        """
        if document.annotated and any(mention.id for mention in document.mentions):
            described = map(self._described, self._unblocked(document.mentions))
            return replace(document, mentions=tuple(described))
        long_forms, others = self._abbreviations(document)
        mentions = self._unblocked(self._chosen(document, others))
        organisms = Organisms(document.text, mentions, self._species, self._known)
        short_forms = {long: short for short, long in long_forms.items()}

        questions = [
            (mention, organism, self._readings(name, organism.species, long_forms, short_forms))
            for mention, name, organism in self._names(document, mentions, organisms)
        ]
        sure = {readings[0].gene.id for _, _, readings in questions if len(readings) == 1}
        linked: dict[tuple[int, int, str | None], Mention] = {}
        for found in (_linked(*question, sure) for question in questions):
            linked.setdefault((found.start, found.end, found.id), found)  # "NPM/B23" is one gene
        return replace(document, mentions=tuple(linked.values()))

    def _chosen(self, document: Document, others: set[str]) -> Sequence[Mention]:
        """The mentions to link. In an annotated document, the dictionary gives only IDs."""
        mentions = document.mentions
        if not document.annotated:
            mentions = tuple(m for m in mentions if m.id or m.text not in others)
        if not self._dictionary:
            return mentions
        if not document.annotated:
            return self._dictionary.apply(replace(document, mentions=mentions)).mentions
        listed = self._dictionary.apply(replace(document, mentions=())).mentions
        by_span = {(m.start, m.end): m for m in listed}
        return [by_span.get((m.start, m.end), m) for m in mentions]

    def _unblocked(self, mentions: Sequence[Mention]) -> Sequence[Mention]:
        if not self._blocked:
            return mentions
        return [m for m in mentions if list_key(m.text) not in self._blocked]

    def _described(self, mention: Mention) -> Mention:
        if not (mention.id and (gene := self._lexicon.gene(mention.id))):
            return mention
        uniprot = mention.uniprot or gene.uniprot
        return replace(mention, symbol=gene.symbol, uniprot=uniprot, taxon=gene.taxon)

    def _known(self, name: str, species: Species = HUMAN) -> list[Reading]:
        """What a rodent lacks, such as IL-8, is the human protein."""
        found = self._lexicon.readings(name, species) if len(name) <= LONGEST else []
        return found if found or species not in BUNDLED_SPECIES - {HUMAN} else self._known(name)

    def _abbreviations(self, document: Document) -> tuple[dict[str, str], set[str]]:
        """The long forms of the names that the text defines, and those defined as no protein."""
        long_forms: dict[str, str] = {}
        others, by_end = set(), {m.end: m.text for m in document.mentions}
        for short, spans in definitions(document.text, set(by_end.values())):
            longs = [document.text[start:end] for start, end in spans]
            if long := next(filter(self._known, longs), by_end.get(spans[0][1])):
                long_forms.setdefault(short, long)
            elif is_no_protein(longs[-1], has_name=not by_end.keys().isdisjoint(range(*spans[-1]))):
                others.add(short)
        return long_forms, others - long_forms.keys()

    def _names(
        self, document: Document, mentions: Sequence[Mention], organisms: Organisms
    ) -> Iterator[tuple[Mention, str, Organism]]:
        """Each mention with the name to look up; "ERK1/2" comes once for each of its genes."""
        text = document.text
        added = range(0)  # to the last mention, where a list of endings followed it
        for mention in mentions:
            organism = organisms.of(mention)
            if mention.id:
                yield mention, "", organism
            elif mention.end - 1 not in added:
                reach = mention.end if document.annotated else end_of_list(text, mention.end)
                end, names = self._coordinated(text, mention, reach, organism.species)
                if end > mention.end:
                    added = range(mention.end, end)
                    mention = Mention(mention.start, end, text[mention.start : end])
                yield from ((mention, name, organism) for name in names)

    def _coordinated(
        self, text: str, mention: Mention, reach: int, species: Species
    ) -> tuple[int, list[str]]:
        for end in sorted({reach, mention.end}, reverse=True):
            names = expansions(text[mention.start : end])
            if len(names) > 1 and all(self._known(name, species) for name in names):
                return end, names
        name, parts = mention.text, []
        if "/" in name and "+" not in name and not self._known(name, species):  # not Na+/K+
            parts = [x for x in name.split("/") if len(x) > 2 and self._known(x, species)]
        return mention.end, parts or [name]

    def _readings(
        self, name: str, species: Species, long_forms: dict[str, str], short_forms: dict[str, str]
    ) -> list[Reading]:
        """Both forms of a definition mean what they share; if nothing, what the long one means."""
        if name not in long_forms and name not in short_forms:
            return self._known(name, species) if name else []
        long, short = long_forms.get(name, name), short_forms.get(name, name)
        by_long, by_short = self._known(long, species), self._known(short, species)
        shared = {reading.gene.id for reading in by_short}
        if not by_long and len(short) <= AMBIGUOUS:  # it may well stand for something else
            by_short = [x for x in by_short if x.kind < Kind.USUAL or not x.gene.taxon]
        found = [reading for reading in by_long if reading.gene.id in shared] or by_long or by_short
        return [x._replace(why=f"{short} is defined as {long}; {x.why}") for x in found]


def _linked(
    mention: Mention, organism: Organism, readings: list[Reading], sure: set[str]
) -> Mention:
    if not readings:
        return mention
    best = readings[0]
    if len(readings) > 1:
        bonus = 0 if best.kind == Kind.SYMBOL else ALSO_NAMED
        raised = (x._replace(score=x.score + bonus * (x.gene.id in sure)) for x in readings)
        best, second, *_ = sorted(raised, key=lambda reading: -reading.score)
        related = best.gene.id in second.gene.members or second.gene.id in best.gene.members
        if best.score - second.score < MARGIN and not related:
            return mention
    why = best.why
    if best.gene.taxon in organism.species.taxa:
        why += f"; {organism.species.name} {organism.why}"
    return best.gene.mention(mention.start, mention.end, mention.text, why)
