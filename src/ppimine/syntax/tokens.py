"""Tokens as the CRAFT treebank has them, and their form among word vectors."""

import re

from ppimine.words import WORD, plain

NUMBER = "NUM"
MAX_TOKENS = 370  # in a sentence to parse: decoding takes time as the cube of the length

# Hyphens and slashes are tokens, except after a prefix. Decimals and abbreviations stay whole.
TOKEN = re.compile(
    r"\b(?:e\.g|i\.e|al|vs|cf|Figs?|Dr)\.|\b[A-Z]\.(?= [a-z])|['’]s\b"
    r"|(?i:(?:anti|co|de|inter|intra|multi|non|over|post|pre|re|sub|un)[-‐](?=[^\W_]))?"
    rf"(?:{WORD.pattern})(?:(?<=\d)(?:\.\d+|,\d{{3}}(?!\d))+[^\W_]*)?"
)
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")


def normal(token: str) -> str:
    """Lower case, with NUM for a number that stands alone."""
    return NUMBER if _NUMERAL.fullmatch(token) else plain(token).lower()
