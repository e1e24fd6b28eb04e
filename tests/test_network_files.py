"""Each network format, read back by another library."""

import csv
import json

import networkx
import openpyxl
import pyarrow.parquet as pq
import pytest
from ndex2.cx2 import RawCX2NetworkFactory
from stocking import paper, stock

from ppimine import PpimineError

ODD = "x<&\"'>\x01β"
EXPECTED = {
    ("MAPK1", "phosphorylation", "ELK1"),
    ("Mapk1", "phosphorylation", "Elk1"),
    ("ELK1", "binding", "MAPK1"),
    ("ELK1", "binding", ODD.replace("\x01", " ")),
}


def graph_edges(graph):
    return {(a, edge["type"], b) for a, b, edge in graph.edges(data=True)}


def from_cx2(path):
    network = RawCX2NetworkFactory().get_cx2network(str(path))
    names = {key: node["v"]["name"] for key, node in network.get_nodes().items()}
    edges = network.get_edges().values()
    return {(names[edge["s"]], edge["v"]["interaction"], names[edge["t"]]) for edge in edges}


def from_rows(rows):
    return {(row["a"], row["type"], row["b"].replace("\x01", " ")) for row in rows}


def from_xlsx(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return from_rows(dict(zip(header, row, strict=True)) for row in rows)


def lines(path):
    return path.read_text("utf-8-sig").splitlines()


READERS = {
    "graphml": lambda path: graph_edges(networkx.read_graphml(path)),
    "sif": lambda path: {tuple(line.split("\t")) for line in lines(path)},
    "cx2": from_cx2,
    "tsv": lambda path: from_rows(csv.DictReader(lines(path), delimiter="\t")),
    "csv": lambda path: from_rows(csv.DictReader(lines(path))),
    "xlsx": from_xlsx,
    "parquet": lambda path: from_rows(pq.read_table(path).to_pylist()),
    "jsonl": lambda path: from_rows(map(json.loads, lines(path))),
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return stock(
        tmp_path_factory.mktemp("files") / "store",
        paper("1", "MAPK1 phosphorylation ELK1", "MAPK1 binding ELK1", f"{ODD} binding ELK1"),
        paper("2", "Mapk1 phosphorylation Elk1", "MAPK1 binding ELK1 negated", year=2001),
    )


@pytest.mark.parametrize("extension", READERS)
def test_round_trip(store, tmp_path, extension):
    path = tmp_path / f"net.{extension}"
    assert store.network(orthologs=False).write(path) == []
    assert READERS[extension](path) == EXPECTED
    store.network("BRCA1").write(path)
    assert READERS[extension](path) == set()


def test_graphml_has_what_networkx_has(store, tmp_path):
    network = store.network()
    network.write(tmp_path / "net.graphml")
    graph, read = network.to_networkx(), networkx.read_graphml(tmp_path / "net.graphml")
    assert dict(read.nodes(data=True)) == dict(graph.nodes(data=True))
    assert graph.nodes["ELK1"]["identifier"] == "ncbigene:2002"
    edge = graph["MAPK1"]["ELK1"]["phosphorylation"]
    assert read["MAPK1"]["ELK1"] == edge
    assert (edge["papers"], edge["first_year"], edge["directed"]) == (2, 2001, True)


def test_nodes_with_one_symbol_stay_apart(tmp_path):
    store = stock(tmp_path / "s", paper("1", "JAK2 binding STAT3", "STAT3 activation SRC"))
    store.accept(store.queue("SRC")["statement"][0].as_py(), a="")
    assert set(store.network().to_networkx()) == {"JAK2", "SRC", "STAT3", "STAT3 (unlinked)"}


def test_mitab_has_every_paper_of_an_edge(store, tmp_path):
    store.network("MAPK1").write(tmp_path / "net.mitab")
    _, first, _ = (line.split("\t") for line in lines(tmp_path / "net.mitab"))
    assert len(first) == 46
    assert (first[0], first[8]) == ("uniprotkb:P28482", "pubmed:1|pubmed:2")


def test_unknown_format(store, tmp_path):
    with pytest.raises(PpimineError, match="graphml"):
        store.network().write(tmp_path / "net.gexf")
