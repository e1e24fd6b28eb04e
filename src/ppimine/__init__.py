"""Reads biomedical text and tells which proteins interact, how, and where it says so."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from ppimine.document import Document, Interaction, Mention, Paper, Passage
from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.readers import read
from ppimine.writers import to_arrow, to_pandas, write

if TYPE_CHECKING:
    from ppimine.readers.pubmed.service import fetch as fetch_pubmed
    from ppimine.readers.pubmed.service import search as search_pubmed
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
    "fetch_pubmed",
    "read",
    "search_pubmed",
    "to_arrow",
    "to_pandas",
    "write",
]

_ON_FIRST_USE = {  # their libraries take a while to load
    "Store": "ppimine.store.store:Store",
    "fetch_pubmed": "ppimine.readers.pubmed.service:fetch",
    "search_pubmed": "ppimine.readers.pubmed.service:search",
}


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(_ON_FIRST_USE[name])
