"""Arrow and pandas tables, and Parquet files."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from ppimine.batching import batched
from ppimine.extras import require
from ppimine.writers.printable import encodable
from ppimine.writers.tables.table import Table

if TYPE_CHECKING:
    import pandas

BATCH_ROWS = 16_384

_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def as_arrow(table: Table) -> pa.Table:
    return pa.Table.from_batches(_batches(table), _schema(table))


def as_pandas(table: Table) -> "pandas.DataFrame":
    """Whole numbers stay whole beside missing values."""
    require("pandas", "a pandas table")
    import pandas

    return as_arrow(table).to_pandas(types_mapper={pa.int64(): pandas.Int64Dtype()}.get)


def write_parquet(table: Table, file: BinaryIO) -> None:
    with pq.ParquetWriter(file, _schema(table), compression="zstd") as writer:
        for batch in _batches(table):
            writer.write_batch(batch)


def _schema(table: Table) -> pa.Schema:
    return pa.schema((name, _TYPES[kind]) for name, kind in table.columns.items())


def _batches(table: Table) -> Iterator[pa.RecordBatch]:
    for rows in batched(table.rows, lambda _: 1, BATCH_ROWS):
        columns = zip(zip(*rows, strict=True), table.columns.values(), strict=True)
        yield pa.record_batch([_array(*column) for column in columns], _schema(table))


def _array(values: Sequence[Any], kind: type) -> pa.Array:
    if kind is str:
        values = [text and encodable(text) for text in values]
    return pa.array(values, _TYPES[kind])
