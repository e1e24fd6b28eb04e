"""Reads biomedical text and tells which proteins interact, how, and where it says so."""

from ppimine.document import Document, Interaction, Mention, Paper, Passage
from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.readers import read
from ppimine.writers import write

__all__ = [
    "Document",
    "Extractor",
    "Interaction",
    "Mention",
    "Paper",
    "Passage",
    "PpimineError",
    "read",
    "write",
]
