"""JSON Lines: an object for each row."""

import json
from typing import BinaryIO

import pyarrow as pa

from ppimine.writers.networks.tables import records_of


def write(table: pa.Table, file: BinaryIO) -> None:
    for record in records_of(table):
        file.write(f"{json.dumps(record)}\n".encode())
