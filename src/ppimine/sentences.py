"""Sentence splitting for biomedical text.

Capitals say little here: "p53" may open a sentence and "kinase A." may close one. So a stop
followed by a space ends a sentence unless the words beside it show an abbreviation.
"""

import re
from collections.abc import Iterator

from ppimine.document import Document, Span

_CANDIDATE = re.compile(
    r"""(?P<stop>[.?!])
        (?: ["'”’)\]]{1,3}                          # closing quotes and brackets
          | (?<=[a-z)]{2}\.) \d{1,3} (?:[,–-]\d{1,3}){0,9} (?=\s+[A-Z])  # citations: "cells.3,4 We"
          | \[\d[\d,–\ -]{0,30}\]                   # "cells.[3] We"
        )?
        (?=\s) | \n""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"\s*(\S{1,40})")
_LAST_WORD = re.compile(r"[\w.]*$")
_BEFORE_INITIAL = re.compile(r"(?:\b(?:of|by|from|thank)\s|[a-z],\s|\()$")  # "a gift of F. Smith"
_AFTER_INITIAL = re.compile(r"(?!alpha|beta|gamma)[a-z]{3,}(?!\w|-\d)|[A-Z]\.")  # "E. coli"
_OPEN_BRACKET = re.compile(r"[(\[][^()\[\]]*$")
_CLOSE_BRACKET = re.compile(r"[^()\[\]]*[)\]]")
_BRACKET_REACH = 60

_NEVER_LAST = frozenset(
    "e.g i.e eg ie vs cf viz approx ca Dr Drs Prof Mr Mrs Ms St Suppl suppl Supp pv cv subsp var "
    "Fig Figs fig figs Eq Eqs eq Ref Refs ref refs".split()
)
_BEFORE_NUMBER = frozenset("no nos tab vol pp p ch chr cat exp sect ver v al mol wt".split())
_SELDOM_LAST = frozenset(
    "al etc gen sp spp str Inc Ltd Co Corp resp min max sec hr h wt mol conc temp Dept Univ".split()
)
# Words that open sentences, and so are neither a surname after an initial nor part of a name.
_OPENERS = frozenset(
    "A After All Although Among An As At Both But By Finally For Furthermore Here However If In "
    "It Its Moreover No On Our Since The Their There Therefore These They This Thus To Together "
    "Using We When Whereas While".split()
)
# A plain word does not open a sentence; the lower-case name of a gene may ("daf-2", "hedgehog").
_CONTINUERS = frozenset(
    "a an and are as at but by can for from had has have in is of on or per than that the to was "
    "were which with".split()
)


def split_sentences(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The sentences of `text[start:end]`, without the white space around them."""
    end = len(text) if end is None else end
    spans = []
    for cut in (*_cuts(text, start, end), end):
        piece = text[start:cut]
        if sentence := piece.strip():
            first = cut - len(piece.lstrip())
            spans.append((first, first + len(sentence)))
        start = cut
    return spans


def sentences_of(document: Document) -> Iterator[Span]:
    """No sentence runs from one passage into the next."""
    for start, end in [(x.start, x.end) for x in document.passages] or [(0, len(document.text))]:
        yield from split_sentences(document.text, start, end)


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    position = start
    while (match := _CANDIDATE.search(text, position, end)) and (
        following := _NEXT_WORD.match(text, match.end(), end)
    ):
        after = following[1]
        gap = text[match.end() - 1 : following.start(1)]
        if (
            gap.count("\n") > 1
            or (match["stop"] and _stop_ends_sentence(text, match.start(), after))
            or (not match["stop"] and _line_ends_sentence(text, match.start(), after))
        ):
            yield match.end()
        position = following.start(1)


def _stop_ends_sentence(text: str, stop: int, after: str) -> bool:
    if after[0] in ",;:)]&=" or after in _CONTINUERS or _inside_brackets(text, stop):
        return False
    if text[stop] != ".":
        return True
    match = _LAST_WORD.search(text[max(0, stop - 10) : stop])
    word = match[0] if match else ""
    if word in _NEVER_LAST:
        return False
    if after.rstrip(",") in _OPENERS:
        return True
    if after[0].isdigit() and word.lower() in _BEFORE_NUMBER:
        return False
    if word in _SELDOM_LAST or re.fullmatch(r"(?:[A-Za-z]\.)+[A-Za-z]", word):
        return word not in ("sp", "str") and _is_opening(after)
    if len(word) == 1 and word.isupper():
        initial = after.istitle() and after.rstrip(",.;)").isalpha()
        initial = initial and bool(_BEFORE_INITIAL.search(text, max(0, stop - 10), stop - 1))
        return not (initial or _AFTER_INITIAL.match(after))
    return not (word.isdigit() and re.match(r"\d+(?![A-Za-z]|-\d)", after))  # "7. 7-fold"


def _is_opening(word: str) -> bool:
    """After "et al." or "i.p.": a capital, or a name such as "p53" or "mTOR"."""
    return bool(re.match(r"[A-Z]|[a-z]{1,3}-?[A-Z\d]|\d+[A-Z]{2}|14-3-3", word))


def _line_ends_sentence(text: str, newline: int, after: str) -> bool:
    """Tell a heading or a list item on a line of its own from a line that was merely wrapped."""
    line = text[max(0, newline - 60) : newline].rpartition("\n")[2].split()
    if after in ("-", "*", "•") or after.rstrip(",") in _OPENERS - {"A"}:
        return True
    short = len(" ".join(line)) < 30
    return short and len(line) == 1 and line[0].isalpha() and after[0].isupper()


def _inside_brackets(text: str, stop: int) -> bool:
    """Whether the stop is in a short aside that goes on after it: "(Cell Biol. Rep. 12, 3)"."""
    closing = _CLOSE_BRACKET.match(text, stop + 1, stop + _BRACKET_REACH)
    return bool(
        closing
        and len(closing[0]) > 2
        and _OPEN_BRACKET.search(text, max(0, stop - _BRACKET_REACH), stop)
    )
