"""Lists of PMIDs, as people keep them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ppimine.errors import PpimineError, naming
from ppimine.readers.metadata import paper_of
from ppimine.readers.source import STANDARD_INPUT, opened

_LINK = re.compile(
    r"(?:https?://)?(?:pubmed\.ncbi\.nlm\.nih\.gov|(?:www\.)?(?:ncbi\.nlm\.nih\.gov/pubmed"
    r"|pubmed\.gov))/(\d+)/?(?:[?#].*)?"
)
_ITEM = re.compile(r"""(?:PMID:?\s*+(?=\d))?[^\s,;"']+""", re.IGNORECASE)
_GROUPED = re.compile(r"""(?<![\d,])\d\d?,\d{3},\d{3}(?![\d,])|^\W*\d\d?\s\d{3}\s\d{3}\W*$""")


def read_pmids(path: Path) -> list[str]:
    """The PMIDs of a file, or of standard input for "-". Headings may come first."""
    with naming("stdin" if path == STANDARD_INPUT else path), opened(path) as source:
        if not (pmids := list(_pmids(source.lines()))):
            raise PpimineError("the file holds no PMID")
    return pmids


def pmid_in(item: str) -> str:
    """The digits of "123", "PMID: 123" or a link to PubMed."""
    if pmid := paper_of(pmid=link[1] if (link := _LINK.fullmatch(item)) else item).pmid:
        return pmid
    raise PpimineError(f"{item[:60]!r} is not a PMID")


def _pmids(lines: Iterable[str]) -> Iterator[str]:
    headings, has_begun = 0, False
    for number, line in enumerate(lines, start=1):
        if not (items := _ITEM.findall(line)):
            continue
        if not (has_begun := has_begun or bool(re.search(r"\d", line))):
            headings = len(items)
            continue
        with naming(f"line {number}"):
            if grouped := _GROUPED.search(line):
                raise PpimineError(f"{grouped[0].strip()!r} may be one PMID or three; ungroup it")
            if headings > 1 and len(items) > 1:  # a year or a row's number would pass for a PMID
                raise PpimineError("a table of several columns; keep only that of the PMIDs")
            yield from map(pmid_in, items)
