"""A word's first parent synset in WordNet 3.0, from the table that `training.wordnet` compiles."""

import gzip
import json
from functools import cache

from ppimine.models import ASSETS

HYPERNYMS = ASSETS / "wordnet/hypernyms.json.gz"


def hypernym(lemma: str, tag: str) -> str | None:
    """The first hypernym of the commonest sense. Only nouns and verbs have any."""
    return _table().get(f"{lemma} {tag[0].lower()}")


@cache
def _table() -> dict[str, str]:
    table: dict[str, str] = json.loads(gzip.decompress(HYPERNYMS.read_bytes()))
    return table
