"""The parameters in the URLs of the pages and of the API, and their meaning as a `Query`."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Annotated, Any, Self, get_origin
from urllib.parse import parse_qs, urlencode

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ppimine.document import SECTIONS, TYPES
from ppimine.errors import PpimineError
from ppimine.explorer.limits import PROTEINS
from ppimine.network.query import Query

Name = Annotated[str, Field(min_length=1, max_length=500)]
Year = Annotated[int, Field(ge=1, le=9999)]
_OPTIONS = {field.name for field in fields(Query)}


class Filters(BaseModel):
    """They choose statements."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    types: list[str] = Field(default=[], description=f"Any of: {', '.join(TYPES)}.")
    physical: bool = Field(default=False, description="Only binding and modifications.")
    species: Name | None = Field(default=None, description="A name or an NCBI taxon.")
    since: Year | None = None
    until: Year | None = None
    sections: list[str] = Field(default=[], description=f"Any of: {', '.join(SECTIONS)}.")
    reviews: bool = Field(default=True, description="Count review articles.")
    accepted: bool = Field(default=False, description="Only statements that a curator accepted.")
    families: bool = Field(default=True, description="A gene also finds its families' edges.")
    orthologs: bool = Field(
        default=True, description="Merge mouse and rat genes into the human one."
    )

    def options(self, **changes: Any) -> dict[str, Any]:
        return self.model_dump(include=_OPTIONS) | changes

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> Self:
        try:
            valid = cls.model_validate(values)
        except ValidationError as error:
            raise PpimineError(complaint(error.errors())) from None
        Query(**valid.options())
        return valid

    @classmethod
    def from_url(cls, query: str) -> Self:
        lists = {name for name, x in cls.model_fields.items() if get_origin(x.annotation) is list}
        given = parse_qs(query.removeprefix("?")).items()
        return cls.checked({name: x if name in lists else x[-1] for name, x in given})

    def changed(self, **changes: Any) -> Self:
        return self.checked(self.model_dump() | changes)

    def url(self, path: str) -> str:
        given = self.model_dump(exclude_defaults=True).items()
        spelled = {name: str(x).lower() if isinstance(x, bool) else x for name, x in given}
        return f"{path}?{urlencode(spelled, doseq=True, safe=':')}".removesuffix("?")


class Search(Filters):
    protein: list[Name] = Field(
        default=[], max_length=PROTEINS, description="Names or IDs; none for all."
    )
    among: bool = Field(default=False, description="Only the edges among the proteins.")


class EdgeSearch(Search):
    min_confidence: float = 0.0
    min_papers: int = 1


def complaint(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's errors in one line, without the input, which may be large."""
    return "; ".join(f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in errors)
