"""The abbreviations that a document defines, as "long form (SHORT)" or "SHORT (long form)"."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from ppimine.abbreviations import abbreviates
from ppimine.document import Span

_ASIDE = re.compile(r" [(\[]([^()\[\];,]{2,80})[)\];,]")
_WORD_START = re.compile(r"(?<![^\W_])[^\W_]")
_PROTEIN_WORD = re.compile(
    r"(?:(?<!rele)(?<!ph)ase|in|or|gene|porter|antigen|hormone|enzyme)s?\b|\d|peptide|channel"
    r"|complex|molecule|ligand|subunit|like|homolog|containing|binding|associated|related",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"(?:disease|disorder|syndrome|cancer|tumou?r|oma|itis|osis|emia|pathy|degeneration|failure"
    r"|injury|pain|diabetes|deficiency|infection|cell)s?$",
    re.IGNORECASE,
)
LONGEST_SHORT = 12


class Definition(NamedTuple):
    short: str
    longs: list[Span]  # where the long form may be, the longest first


def definitions(text: str, names: Container[str]) -> Iterator[Definition]:
    """Those whose short form is among `names`. Matching is after Schwartz and Hearst (2003)."""
    for aside in _ASIDE.finditer(text):
        inside, end = aside[1], aside.start()
        if inside in names and len(inside) <= LONGEST_SHORT:
            window = max(end - 100, 0)
            window += max(map(text[window:end].rfind, (". ", "; ", ")", "\n"))) + 1
            starts = [word.start() for word in _WORD_START.finditer(text, window, end)]
            starts = starts[-min(len(inside) + 5, 2 * len(inside)) :]
            first = inside[0].lower()
            spans = [(i, end) for i in starts if text[i].lower() == first]
            if longs := [span for span in spans if abbreviates(inside, text[slice(*span)])]:
                yield Definition(inside, longs)
                continue
        before = text[max(end - LONGEST_SHORT - 1, 0) : end].rpartition(" ")[2]
        if before in names and " " in inside and abbreviates(before, inside):
            yield Definition(before, [aside.span(1)])


def is_no_protein(long: str, has_name: bool) -> bool:
    """For a long form that neither the tagger nor the index takes for a protein as a whole."""
    return bool(_CONDITION.search(long)) or not (has_name or _PROTEIN_WORD.search(long))
