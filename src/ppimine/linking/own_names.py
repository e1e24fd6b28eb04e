"""The user's own lists: a dictionary of names to add, and names to block."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from ppimine.document import Document, Mention
from ppimine.errors import PpimineError
from ppimine.linking.index import NCBI, Gene
from ppimine.linking.lexicon import Lexicon
from ppimine.linking.tables import opened_text
from ppimine.words import WORD, name_key, plain

MOST_WORDS = 20  # in a name
_HEADINGS = {"name", "names", "synonym", "synonyms", "term", "alias"}
_ID = re.compile(r"(?:ncbigene:)?([0-9]{1,10})|fplx:(\S+)", re.IGNORECASE)


def list_key(name: str) -> str:
    """Case counts only in a name of letters alone, where it tells SET from "set"."""
    spelled = plain(name)
    return spelled if spelled.isalpha() and not spelled[1:].islower() else name_key(name)


def read_block_list(path: Path) -> frozenset[str]:
    with opened_text(path) as file:
        return frozenset(list_key(line.strip()) for line in file if line.strip())


class Dictionary:
    """Each name has its gene, or None where the index is to find it."""

    def __init__(self, path: Path, lexicon: Lexicon) -> None:
        self._genes: dict[str, Gene | None] = {}
        self._openings: set[str] = set()
        with opened_text(path) as file:
            separator = "," if ".csv" in map(str.lower, path.suffixes) else "\t"
            rows = csv.reader(file, delimiter=separator, strict=True)
            for row in rows:
                name, identifier, *_ = (cell.strip() for cell in (*row, "", ""))
                if (name or identifier) and (self._genes or name.lower() not in _HEADINGS):
                    self._add(name, identifier, lexicon, f"line {rows.line_num}")
            if not self._genes:
                raise PpimineError("the dictionary has no names")

    def _add(self, name: str, identifier: str, lexicon: Lexicon, place: str) -> None:
        words = WORD.findall(name)
        if (
            not name_key(name)
            or len(words) > MOST_WORDS
            or re.search(r"[;,] ?(\w+:\w+|\d{3,})$|;\d+$|\s\w+:\w+$", name)
        ):
            raise PpimineError(
                f"{place}: expected a name of up to {MOST_WORDS} words and, after a tab (a comma "
                f"in a .csv file), its ID; found {name[:80]!r}"
            )
        gene = None
        if identifier:
            if not (found := _ID.fullmatch(identifier)):
                raise PpimineError(
                    f"{place}: {identifier!r} is no ID; after the name comes "
                    "ncbigene:N or fplx:NAME"
                )
            identifier = f"{NCBI}{int(found[1])}" if found[1] else f"fplx:{found[2]}"
            gene = lexicon.gene(identifier) or Gene(identifier, name)
        earlier = self._genes.setdefault(list_key(name), gene)
        if (earlier and earlier.id) != (gene and gene.id):
            raise PpimineError(f"{place}: {name!r} was listed before with another ID")
        key = name_key(name)
        self._openings.update(key[:length] for length in range(1, len(key) + 1))

    def apply(self, document: Document) -> Document:
        """Its names are mentions wherever they stand, except within a longer mention."""
        kept, taken = [], -1
        both = [*self._mentions(document.text), *document.mentions]
        for mention in sorted(both, key=lambda mention: (mention.start, -mention.end)):
            if mention.start >= taken:
                kept.append(mention)
                taken = mention.end
        return replace(document, mentions=tuple(kept))

    def _mentions(self, text: str) -> Iterator[Mention]:
        words = list(WORD.finditer(text))
        keys = [name_key(word[0]) for word in words]
        for first in (i for i, key in enumerate(keys) if key in self._openings):
            for last, key in enumerate(accumulate(keys[first : first + MOST_WORDS]), start=first):
                start, end = words[first].start(), words[last].end()
                if key not in self._openings or (
                    words[last][0] in ".;" and text[end : end + 1].isspace()
                ):
                    break
                if keys[last] and (own := list_key(name := text[start:end])) in self._genes:
                    gene = self._genes[own]
                    yield (
                        gene.mention(start, end, name, "in the dictionary")
                        if gene
                        else Mention(start, end, name)
                    )
