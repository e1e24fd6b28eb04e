"""A network's edges, or their evidence, as a table for people."""

from typing import Any

import pyarrow as pa
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ppimine.phrases import counted
from ppimine.writers.networks.tables import records_of
from ppimine.writers.printable import printable
from ppimine.writers.terminal import COLOURS, NAME

_FLAGS = ("negated", "speculative", "retracted")


def show(rows: pa.Table, console: Console) -> None:
    edges = "confidence" in rows.column_names
    table = Table(box=box.HORIZONTALS, show_lines=True, show_edge=False, expand=True)
    table.add_column("interaction", ratio=2, overflow="fold")
    table.add_column("best sentence" if edges else "sentence", ratio=3, overflow="fold")
    for row in records_of(rows):
        sentence = Text(printable(row["sentence"]))
        for side in "" if edges else "ab":
            sentence.stylize(NAME, row[f"{side}_start"], row[f"{side}_end"])
        source = f"PMID {row['pmid']}" if row["pmid"] else row["doi"] or row["document"]
        statement = Text.assemble(
            (printable(row["a"]), NAME),
            " → " if row["directed"] else " — ",
            (printable(row["b"]), NAME),
            (f" {row['type']}\n", COLOURS.get(row["type"], "magenta")),
            printable(", ".join(filter(None, _of_edge(row) if edges else _of_statement(row)))),
        )
        table.add_row(statement, sentence.append(f" ({printable(source)})", "dim"))
    if len(rows):
        console.print(table)


def _of_edge(row: dict[str, Any]) -> tuple[str, ...]:
    return (
        f"{row['confidence']:.2f}",
        counted(row["papers"], "paper"),
        row["evidence_against"] and f"{row['evidence_against']:,} against",
        row["accepted"] and "accepted",
        row["family_of"] and f"family of {row['family_of']}",
        "new" * (row.get("known") is False),
    )


def _of_statement(row: dict[str, Any]) -> tuple[str, ...]:
    flags = (flag for flag in _FLAGS if row[flag])
    return f"{row['score']:.2f}", str(row["year"] or ""), *flags, row["verdict"]
