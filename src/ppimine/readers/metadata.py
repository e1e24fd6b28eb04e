"""What files say of a paper, in its many spellings, as one `Paper`."""

import re
from collections.abc import Iterable

from ppimine.document import Paper

_PMID = re.compile(r"\s*(?:PMID|MEDLINE)?:?\s*([1-9]\d{0,8})(?:\.0)?\s*", re.ASCII | re.IGNORECASE)
_DOI = re.compile(r"\b10\.\d{4,9}/\S*[^\s.,;]")
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_REVIEW = re.compile(
    r"(?<!peer[- ])(?<!book )(?<!under )(?<!conference )\breview\b|meta-analysis", re.IGNORECASE
)
_RETRACTED = re.compile(r"\bretracted\b", re.IGNORECASE)  # a "Retraction" is the notice
_RETRACTED_TITLE = re.compile(r"\W*retracted(?: article)?:|.*\(retracted article", re.IGNORECASE)


def paper_of(
    title: str | None = None,
    pmid: str | None = None,
    doi: str | None = None,
    date: str | None = None,
    kinds: Iterable[str] = (),
    *,
    full_text: bool = False,
    revised: str | None = None,
) -> Paper:
    """Each value is taken as the file has it: a DOI as a link, a whole date, any case of `kinds`,
    which are publication types. One that cannot be what it claims is left out.
    """
    types = ";".join(kinds)
    return Paper(
        pmid=found[1] if (found := _PMID.fullmatch(pmid or "")) else None,
        doi=found[0].lower() if (found := _DOI.search(doi or "")) else None,
        title=title or None,
        year=int(found[0]) if (found := _YEAR.search(date or "")) else None,
        review=bool(_REVIEW.search(types)),
        retracted=bool(_RETRACTED.search(types) or _RETRACTED_TITLE.match(title or "")),
        full_text=full_text,
        revised=revised,
    )


def name_of(paper: Paper, place: str) -> str:
    """A document's ID: its PMID, else its DOI, else its place in the input."""
    return paper.pmid or paper.doi or place
