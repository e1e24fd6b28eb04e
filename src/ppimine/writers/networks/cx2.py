"""CX2, for Cytoscape and NDEx: a JSON list of aspects."""

import json
from collections.abc import Iterator, Mapping
from typing import BinaryIO

import pyarrow as pa

from ppimine.batching import batched
from ppimine.writers.networks.graph import NODE_COLUMNS, TYPE_NAMES, Graph


def write(edges: pa.Table, file: BinaryIO) -> None:
    graph = Graph(edges)
    declarations = {
        "networkAttributes": _declared({"name": str}),
        "nodes": _declared(NODE_COLUMNS),
        "edges": _declared(graph.edge_columns),
    }
    numbers = {name: number for number, name in enumerate(graph.nodes)}
    nodes = ({"id": numbers[name], "v": node} for name, node in graph.nodes.items())
    links = (
        {"id": number, "s": numbers[a], "t": numbers[b], "v": edge}
        for number, (a, b, edge) in enumerate(graph.edges())
    )
    aspects: dict[str, tuple[int, Iterator[object]]] = {
        "attributeDeclarations": (1, iter([declarations])),
        "networkAttributes": (1, iter([{"name": "ppimine"}])),
        "nodes": (len(numbers), nodes),
        "edges": (len(edges), links),
    }
    counts = [{"name": name, "elementCount": count} for name, (count, _) in aspects.items()]
    opening = '[{"CXVersion": "2.0", "hasFragments": false},\n'
    file.write(f"{opening}{json.dumps({'metaData': counts})},\n".encode())
    for name, (_, elements) in aspects.items():
        file.write(f'{{"{name}": ['.encode())
        for number, batch in enumerate(batched(elements, lambda _: 1, 1000)):
            file.write((",\n" * bool(number) + json.dumps(batch)[1:-1]).encode())
        file.write(b"]},\n")
    file.write(b'{"status": [{"error": "", "success": true}]}]\n')


def _declared(columns: Mapping[str, type]) -> dict[str, dict[str, str]]:
    return {name: {"d": TYPE_NAMES[kind]} for name, kind in columns.items()}
