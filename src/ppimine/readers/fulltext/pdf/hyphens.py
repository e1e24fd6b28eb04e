"""Joining lines. A hyphen at the end of one is kept if it belongs to the word."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_WORD = re.compile(r"\w+(?:-\w+)*")
_HEAD = re.compile(r"\w*")
_BROKEN = re.compile(r"\b\w+-\n\w+")
_ADDRESS = re.compile(r"(?:https?:|www\.|doi[:.]|\b10\.\d{4})(?:\S*[./_:-])?$", re.IGNORECASE)
_FIRST_HALVES = frozenset("alpha anti beta gamma delta kappa non self well wild".split())
_SECOND_HALVES = frozenset(
    "activated activating alpha associated based beta binding bound containing coupled deficient "
    "dependent derived gamma independent induced interacting like linked mediated regulated "
    "related rich specific stimulated tagged terminal terminus treated".split()
)
_SUSPENDED = frozenset("auto bi di hetero homo hyper hypo inter intra mono poly pre".split())
_PREFIXES = frozenset("de dis down in inter over pre re sub un under up with".split())


class Spelling:
    """How a document writes its words where no line's end breaks them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._counts: Counter[str] = Counter()
        for word in _WORD.findall(_BROKEN.sub(" ", "\n".join(lines).lower())):
            halves = word.split("-")
            self._counts.update(halves + list(map("-".join, pairwise(halves))))

    def join(self, lines: list[str]) -> str:
        joined = "".join([self._ending(*pair) for pair in pairwise(lines)] + lines[-1:])
        return joined.replace("\xad", "")

    def _ending(self, line: str, following: str) -> str:
        if _ADDRESS.search(line[-80:]) and not following[0].isupper():
            return line
        if line[-1] in "/–—\xad" and line[-2:-1] != " ":
            return line
        if line[-1] != "-" or line[-2:-1] in ("", " ", "-"):
            return line + " "
        left, right = _first_word(line[-2::-1])[::-1], _first_word(following)
        if self._is_one_word(left, right):
            return line[:-1]
        return line + " " if right in ("and", "or") else line  # "mono- and polyubiquitin"

    def _is_one_word(self, left: str, right: str) -> bool:
        counts, first = self._counts, left.lower()
        whole, hyphenated = counts[first + right.lower()], counts[f"{first}-{right.lower()}"]
        if not (left and right) or whole or hyphenated:
            return bool(left and right) and whole > hyphenated
        if right in ("and", "or") and (counts[first] or first in _SUSPENDED):
            return False
        if not ((left + right).isalpha() and (left + right).isascii()):
            return False
        if not (left[1:][-2:].islower() and right.islower()):
            return min(len(left), len(right)) > 3 and (left + right).isupper() and not counts[first]
        if first in _PREFIXES:
            return True
        is_compound = len(left) > 2 and len(right) > 3 and counts[first] and counts[right]
        return not (is_compound or first in _FIRST_HALVES or right in _SECOND_HALVES)


def _first_word(text: str) -> str:
    return found[0] if (found := _HEAD.match(text)) else ""
