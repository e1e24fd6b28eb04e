"""What a user may ask of a network, checked, and as conditions in SQL."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ppimine.document import PHYSICAL, SECTIONS, TYPES
from ppimine.errors import PpimineError
from ppimine.linking.species import species_called


@dataclass(frozen=True)
class Query:
    """The first fields choose statements; an edge is then weighed on those alone."""

    types: Sequence[str] = ()
    physical: bool = False
    species: str | int | None = None
    since: int | None = None
    until: int | None = None
    sections: Sequence[str] = ()
    reviews: bool = True
    accepted: bool = False

    min_confidence: float = 0.0
    min_papers: int = 1

    among: bool = False
    depth: int = 1
    families: bool = True
    orthologs: bool = True
    limit: int | None = None

    def __post_init__(self) -> None:
        for field, choices in (("types", TYPES), ("sections", SECTIONS)):
            given = getattr(self, field)
            object.__setattr__(self, field, (given,) if isinstance(given, str) else tuple(given))
            if unknown := set(getattr(self, field)).difference(choices):
                raise PpimineError(f"{min(unknown)!r} is none of the {field}: {', '.join(choices)}")
        if not 0 <= self.min_confidence <= 1:
            raise PpimineError(f"the confidence must be from 0 to 1, not {self.min_confidence}")
        for field in ("min_papers", "depth", "limit"):
            if (value := getattr(self, field)) is not None and not 1 <= value < 2**31:
                raise PpimineError(
                    f"{field.replace('_', ' ')} must be 1 or more, and under 2^31, not {value}"
                )
        if self.among and self.depth > 1:
            raise PpimineError("edges among the given proteins have no depth; leave one out")
        if self.since and self.until and self.since > self.until:
            raise PpimineError(f"no year is from {self.since} until {self.until}")
        if self.species is not None:
            species_called(self.species)

    @property
    def ends(self) -> tuple[str, str]:
        """The columns of a statement that have its two nodes."""
        return ("a", "b") if self.orthologs else ("a_own", "b_own")

    @property
    def condition(self) -> str:
        taxa = _listed(() if self.species is None else species_called(self.species).taxa)
        conditions = (
            self.types and f"type IN {_listed(self.types)}",
            self.physical and f"type IN {_listed(PHYSICAL)}",
            self.species is not None and f"(a_taxon IN {taxa} OR b_taxon IN {taxa})",
            self.since and f"year >= {self.since:d}",
            self.until and f"year <= {self.until:d}",
            self.sections and f"section IN {_listed(self.sections)}",
            not self.reviews and "NOT review",
            self.accepted and "accepted",
        )
        return " AND ".join(map(str, filter(None, conditions))) or "true"


def _listed(values: Iterable[str | int]) -> str:
    return f"({', '.join(map(repr, values))})"
