"""Statements in words, and as HTML. All of a document's text is escaped here."""

from collections.abc import Iterable, Mapping
from html import escape
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from ppimine.document import TYPES
from ppimine.linking.species import SPECIES
from ppimine.writers.printable import encodable

Row = Mapping[str, Any]
Mark = tuple[int, int, str, str]  # a span, its CSS class and what it says under the pointer

SIGNS = dict.fromkeys(TYPES, "→") | {"binding": "—", "inhibition": "⊣"}
_SPECIES = {taxon: species.name for species in SPECIES for taxon in species.taxa}


def claim_of(row: Row) -> str:
    return f"{row['a']} {SIGNS[row['type']]} {row['b']}: {row['type']}"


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
        title = "; ".join(dict.fromkeys(mark[3] for mark in covering if mark[3]))
        part = text(whole[start:end])
        parts.append(
            f'<mark class="{classes}" title="{text(title)}">{part}</mark>' if classes else part
        )
    return "".join(parts)


def sentence_of(row: Row, sides: str = "ab") -> str:
    """`sides` has the classes for the row's two names."""
    spans = ((row[f"{x}_start"], row[f"{x}_end"]) for x in "ab")
    return marked(row["sentence"], [(*x, side, "") for x, side in zip(spans, sides, strict=True)])


def species_of(taxon: int | None) -> str | None:
    return _SPECIES.get(taxon, f"taxon {taxon}") if taxon else None


def identity(identifier: str | None, uniprot: str | None, taxon: int | None) -> str:
    protein = uniprot and _link("https://www.uniprot.org/uniprotkb/", uniprot, f"UniProt {uniprot}")
    return _joined(species_of(taxon), text(identifier or "no ID"), protein)


def identity_of(edge: Row, side: str) -> str:
    return identity(edge[f"{side}_id"], edge[f"{side}_uniprot"], edge[f"{side}_taxon"])


def partners_of(row: Row) -> str:
    """The two names, each with its species."""
    return _joined(
        *(
            text(
                f"{row[f'{x}_symbol'] or row[x]} ({species_of(row[f'{x}_taxon']) or _lack(row, x)})"
            )
            for x in "ab"
        )
    )


def source_of(row: Row) -> str:
    pmid, doi = row["pmid"], row["doi"]
    return _joined(
        f"<cite>{text(row['title'])}</cite>" if row["title"] else None,
        row["year"] and text(row["year"]),
        (pmid and _link("https://pubmed.ncbi.nlm.nih.gov/", pmid, f"PubMed {pmid}"))
        or (doi and _link("https://doi.org/", doi, doi))
        or text(f"document {row['document']}"),
        row["review"] and "review article",
        row["retracted"] and '<b class="bad">retracted</b>',
    )


def place_and_score(row: Row) -> str:
    return text(f"{row['section']} · score {rounded(row['score'])}")


def _lack(row: Row, side: str) -> str:
    return "family or complex" if row[f"{side}_id"] else "no ID"


def _link(site: str, key: str, label: str) -> str:
    address = site + quote(encodable(key))
    return f'<a href="{address}" target="_blank" rel="noopener noreferrer">{text(label)}</a>'


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rounded(chance: float) -> str:
    """Never to a certainty."""
    return ">0.99" if chance >= 0.995 else f"{chance:.2f}"
