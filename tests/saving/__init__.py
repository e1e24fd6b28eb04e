"""Made-up papers, saved in each format that ppimine reads, as its usual source would save them."""

from collections.abc import Callable
from typing import NamedTuple


class Record(NamedTuple):
    """Title and abstract are one line each, with single spaces. The abstract may be empty."""

    pmid: str
    doi: str
    title: str
    abstract: str
    year: int
    review: bool = False


class Saver(NamedTuple):
    name: str  # of a file in this format
    save: Callable[[list[Record]], bytes]
    keeps: tuple[str, ...]  # the fields of `Paper` that the format holds
    many: bool = True  # whether a file holds more than one record
    is_text: bool = True  # whether it is UTF-8 that an editor could save again
