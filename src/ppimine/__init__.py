"""Reads biomedical text and tells which proteins interact, how, and where it says so."""

from typing import TYPE_CHECKING

from ppimine.document import Document, Interaction, Mention, Paper, Passage
from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.readers import read
from ppimine.writers import to_arrow, to_pandas, write

if TYPE_CHECKING:
    from ppimine.store.store import Store

__all__ = [
    "Document",
    "Extractor",
    "Interaction",
    "Mention",
    "Paper",
    "Passage",
    "PpimineError",
    "Store",
    "read",
    "to_arrow",
    "to_pandas",
    "write",
]


def __getattr__(name: str) -> object:
    """`Store` is loaded on first use, since DuckDB and Arrow take a while."""
    if name != "Store":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ppimine.store.store import Store

    return Store
