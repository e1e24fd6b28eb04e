"""Cytoscape's simple interaction format, with tabs, since names hold spaces."""

from typing import BinaryIO

import pyarrow as pa

from ppimine.writers.networks.graph import Graph


def write(edges: pa.Table, file: BinaryIO) -> None:
    for a, b, edge in Graph(edges).edges():
        file.write(f"{a}\t{edge['type']}\t{b}\n".encode())
