"""The records that every stage takes and gives. Offsets count code points, end exclusive."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

PHYSICAL = (
    "binding",
    "phosphorylation",
    "dephosphorylation",
    "ubiquitination",
    "acetylation",
    "methylation",
    "modification",
)
REGULATORY = ("activation", "inhibition", "regulation")
TYPES = PHYSICAL + REGULATORY

SECTIONS = (
    *("title", "abstract", "introduction", "methods", "results", "discussion"),
    *("caption", "table", "body"),  # the last is any other text
)

MAX_CHARACTERS = 10_000_000  # in one document

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Paper:
    """What a file tells of the publication that a document is a version of."""

    pmid: str | None = None
    doi: str | None = None  # in lower case, without a prefix: "10.1000/xyz"
    title: str | None = None
    year: int | None = None
    review: bool = False
    retracted: bool = False
    full_text: bool = False
    revised: str | None = None  # the ISO date of this version
    deleted: bool = False  # PubMed's notice that it has withdrawn the PMID


UNKNOWN_PAPER = Paper()


@dataclass(frozen=True, slots=True)
class Passage:
    """A part of a document's text, in one of SECTIONS. No sentence runs past its ends."""

    start: int
    end: int
    section: str


@dataclass(frozen=True, slots=True)
class Mention:
    """A name of a protein, gene, family or complex: `document.text[start:end] == text`."""

    start: int
    end: int
    text: str
    id: str | None = None
    symbol: str | None = None
    uniprot: str | None = None
    taxon: int | None = None
    why: str | None = None  # the reason for the ID


@dataclass(frozen=True, slots=True)
class Interaction:
    """A statement about `mentions[a]` and `mentions[b]`. In a directed type, `a` acts on `b`."""

    a: int
    b: int
    type: str
    score: float
    sentence: Span
    negated: bool = False
    speculative: bool = False

    @property
    def directed(self) -> bool:
        return self.type != "binding"

    @property
    def physical(self) -> bool:
        return self.type in PHYSICAL


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what was found in it. `skipped` tells of each part that a limit excluded.

    In an `annotated` one, the mentions are a file's own, even if there are none.
    """

    id: str
    text: str
    passages: tuple[Passage, ...] = ()
    mentions: tuple[Mention, ...] = ()
    interactions: tuple[Interaction, ...] = ()
    skipped: tuple[str, ...] = ()
    paper: Paper = UNKNOWN_PAPER
    annotated: bool = False

    @classmethod
    def from_sections(
        cls, identifier: str, sections: Iterable[tuple[str, str]], paper: Paper = UNKNOWN_PAPER
    ) -> "Document":
        """Join (section, text) parts with a blank line between them, leaving out empty ones."""
        parts = [(section, text) for section, text in sections if text]
        passages, start = [], 0
        for section, text in parts:
            passages.append(Passage(start, start + len(text), section))
            start += len(text) + 2
        return cls(identifier, "\n\n".join(text for _, text in parts), tuple(passages), paper=paper)

    def section_at(self, offset: int) -> str:
        place = bisect_right(self.passages, offset, key=lambda passage: passage.start)
        return self.passages[place - 1].section if place else "body"
