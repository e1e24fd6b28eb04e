"""Time queries on a synthetic store: `python benchmarks/network.py FOLDER [STATEMENTS]`.

The store is made once, and kept in FOLDER. Its proteins are the bundled human genes, named about
as unevenly as in the literature; one statement in eight is about a mouse gene or an unlinked name.
"""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from timeit import repeat

import numpy as np
import pyarrow as pa

from ppimine import Store
from ppimine.document import TYPES
from ppimine.network.nodes import genes
from ppimine.store import folder
from ppimine.store.schema import TABLES

UNIT, PER_PAPER = 4_000, 4  # statements
PROTEINS = "TP53", "JAK2", "ATG5", "WDR77"
PARTNERS = 0.6  # the share of statements that are about one of a protein's ten usual partners
WORDS = (Path(__file__).parent / "challenge.jsonl").read_text().replace('"', " ").split()


def make_store(path, statements):
    random = np.random.default_rng(0)
    human = sorted(genes().having("\t9606\t"), key=lambda gene: -gene.papers)
    rows = [(x.symbol, x.id, x.symbol, x.uniprot, x.taxon) for x in human]
    for number, gene in enumerate(human):
        mouse = genes().gene(gene.id, 10090) or gene
        rows.append((mouse.symbol, mouse.id, mouse.symbol, mouse.uniprot, mouse.taxon))
        rows.append((f"factor {number}", None, None, None, None))
    names = dict(zip(("text", "id", "symbol", "uniprot", "taxon"), map(pa.array, zip(*rows))))  # noqa: B905
    weights = np.cumsum(1 / np.arange(10, len(human) + 10))
    phrases = [" ".join(random.choice(WORDS, 8)) for _ in range(50_000)]

    def draw(*shape):
        return np.searchsorted(weights, random.random(shape) * weights[-1])

    usual = draw(len(human), 10)
    folder.create(path, {})
    for unit in range(statements // UNIT):
        a = draw(UNIT)
        b = np.where(
            random.random(UNIT) < PARTNERS, usual[a, random.integers(10, size=UNIT)], draw(UNIT)
        )
        kinds = np.where(
            random.random(UNIT) < 0.7, (a + b) % len(TYPES), random.integers(len(TYPES), size=UNIT)
        )
        odd = random.random(UNIT) < 1 / 8
        b = np.where(odd, len(human) + 2 * b + random.integers(2, size=UNIT), b)
        picks = random.integers(len(phrases), size=(UNIT, 3)).tolist()
        found = {
            "number": np.arange(UNIT) // PER_PAPER,
            **{
                f"{x}_{key}": values.take(at)
                for x, at in (("a", a), ("b", b))
                for key, values in names.items()
            },
            "type": pa.array(TYPES).take(kinds),
            "score": random.uniform(0.5, 1, UNIT).round(4),
            "negated": random.random(UNIT) < 0.03,
            "section": ["abstract"] * UNIT,
            "sentence": [" ".join(phrases[i] for i in pick) for pick in picks],
        }
        count = UNIT // PER_PAPER
        pmids = [str(10_000_000 + unit * count + number) for number in range(count)]
        titles = [f"{phrases[pick[0]]} {pmid}" for pick, pmid in zip(picks, pmids, strict=False)]
        papers = {
            "number": np.arange(count),
            **dict.fromkeys(("id", "pmid", "text_key"), pmids),
            **dict.fromkeys(("title", "title_key"), titles),
            "doi": [f"10.1000/{pmid}" for pmid in pmids],
            "year": random.integers(1980, 2026, count),
        }
        parts = {"documents": papers, "statements": found, "mentions": {"number": []}}
        folder.commit(path, name := f"{unit:06}", {x: filled(x, name, parts[x]) for x in TABLES})


def filled(table, unit, columns):
    """The columns that are not given get a blank."""
    size, arrays = len(columns["number"]), []
    for field in TABLES[table]:
        blank = (
            unit
            if field.name == "unit"
            else {"string": None, "bool": False}.get(str(field.type), 0)
        )
        arrays.append(pa.array(columns.get(field.name, [blank] * size)).cast(field.type))
    return pa.table(arrays, schema=TABLES[table])


def measure(what, *arguments, runs=1):
    """The whole command: its best time, and its peak memory."""
    best = float("inf")
    for _ in range(runs):
        started = time.perf_counter()
        command = [sys.executable, "-m", "ppimine", "network", *map(str, arguments)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        said = process.stderr.read().decode().splitlines()[-1]
        _, status, usage = os.wait4(process.pid, 0)
        best = min(best, time.perf_counter() - started)
        if status:
            sys.exit(said)
    print(f"{what:32} {best:6.2f} s {usage.ru_maxrss / 1024:6.0f} MB  {said}", flush=True)


def edges_of(store, protein):
    """Opening the store is timed too."""
    return Store(store).network(protein).edges


if __name__ == "__main__":
    store = Path(sys.argv[1])
    if not store.exists():
        make_store(store, int(sys.argv[2]) if sys.argv[2:] else 10_000_000)
    for built in store.glob("index/*.duckdb"):
        built.unlink()
    measure("the index, and one protein", store, "ATG5")
    for protein in PROTEINS:
        measure(protein, store, protein, runs=5)
    measure("the evidence for a pair", store, "--pair", "TP53", "EGFR", runs=5)
    for extension in ("parquet", "tsv"):
        measure(f"the whole network as {extension}", store, "-o", store / f"all.{extension}")
        (store / f"all.{extension}").unlink()
    for protein in PROTEINS:
        seconds = min(repeat(partial(edges_of, store, protein), number=1, repeat=5))
        print(f"{protein + ', from Python':32} {seconds:6.2f} s")
