"""What files say of a paper, in its many spellings, as one `Paper`."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from ppimine.document import Paper

_PMID = re.compile(r"\s*(?:PMID|MEDLINE)?:?\s*([1-9]\d{0,8})(?:\.0)?\s*", re.ASCII | re.IGNORECASE)
_FORMATTED = re.compile(  # by a spreadsheet, with no digit lost: 31,000,001 or 3.1000001E+07
    r"\s*(\d\d?([,.\s])\d{3}\2\d{3}|\d[.,](?:\d{7}E\+?0?7|\d{6}E\+?0?6))\s*"
)
_DOI = re.compile(r"\b10\.\d{4,9}/\S*[^\s.,;]")
_AFTER_PATH = re.compile(r"(?:/(?:full|abstract|e?pdf))?(?:\?\w+=\S*)?(?!\S)")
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
        pmid=_pmid_in(pmid or ""),
        doi=_doi_in(doi or ""),
        title=title or None,
        year=int(found[0]) if (found := _YEAR.search(date or "")) else None,
        review=bool(_REVIEW.search(types)),
        retracted=bool(_RETRACTED.search(types) or _RETRACTED_TITLE.match(title or "")),
        full_text=full_text,
        revised=revised,
    )


def _pmid_in(text: str) -> str | None:
    if found := _FORMATTED.fullmatch(text):
        text = re.sub(r"E.*|\D", "", found[1])
    return found[1] if (found := _PMID.fullmatch(text)) else None


def _doi_in(text: str) -> str | None:
    if "://" in text:
        text = unquote(_AFTER_PATH.sub("", text))
    if not (found := _DOI.search(text.lower().partition(";10.")[0])):
        return None
    return found[0] if "(" in found[0] or "[" in found[0] else found[0].rstrip(")]")


def name_of(paper: Paper, place: str) -> str:
    """A document's ID: its PMID, else its DOI, else its place in the input."""
    return paper.pmid or paper.doi or place
