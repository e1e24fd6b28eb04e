"""Statements in words, and their partners and sources as HTML."""

from ppimine.display.labels import pair_of, rounded, species_of
from ppimine.display.markup import Row, link, text


def claim_of(row: Row) -> str:
    return f"{pair_of(row['a'], row['type'], row['b'])}: {row['type']}"


def identity(identifier: str | None, uniprot: str | None, taxon: int | None) -> str:
    return _joined(
        species_of(taxon), text(identifier or "no ID"), uniprot and link("UniProt", uniprot)
    )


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
        (pmid and link("PubMed", pmid))
        or (doi and link("DOI", doi))
        or text(f"document {row['document']}"),
        row["review"] and "review article",
        row["retracted"] and '<b class="bad">retracted</b>',
    )


def place_and_score(row: Row) -> str:
    return text(f"{row['section']} · score {rounded(row['score'])}")


def _lack(row: Row, side: str) -> str:
    return "family or complex" if row[f"{side}_id"] else "no ID"


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
