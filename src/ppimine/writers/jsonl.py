"""JSON Lines: one record for each document, also where nothing was found."""

import json
from collections.abc import Iterable
from typing import Any, BinaryIO

from ppimine.document import Document

_PAPER = ("pmid", "doi", "title", "year", "review", "retracted", "full_text")
_PASSAGE = ("start", "end", "section")
_MENTION = ("start", "end", "text", "id", "symbol", "uniprot", "taxon", "why")
_INTERACTION = ("a", "b", "type", "directed", "score", "negated", "speculative", "sentence")

# JSON allows these line breaks inside strings, but `str.splitlines` and some editors split on them.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def record(document: Document) -> dict[str, Any]:
    return {
        "id": document.id,
        **{key: getattr(document.paper, key) for key in _PAPER},
        "text": document.text,
        "passages": _objects(document.passages, _PASSAGE),
        "mentions": _objects(document.mentions, _MENTION),
        "interactions": _objects(document.interactions, _INTERACTION),
        "skipped": document.skipped,
    }


def write(documents: Iterable[Document], file: BinaryIO) -> None:
    for document in documents:
        line = json.dumps(record(document), ensure_ascii=False)
        for character, escape in _LINE_BREAKS.items():
            line = line.replace(character, escape)
        file.write(f"{line}\n".encode(errors="backslashreplace"))


def _objects(items: Iterable[object], keys: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{key: getattr(item, key) for key in keys} for item in items]
