"""Any table in each of the table formats, written row by row."""

from importlib import import_module
from typing import BinaryIO

from ppimine.writers.omitted import Omitted
from ppimine.writers.tables.table import Table

__all__ = ["TABLE_FORMATS", "Table", "write_table"]

TABLE_FORMATS = {"tsv": "delimited", "csv": "delimited", "xlsx": "xlsx", "parquet": "arrow"}


def write_table(table: Table, file: BinaryIO, format: str) -> list[Omitted]:
    module = import_module(f"{__name__}.{TABLE_FORMATS[format]}")
    return getattr(module, f"write_{format}")(table, file) or []
