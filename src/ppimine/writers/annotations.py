"""What the formats that mark names in a text have in common."""

import re

from ppimine.document import Mention
from ppimine.writers.printable import printable

GENE, FAMILY = "Gene", "FamilyName"
NCBI, FAMPLEX = "ncbigene", "fplx"

_PREFIXED = re.compile(r"([A-Za-z][\w.-]*):(.+)")


def kind(mention: Mention) -> str:
    return FAMILY if (mention.id or "").startswith(f"{FAMPLEX}:") else GENE


def identifier(mention: Mention) -> str:
    """As PubTator has it: a gene's bare number, and a hyphen for none."""
    return (mention.id or "").removeprefix(f"{NCBI}:") or "-"


def one_word(text: str) -> str:
    return "_".join(printable(text).replace("|", " ").split())


def database_and_entry(identifier: str) -> tuple[str, str]:
    """An ID that came with the user's own mentions may name no database."""
    word = one_word(identifier) or "_"
    return (found[1], found[2]) if (found := _PREFIXED.fullmatch(word)) else ("unknown", word)
