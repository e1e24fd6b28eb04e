"""The records that every stage takes and gives. Offsets count code points, end exclusive."""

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

MAX_CHARACTERS = 10_000_000  # in one document

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Passage:
    """A part of a document's text, such as its title. No sentence runs past its ends."""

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
    """A text and what was found in it. `skipped` tells of each part that a limit excluded."""

    id: str
    text: str
    passages: tuple[Passage, ...] = ()
    mentions: tuple[Mention, ...] = ()
    interactions: tuple[Interaction, ...] = ()
    skipped: tuple[str, ...] = ()

    @classmethod
    def from_sections(cls, identifier: str, sections: Iterable[tuple[str, str]]) -> "Document":
        """Join (section, text) parts with a blank line between them, leaving out empty ones."""
        parts = [(section, text) for section, text in sections if text]
        passages, start = [], 0
        for section, text in parts:
            passages.append(Passage(start, start + len(text), section))
            start += len(text) + 2
        return cls(identifier, "\n\n".join(text for _, text in parts), tuple(passages))
