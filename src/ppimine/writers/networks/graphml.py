"""GraphML, streamed: NetworkX's writer would hold the whole graph, and its XML too."""

from collections.abc import Mapping
from html import escape
from typing import BinaryIO

import pyarrow as pa

from ppimine.writers.networks.graph import NODE_COLUMNS, TYPE_NAMES, Attributes, Graph
from ppimine.writers.printable import printable
from ppimine.writers.tables.delimited import flag


def write(edges: pa.Table, file: BinaryIO) -> None:
    """Every edge has a source and a target; its `directed` tells whether their order matters."""
    graph = Graph(edges)
    file.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        f"{_keys('node', NODE_COLUMNS)}{_keys('edge', graph.edge_columns)}"
        '<graph id="ppimine" edgedefault="directed">\n'.encode()
    )
    for name, node in graph.nodes.items():
        file.write(f'<node id="{_text(name)}">{_data(node)}</node>\n'.encode())
    for a, b, edge in graph.edges():
        file.write(f'<edge source="{_text(a)}" target="{_text(b)}">{_data(edge)}</edge>\n'.encode())
    file.write(b"</graph>\n</graphml>\n")


def _keys(owner: str, columns: Mapping[str, type]) -> str:
    return "".join(
        f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{TYPE_NAMES[kind]}"/>\n'
        for name, kind in columns.items()
    )


def _data(attributes: Attributes) -> str:
    return "".join([f'<data key="{key}">{_text(x)}</data>' for key, x in attributes.items()])


def _text(value: object) -> str:
    if isinstance(value, str):
        return escape(printable(value))
    return flag(value) if isinstance(value, bool) else str(value)
