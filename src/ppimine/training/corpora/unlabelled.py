"""Unlabelled abstracts, captions and full texts."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ppimine.document import Document


def records(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def paragraphs(data: Path, kind: str = "*", without: str = "") -> Iterator[Document]:
    """Every paragraph of a kind of text, under its PMID; a whole abstract counts as one.

    `without` names a source to leave out.
    """
    for path in sorted(data.glob(f"unlabelled/{kind}-*.jsonl.gz"), reverse=True):
        for record in records(path):
            if record["source"] == without:
                continue
            pmid = str(record.get("pmid") or "")
            if "abstract" in record:
                yield Document(pmid, f"{record.get('title') or ''} {record['abstract']}".strip())
            else:
                yield from (Document(pmid, text) for text in record["text"].split("\n") if text)
