"""A table as a stream of rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Table:
    """A column's type is str, int, float or bool, and a missing value is None."""

    columns: Mapping[str, type]
    rows: Iterable[Sequence[Any]]
