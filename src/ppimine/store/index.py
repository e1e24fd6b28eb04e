"""The index: the statements of the versions that count, in one DuckDB file that answers quickly.

It holds nothing of its own. It is named after what it was built from, and rebuilt when missing.
"""

import glob
import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

import duckdb
from filelock import FileLock

from ppimine.errors import PpimineError
from ppimine.linking.index import BUNDLED, GENES
from ppimine.network.nodes import spelling_table
from ppimine.store.folder import committed
from ppimine.store.papers import CREATE_PAPERS
from ppimine.store.schema import TABLES

FOLDER = "index"
LAYOUT = 1  # raise it with any change to what is built here
MEMORY = "1500MB"  # beyond this, DuckDB works through temporary files

_FAULTS = duckdb.OperationalError, duckdb.InvalidInputException, duckdb.FatalException, OSError
_MISREAD = re.compile(r"[?\\\ud800-\udfff]")  # by DuckDB, in a folder's name

# A statement is known by its paper, sentence, names and type, whatever its offsets and IDs.
KEY = "hash(concat_ws('\t', identity, replace(sentence, ' ', ''), a_text, b_text, type))"

NODES = """
SELECT hash(node) AS node, hash(min(merged)) AS merged, node AS id, sum(uses)::BIGINT AS uses,
    min((-uses, symbol))[2] AS symbol, min(uniprot) AS uniprot, min(taxon) AS taxon
FROM spellings GROUP BY spellings.node
"""

_SPELLINGS = """
SELECT id, text, min(symbol) AS symbol, min(uniprot) AS uniprot, min(taxon) AS taxon,
    count(*) AS uses
FROM (
    SELECT unnest([a_id, b_id]) AS id, unnest([a_text, b_text]) AS text,
        unnest([a_symbol, b_symbol]) AS symbol, unnest([a_uniprot, b_uniprot]) AS uniprot,
        unnest([a_taxon, b_taxon]) AS taxon
    FROM statement_parts SEMI JOIN counting USING (unit, number)
)
GROUP BY id, text
"""

# The rows of a protein lie together, or else among those of a partner with more of them.
_TABLES = f"""
CREATE TABLE names AS
SELECT key, hash(node) AS node, sum(uses) AS uses FROM spellings GROUP BY ALL ORDER BY key;

CREATE TABLE nodes AS {NODES};

CREATE TEMP TABLE ends AS
SELECT hash(id, text) AS spelling, hash(node) AS own, hash(merged) AS merged,
    dense_rank() OVER (ORDER BY total DESC, merged) AS rank
FROM (SELECT *, sum(uses) OVER (PARTITION BY merged) AS total FROM spellings)
WHERE text IS NOT NULL;

CREATE TABLE statements AS
SELECT {KEY} AS key, paper, try_cast(pmid AS INTEGER) AS pmid, year, review, retracted,
    one.merged AS a, other.merged AS b, one.own AS a_own, other.own AS b_own, a_taxon, b_taxon,
    type, score, negated, speculative, section, a_text, b_text,
    a_start, a_end, b_start, b_end, sentence_start, sentence, unit, number
FROM statement_parts JOIN counting USING (unit, number)
    JOIN (SELECT paper, identity, pmid, year, review, retracted FROM papers) USING (paper)
    JOIN ends AS one ON one.spelling = hash(a_id, a_text)
    JOIN ends AS other ON other.spelling = hash(b_id, b_text)
ORDER BY least(one.rank, other.rank), greatest(one.rank, other.rank), key, a_own, b_own, a_start;
"""


@contextmanager
def database_faults(store: Path) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise PpimineError(f"{store}: {str(error).splitlines()[0]}") from error
    except RuntimeError as error:  # as which DuckDB passes on Ctrl-C and SIGTERM
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


def connect(file: Path | str, scratch: Path) -> duckdb.DuckDBPyConnection:
    settings = {"memory_limit": MEMORY, "temp_directory": str(scratch / "spilled")}
    return duckdb.connect(file, config={**settings, "autoinstall_known_extensions": "false"})


def index_of(store: Path, units: list[str], scratch: Path) -> Path:
    """The index of these units. That of a read-only store is built in `scratch`."""
    store = store.resolve()  # or DuckDB would take "~" for the home folder, and "a:b" for a service
    if misread := any(map(_MISREAD.search, store.parts[1:])):
        with suppress(FileExistsError):
            (scratch / "store").symlink_to(store)
        store = scratch / "store"
    sources = LAYOUT, duckdb.__version__, (BUNDLED / GENES).stat().st_size, sorted(units)
    name = f"{hashlib.sha256(repr(sources).encode()).hexdigest()[:24]}.duckdb"
    if not misread and _opens(file := store / FOLDER / name):
        return file
    folder = store / FOLDER if os.access(store, os.W_OK) and not misread else scratch
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not _opens(file := folder / name):
            shutil.rmtree(drafts := folder / "drafts", ignore_errors=True)  # of a killed run
            current = units == committed(store)  # or else another reader's index is the newer
            for older in folder.glob("*.duckdb") if current else ():
                with suppress(OSError):
                    older.unlink()
            drafts.mkdir()
            try:
                with connect(drafts / "draft.duckdb", drafts) as database:
                    _build(database, store, units)
                    database.execute("CHECKPOINT")  # closing would hide a full disk
                (drafts / "draft.duckdb").replace(file)
            finally:
                shutil.rmtree(drafts)
    return file


def _opens(file: Path) -> bool:
    try:
        duckdb.connect(file, read_only=True).close()
    except duckdb.IOException:
        return False
    return True


def _build(database: duckdb.DuckDBPyConnection, store: Path, units: list[str]) -> None:
    for table in ("documents", "statements"):
        parts = [glob.escape(str(store / table / f"{unit}.parquet")) for unit in units]
        rows = (
            database.read_parquet(parts, hive_partitioning=False)
            if parts
            else database.from_arrow(TABLES[table].empty_table())
        )
        database.register(f"{table.removesuffix('s')}_parts", rows)
    database.execute(CREATE_PAPERS)
    found = database.execute(_SPELLINGS)
    spellings = chain.from_iterable(iter(lambda: found.fetchmany(10_000), []))
    database.register("spellings", spelling_table(spellings))
    database.execute(_TABLES)
