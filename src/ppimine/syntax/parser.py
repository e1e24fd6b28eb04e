"""The bundled parser: tags, lemmas, dependencies and constituents from one network pass."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from ppimine.batching import batched, grouped
from ppimine.errors import PpimineError
from ppimine.models import ASSETS, open_model
from ppimine.syntax.decoding import best_brackets, best_governors
from ppimine.syntax.features import Features
from ppimine.syntax.lemmas import apply_rule
from ppimine.syntax.parse import Parse
from ppimine.syntax.tokens import MAX_TOKENS
from ppimine.syntax.trees import from_brackets

LABELS = "labels.json"
BATCH_CELLS = 30_000  # a pass takes memory as the squares of its sentences' lengths


class Parser:
    def __init__(self, folder: Path = ASSETS / "parser") -> None:
        self._session = open_model(folder, "parser")
        self._labels: dict[str, list[str]] = json.loads((folder / LABELS).read_bytes())
        self._features = Features(self._labels["words"])

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """Each sentence is a sequence of tokens, as `TOKEN.findall` gives them."""
        for words in sentences:
            if not 0 < len(words) <= MAX_TOKENS:
                raise PpimineError(f"the parser takes 1 to {MAX_TOKENS} tokens, not {len(words):,}")
        parses = {
            parse.words: parse
            for group in grouped(dict.fromkeys(map(tuple, sentences)), len)
            for batch in batched(group, lambda words: (len(words) + 2) ** 2, BATCH_CELLS)
            for parse in self._parse_batch(batch)
        }
        return [parses[tuple(words)] for words in sentences]

    def _parse_batch(self, batch: list[tuple[str, ...]]) -> Iterator[Parse]:
        outputs = self._session.run(None, self._features.pack(batch))
        tag_scores, rule_scores, arcs, relations, spans, phrases = outputs
        best_tags, best_rules = tag_scores.argmax(-1).tolist(), rule_scores.argmax(-1).tolist()
        names = self._labels
        trees = zip(batch, best_governors(arcs), best_brackets(spans), strict=True)
        for n, (words, governors, brackets) in enumerate(trees):
            tags = tuple(names["tags"][tag] for tag in best_tags[n])
            rules = (names["rules"][rule] for rule in best_rules[n])
            labels = (
                relations.item(n, i + 1, governor + 1) for i, governor in enumerate(governors)
            )
            chains = {span: names["phrases"][phrases.item(n, *span)].split() for span in brackets}
            yield Parse(
                words,
                tags,
                tuple(map(apply_rule, words, rules)),
                tuple(governors),
                tuple(names["relations"][label] for label in labels),
                from_brackets(tags, chains),
            )
