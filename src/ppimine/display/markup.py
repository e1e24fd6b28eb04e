"""Marked sentences and links as HTML. All of a document's text is escaped here."""

from collections.abc import Iterable, Mapping
from html import escape
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from ppimine.writers.printable import encodable

Row = Mapping[str, Any]
Mark = tuple[int, int, str, str]  # a span, its CSS class and what it says under the pointer

SITES = {
    "PubMed": "https://pubmed.ncbi.nlm.nih.gov/",
    "DOI": "https://doi.org/",
    "UniProt": "https://www.uniprot.org/uniprotkb/",
}


def text(value: object) -> str:
    return escape(encodable(str(value)))


def marked(whole: str, marks: Iterable[Mark]) -> str:
    """Marks may overlap: a stretch of text gets the classes of all that cover it."""
    waiting = sorted((mark for mark in marks if mark[0] < len(whole)), reverse=True)
    cuts = sorted({0, len(whole), *(min(x, len(whole)) for mark in waiting for x in mark[:2])})
    parts, covering = list[str](), list[Mark]()
    for start, end in pairwise(cuts):
        while waiting and waiting[-1][0] <= start:
            covering.append(waiting.pop())
        covering = [mark for mark in covering if mark[1] > start]
        classes = " ".join(dict.fromkeys(mark[2] for mark in covering))
        tip = "; ".join(dict.fromkeys(mark[3] for mark in covering if mark[3]))
        part, title = text(whole[start:end]), tip and f' title="{text(tip)}"'
        parts.append(f'<mark class="{classes}"{title}>{part}</mark>' if classes else part)
    return "".join(parts)


def sentence_of(row: Row, sides: str = "ab") -> str:
    """`sides` has the classes for the row's two names."""
    spans = ((row[f"{x}_start"], row[f"{x}_end"]) for x in "ab")
    return marked(row["sentence"], [(*x, side, "") for x, side in zip(spans, sides, strict=True)])


def link(site: str, key: str) -> str:
    path = quote(encodable(key)).replace("./", ".%2F")  # or a browser would resolve "../"
    return (
        f'<a href="{SITES[site]}{path}" target="_blank" rel="noopener noreferrer">'
        f"{site} {text(key)}</a>"
    )
