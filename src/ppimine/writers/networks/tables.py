"""An Arrow table in each of the table formats."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import pyarrow as pa

from ppimine.writers.omitted import Omitted
from ppimine.writers.tables import Table, write_table

_BATCH_ROWS = 16_384
_KINDS = {pa.string(): str, pa.float64(): float, pa.bool_(): bool}


def write(table: pa.Table, file: BinaryIO, format: str) -> list[Omitted]:
    if format == "parquet":
        import pyarrow.parquet as pq

        pq.write_table(table, file, compression="zstd")
        return []
    return write_table(Table(columns_of(table), rows_of(table)), file, format)


def columns_of(table: pa.Table) -> dict[str, type]:
    return {field.name: _KINDS.get(field.type, int) for field in table.schema}


def rows_of(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    for batch in table.to_batches(_BATCH_ROWS):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def records_of(table: pa.Table) -> Iterator[dict[str, Any]]:
    names = table.column_names
    return (dict(zip(names, row, strict=True)) for row in rows_of(table))
