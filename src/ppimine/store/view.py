"""A store as it stands at one moment: its index, with the verdicts laid over it.

It has the tables `papers`, `names`, `nodes` and `statements`. A node is the hash of its ID.
"""

from collections.abc import Iterable, Sequence, Set
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppimine.document import Mention
from ppimine.network.nodes import merged_id, node_id, spelling_table
from ppimine.store.index import KEY, NODES, connect, database_faults
from ppimine.store.verdicts import Verdict

FEW_NODES, FEW_ROWS = 40, 5_000

_ID = "hash(key, a_own, b_own)"

_PLAIN = f"""
CREATE VIEW papers AS FROM built.papers;
CREATE VIEW names AS FROM built.names;
CREATE VIEW nodes AS FROM built.nodes;
CREATE VIEW indexed AS
SELECT rowid AS row, {_ID} AS id, *, NULL::BOOLEAN AS accepted, NULL::VARCHAR AS serial
FROM built.statements;
CREATE VIEW statements AS FROM indexed;
"""

_SIDES = ", ".join(
    f"hash({x}.merged) AS {x}, hash({x}.own) AS {x}_own, {x}.taxon::INTEGER AS {x}_taxon, "
    f'{x}.text AS {x}_text, sentence_start + {x}.start AS {x}_start, sentence_start + {x}."end" '
    f"AS {x}_end"
    for x in "ab"
)
_BY_PAPER = " UNION ALL ".join(
    f"SELECT place, paper, {rank} AS rank FROM given JOIN papers USING ({columns})"
    for rank, columns in enumerate(("pmid", "doi", "title_key", "text_key", "source, document"))
)

# A verdict brings its statement with it, so it counts whether or not the model finds that again.
# Of the statements with its key ("ERK1/2" makes two) it replaces the one nearest in its IDs.
_JUDGED = f"""
CREATE TABLE matched AS
SELECT *, {_ID} AS id FROM (
    SELECT given.* EXCLUDE (pmid), {KEY} AS key, paper, papers.pmid, year, review, retracted,
        hash(a_found) AS a_own, hash(b_found) AS b_own
    FROM given JOIN (
        SELECT place, min((rank, paper))[2] AS paper FROM ({_BY_PAPER}) GROUP BY place
    ) USING (place) JOIN papers USING (paper)
    WHERE coalesce(given.pmid = papers.pmid, given.doi = papers.doi, true)
)
QUALIFY place = max(place) OVER (PARTITION BY id);

CREATE TABLE replaced AS
SELECT row FROM indexed JOIN matched USING (key)
QUALIFY rank() OVER (
    PARTITION BY place
    ORDER BY (indexed.a_own != matched.a_own)::INTEGER + (indexed.b_own != matched.b_own)::INTEGER
) = 1;

CREATE TABLE judged AS
SELECT -1 - place AS row, id, key, paper, try_cast(pmid AS INTEGER) AS pmid, year, review,
    retracted, {_SIDES},
    claimed AS type, score, negated, speculative, section, sentence_start, sentence,
    accepted, serial
FROM (SELECT * EXCLUDE (a_own, b_own, a_text, b_text) FROM matched);

CREATE TABLE added AS FROM ({NODES}) ANTI JOIN built.nodes USING (node);
CREATE OR REPLACE VIEW nodes AS FROM built.nodes UNION ALL FROM added;
CREATE OR REPLACE VIEW statements AS
FROM indexed ANTI JOIN replaced USING (row) UNION ALL BY NAME FROM judged;
"""
PAPER = ("pmid", "doi", "title_key", "text_key", "source", "document")


class View:
    """Several threads may ask at once."""

    def __init__(self, store: Path, index: Path, verdicts: Sequence[Verdict], scratch: Path):
        self._store, self._database = store, connect(":memory:", scratch)
        self.verdicts = verdicts
        quoted = str(index).replace("'", "''")
        self._database.execute(f"ATTACH '{quoted}' AS built (READ_ONLY); {_PLAIN}")
        if verdicts:
            given = pa.Table.from_pylist([_row(*item) for item in enumerate(verdicts)])
            texts = ", ".join(f"{name}::VARCHAR AS {name}" for name in PAPER)
            typed = self._database.from_arrow(given).select(f"* REPLACE ({texts})")
            self._database.register("given", typed)
            mentions = (m for verdict in verdicts for m in (verdict.claim.a, verdict.claim.b))
            spellings = ((m.id, m.text, m.symbol, m.uniprot, m.taxon, 1) for m in mentions)
            self._database.register("spellings", spelling_table(spellings))
            self._database.execute(_JUDGED)

    def table(self, query: str, **tables: pa.Table) -> pa.Table:
        with database_faults(self._store), self._database.cursor() as cursor:
            for name, table in tables.items():
                cursor.register(name, table)
            return cursor.sql(query).to_arrow_table()

    def pairs(self, rows: Iterable[tuple[object, str]]) -> pa.Table:
        """As text, in the columns `a` and `b`. Arrow's own way would first import pandas."""
        lines = "\n".join(f"{a}\t{b}" for a, b in rows)
        query = """
            SELECT split_part(line, chr(9), 1) AS a, split_part(line, chr(9), 2) AS b
            FROM (SELECT unnest(split(?, chr(10))) AS line) WHERE line != ''
        """
        with database_faults(self._store), self._database.cursor() as cursor:
            return cursor.sql(query, params=[lines]).to_arrow_table()

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with database_faults(self._store), self._database.cursor() as cursor:
            return cursor.execute(query, values).fetchall()


def among(column: str, numbers: Set[int]) -> str:
    """A condition in SQL. DuckDB tests a function, unlike IN, before it reads the other columns."""
    listed = ", ".join(f"{number:d}::UBIGINT" for number in sorted(numbers))
    if len(numbers) > FEW_NODES:
        return f"{column} IN ({listed})"
    return f"(list_position([{listed}]::UBIGINT[], {column}) IS NOT NULL)"


def statements_at(rows: pa.ChunkedArray) -> str:
    """In SQL, the statements among which these rows are. Few rows are fetched without a scan."""
    if len(rows) > FEW_ROWS:
        return "statements"
    return f"(FROM statements WHERE row IN ({', '.join(map(str, rows.to_pylist())) or 'NULL'}))"


def _row(place: int, verdict: Verdict) -> dict[str, object]:
    found, claim = verdict.found, verdict.claim
    kept = "serial accepted sentence sentence_start section score negated speculative".split()
    return {
        **{name: getattr(verdict, name) for name in kept},
        **{name: verdict.paper.get(name) for name in PAPER},
        **{"place": place, "type": found.type, "claimed": claim.type},
        **{"a_text": found.a.text, "a_found": node_id(found.a.id, found.a.text)},
        **{"b_text": found.b.text, "b_found": node_id(found.b.id, found.b.text)},
        **{"a": _side(claim.a), "b": _side(claim.b)},
    }


def _side(mention: Mention) -> dict[str, object]:
    own = node_id(mention.id, mention.text)
    kept = {name: getattr(mention, name) for name in ("text", "start", "end", "taxon")}
    return {"own": own, "merged": merged_id(own), **kept}
