"""Inputs for stores, and views of them, for the tests of adding."""

import json
import subprocess
import sys
import time

import psutil
import pyarrow.parquet as pq

from ppimine.store import folder
from ppimine.store.schema import TABLES
from ppimine.store.units import FIRST_CHARACTERS

SENTENCES = ("KEAP1 binds NRF2.", "JAK2 phosphorylates STAT5A.", "MDM2 did not bind BRCA1.")
PADDING = " " * (FIRST_CHARACTERS // 4)  # three such documents make a unit, at little cost


def write_documents(path, count, prefix="d", padding=""):
    records = ({"id": f"{prefix}{n}", "text": SENTENCES[n % 3] + padding} for n in range(count))
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def rows(store, table="documents"):
    """As a reader gets them who knows nothing of ppimine."""
    return pq.read_table(store / table, schema=TABLES[table]).to_pylist()


def ids(store):
    return [row["id"] for row in sorted(rows(store), key=lambda row: row["added"])]


def contents(store):
    return {table: rows(store, table) for table in TABLES}


def start(*arguments, **options):
    command = [sys.executable, "-m", "ppimine", "extract", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def run(*arguments, input=None, **options):
    """The exit status and the messages."""
    process = start(*arguments, stdin=subprocess.PIPE, **options)
    _, messages = process.communicate(input, timeout=120)
    assert "Traceback" not in messages
    return process.returncode, messages


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def wait_for_a_unit(store):
    wait_until(lambda: folder.committed(store))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
