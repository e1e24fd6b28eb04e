"""The word and distance features of the feature-based kernel (the paper's Table 1)."""

from bisect import bisect_left

from ppimine.relations.dstk.keywords import keyword
from ppimine.relations.parsed import FIRST, OTHER, SECOND, ParsedPair
from ppimine.syntax.tokens import TOKEN, normal

BLINDED = {FIRST: "PROT1", SECOND: "PROT2", OTHER: "PROT"}
SURROUNDING = 3
DISTANCE_BINS = (0, 2, 6, 9)  # the most words of bins 0 to 3; bin 4 has the rest


def features(pair: ParsedPair) -> list[str]:
    """Each is present or absent, and the kernel is the cosine of two such sets."""
    words = pair.words(BLINDED)
    before, between, after = pair.around()
    proteins = sum(place in pair.roles for place in between)
    found = {
        "p": [normal(word) for name in pair.pair.spellings for word in TOKEN.findall(name)],
        "b": [words[place] for place in between],
        "l": [words[place] for place in before[-SURROUNDING:]],
        "r": [words[place] for place in after[:SURROUNDING]],
        "ik": list(filter(None, map(keyword, words.values())))[:1],
        "non-proteins": [str(bisect_left(DISTANCE_BINS, len(between) - proteins))],
        "proteins": [str(proteins)],
    }
    return list(dict.fromkeys(f"{kind}-{x}" for kind, values in found.items() for x in values))
