"""A network's table of edges, or of their evidence, as a file."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ppimine.errors import PpimineError
from ppimine.writers.formats import format_named, format_of
from ppimine.writers.omitted import Omitted
from ppimine.writers.replacing import replacing_bytes
from ppimine.writers.tables import TABLE_FORMATS

if TYPE_CHECKING:
    import pyarrow as pa

GRAPH_FORMATS = {name: f".{name}" for name in ("graphml", "sif", "cx2")}
EVIDENCE_FORMATS = {name: f".{name}" for name in (*TABLE_FORMATS, "jsonl", "mitab")}
REPORT = "html"
NETWORK_FORMATS = EVIDENCE_FORMATS | GRAPH_FORMATS
ONLY_NETWORKS = {**GRAPH_FORMATS, REPORT: ".html"}
WITH_REPORT = NETWORK_FORMATS | ONLY_NETWORKS


def write_network(table: "pa.Table", path: Path, format: str | None = None) -> list[Omitted]:
    format = format_of(path, format, NETWORK_FORMATS)
    with replacing_bytes(path) as file:
        return stream_network(table, file, format)


def stream_network(table: "pa.Table", file: BinaryIO, format: str) -> list[Omitted]:
    format = format_named(format, NETWORK_FORMATS)
    if format in GRAPH_FORMATS and "confidence" not in table.column_names:
        raise PpimineError(f"{format} holds edges; write their evidence as a table or as MITAB")
    if format in TABLE_FORMATS:
        from ppimine.writers.networks import tables

        return tables.write(table, file, format)
    return import_module(f"{__name__}.{format}").write(table, file) or []
