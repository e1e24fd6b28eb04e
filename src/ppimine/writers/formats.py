"""The output formats, and which one a call asks for."""

from collections.abc import Mapping
from pathlib import Path

from ppimine.errors import PpimineError
from ppimine.writers.tables import TABLE_FORMATS

FORMATS = {  # by name, each with its extension
    **{name: f".{name}" for name in TABLE_FORMATS},
    "jsonl": ".jsonl",
    "bioc-xml": ".xml",
    "bioc-json": ".json",
    "pubtator": ".pubtator",
    "mitab": ".mitab",
    "brat": ".brat",
}
BINARY = ("xlsx", "parquet")  # not for a terminal
FOLDER = "brat"


def format_of(path: Path, name: str | None = None, formats: Mapping[str, str] = FORMATS) -> str:
    """The format called `name`, or else the one that the extension stands for."""
    if name is not None:
        return format_named(name, formats)
    for known, extension in formats.items():
        if path.suffix.lower() == extension:
            return known
    choices = ", ".join(formats.values())
    raise PpimineError(f"{path}: unknown output format; end the name in one of {choices}")


def format_named(name: str, formats: Mapping[str, str] = FORMATS) -> str:
    if name.lower() not in formats:
        raise PpimineError(f"unknown output format {name!r}; give one of {', '.join(formats)}")
    return name.lower()
