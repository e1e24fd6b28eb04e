"""Documents that are in no store, as a network."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from ppimine.document import Document, Interaction, Mention
from ppimine.explorer.downloads import NETWORKS
from ppimine.explorer.graph import ends_of
from ppimine.explorer.services import stated
from ppimine.store import folder, rows
from ppimine.store.store import Store
from ppimine.writers import write_stream
from ppimine.writers.networks import stream_network
from ppimine.writers.omitted import Omitted
from ppimine.writers.printable import encodable


def partners(document: Document, found: Interaction) -> tuple[Mention, Mention]:
    return document.mentions[found.a], document.mentions[found.b]


def stated_edges(documents: Sequence[Document]) -> list[dict[str, Any]]:
    """One for each pair and type, with the place of its best statement. The most stated first.

    They are only counted, since a store that would weigh them takes too long to make.
    """
    edges: dict[object, dict[str, Any]] = {}
    for place, document in enumerate(documents):
        for number, found in enumerate(document.interactions):
            if found.negated or found.speculative:
                continue
            edge: dict[str, Any] = {"type": found.type, "confidence": found.score, "count": 0}
            edge["directed"] = found.directed
            for x, mention in zip("ab", partners(document, found), strict=True):
                edge |= {x: encodable(mention.symbol or mention.text), f"{x}_id": mention.id}
            ends = ends_of(edge) if found.directed else frozenset(ends_of(edge))
            best = edges.setdefault((ends, found.type), edge)
            best["count"] += 1
            if found.score >= best["confidence"]:
                best.update(confidence=found.score, place=(place, number))
    return sorted(edges.values(), key=lambda edge: (-edge["count"], -edge["confidence"]))


def write_findings(documents: Sequence[Document], file: BinaryIO, format: str) -> list[Omitted]:
    """As `ppimine extract -o` would."""
    if format not in NETWORKS:
        return write_stream(stated(documents), file, format)
    with TemporaryDirectory(prefix="ppimine-", ignore_cleanup_errors=True) as name:
        folder.create(path := Path(name), {})
        folder.commit(path, "all", rows.tables(documents, "all", 0, "upload"))
        return stream_network(Store(path).network().edges, file, format)
