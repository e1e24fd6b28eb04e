"""Words: the smallest units that a mention is made of, and their plain spelling."""

import re
import unicodedata

# Combining accents and soft hyphens are part of the word that they sit in.
WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f\u00ad]+[^\W_]*)*|\S")

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
).split()
_PLAIN = str.maketrans(
    {chr(ord("α") + i): name for i, name in enumerate(_GREEK)}
    | {chr(ord("Α") + i): name.title() for i, name in enumerate(_GREEK)}
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys(map(chr, [*range(0x300, 0x370), 0xAD]), "")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "?")  # halves of broken characters
    | {"ß": "beta", "∕": "/", "⁄": "/"}
)


def plain(text: str) -> str:
    """Spell out Greek letters and drop typography, so that "TNF‐α" reads "TNF-alpha"."""
    return text if text.isascii() else unicodedata.normalize("NFKD", text).translate(_PLAIN)


def name_key(name: str) -> str:
    """What two spellings of one name share: "TNF-α" and "TNFalpha" have the same key."""
    return "".join(filter(str.isalnum, plain(name).lower()))


def vocabulary_key(word: str) -> str:
    """A word's entry among the word vectors. Case is kept where it tells "SET" from "set"."""
    word = plain(word)
    if word.isdigit():
        return word if len(word) < 3 else "000"
    return word if word.isalpha() and not word[1:].islower() else word.lower()


def spelling(opening: bytes, word: str, letters: int) -> bytes:
    """A plain word between two marks, as the networks read it. A longer one keeps its two ends."""
    marked = opening + word.encode("ascii", "replace") + b"$"
    return marked if len(marked) <= letters else marked[: letters // 2] + marked[-letters // 2 :]
