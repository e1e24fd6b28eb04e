"""What PubMed's three formats have in common."""

import re
from collections.abc import Iterable

from ppimine.document import Document, Paper
from ppimine.readers.metadata import name_of
from ppimine.readers.references.cleaning import without_html

RETRACTED = "Retracted Publication"  # the publication type

_PLACEHOLDER = re.compile(
    r"\[?(?:not available|no title(?: available)?|title not available|in process citation)[\].]*",
    re.IGNORECASE,
)
_LABEL_WORDS = (
    "BACKGROUND|CONTEXT|INTRODUCTION|RATIONALE|MOTIVATION|IMPORTANCE|HYPOTHES|OBJECTIVE|PURPOSE"
    r"|AIMS?\b|GOAL|DESIGN|SETTING|PATIENTS|PARTICIPANTS|SUBJECTS|INTERVENTION|MEASURE|METHOD|MATERIAL"
    "|APPROACH|RESULT|FINDING|OUTCOME|DISCUSSION|INTERPRETATION|CONCLUSION|SIGNIFICANCE|RELEVANCE"
    "|IMPLICATION|APPLICATION|LIMITATION|SUMMARY|REGISTRATION|FUNDING|AVAILABILITY|UNLABELLED"
)
_LABEL = re.compile(
    rf"(?:^|(?<=[.?!)\]]) )(?=[A-Z &/,-]{{0,40}}\b(?:{_LABEL_WORDS}))[A-Z &/,-]{{3,70}}: "
    r"| (?:BACKGROUND|(?:MATERIALS AND )?METHODS|(?:METHODS AND )?RESULTS|CONCLUSIONS?): "
)


def title_among(titles: Iterable[str]) -> str:
    """The first real one: where PubMed lacks a title, it has a note such as "[Not Available]."."""
    real = next((title for title in titles if title and not _PLACEHOLDER.fullmatch(title)), "")
    return " ".join(filter(None, without_html(real)))


def parts_of(abstract: str) -> list[str]:
    """The text formats write "RESULTS: " before a part, where the XML has an attribute."""
    return _LABEL.split(abstract) if ": " in abstract else [abstract]


def has_label(text: str) -> bool:
    return bool(_LABEL.match(text))


def document_of(paper: Paper, abstract: Iterable[str], place: str) -> Document:
    """Some publishers send PubMed their markup as text."""
    parts = (part for text in abstract for part in without_html(text))
    sections = [("title", paper.title or ""), *(("abstract", part) for part in parts)]
    return Document.from_sections(name_of(paper, place), sections, paper)


def iso_date(digits: str) -> str | None:
    """Of a date written as 20240131."""
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}" if re.fullmatch("[0-9]{8}", digits) else None
