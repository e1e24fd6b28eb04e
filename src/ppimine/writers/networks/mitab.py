"""PSI-MITAB 2.8: a line for each edge with all its papers, or for each piece of evidence."""

from collections import Counter
from typing import Any, BinaryIO

import pyarrow as pa

from ppimine.document import Mention, Paper
from ppimine.writers import mitab
from ppimine.writers.networks.tables import records_of
from ppimine.writers.omitted import Omitted


def write(table: pa.Table, file: BinaryIO) -> list[Omitted]:
    edges = "confidence" in table.column_names
    reasons: Counter[str] = Counter()
    file.write(mitab.HEADER)
    for row in records_of(table):
        if row.get("verdict") == "rejected":
            reasons["rejected by a curator"] += 1
        elif row.get("speculative"):
            reasons[mitab.OPEN_QUESTION] += 1
        elif line := _edge(row) if edges else _statement(row):
            file.write(line)
        else:
            reasons[mitab.NO_ID] += 1
    return [Omitted(n, "edge" if edges else "statement", why) for why, n in sorted(reasons.items())]


def _edge(row: dict[str, Any]) -> bytes | None:
    papers = [Paper(pmid) for pmid in (row["pmids"] or "").split("|") if pmid]
    papers += [] if row["pmid"] else [Paper(doi=row["doi"])]
    a, b = (_partner(row, side, row[side]) for side in "ab")
    details = row["confidence"], False, row["sentence"], bool(row["accepted"])
    return mitab.row(a, b, row["type"], papers, *details)


def _statement(row: dict[str, Any]) -> bytes | None:
    paper = Paper(row["pmid"], row["doi"], retracted=row["retracted"])
    a, b = (_partner(row, side, row[f"{side}_symbol"]) for side in "ab")
    details = row["score"], row["negated"], row["sentence"], bool(row["verdict"])
    return mitab.row(a, b, row["type"], [paper], *details)


def _partner(row: dict[str, Any], side: str, symbol: str) -> Mention:
    details = row[f"{side}_id"], symbol, row[f"{side}_uniprot"], row[f"{side}_taxon"]
    return Mention(0, 0, row[side], *details)
