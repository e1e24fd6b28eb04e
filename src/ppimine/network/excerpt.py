"""As much of a network as a page can show, chosen without loading the rest."""

from dataclasses import dataclass

import pyarrow as pa

from ppimine.network.evidence import STRONGEST, evidence
from ppimine.network.query import Query
from ppimine.store.view import View

_STANCE = """
CASE WHEN accepted IS false THEN 'rejected' WHEN retracted THEN 'retracted'
    WHEN speculative THEN 'speculative' WHEN negated THEN 'negated' ELSE 'supporting' END
"""


@dataclass(frozen=True)
class Excerpt:
    """Each row of `evidence` has the index of its `edge`, its `stance`, and the number of that
    edge's statements that are `alike` in it. `totals` counts in the whole network."""

    query: Query
    edges: pa.Table
    evidence: pa.Table
    totals: dict[str, int]


def totals(view: View, paired: str, ranked: pa.Table) -> dict[str, int]:
    """`paired` selects statements with their edge's `x` and `y`."""
    (counts,) = view.table(
        f"""
        SELECT (SELECT count(DISTINCT node) FROM (SELECT unnest([x, y]) AS node FROM edges))
                AS nodes,
            count(*) AS statements, count(DISTINCT paper) AS papers
        FROM ({paired}) SEMI JOIN edges USING (x, y, type)
        """,
        edges=ranked.select(["x", "y", "type"]),
    ).to_pylist()
    return {"edges": len(ranked), **counts}


def sampled(view: View, paired: str, ranked: pa.Table, most: int, per_stance: int) -> pa.Table:
    """Every edge gets its best statement of each stance before any edge gets a second."""
    picked = view.table(
        f"""
        SELECT row, edge, stance, alike FROM (
            SELECT *, {_STANCE} AS stance, count(*) OVER same AS alike,
                row_number() OVER (same ORDER BY {STRONGEST}, row) AS turn
            FROM ({paired}) JOIN (SELECT x, y, type, rank - 1 AS edge FROM edges) USING (x, y, type)
            WINDOW same AS (PARTITION BY edge, stance) QUALIFY turn <= {per_stance:d}
            ORDER BY turn, {STRONGEST}, row LIMIT {most:d}
        ) ORDER BY {STRONGEST}
        """,
        edges=ranked,
    )
    rows = evidence(view, "picked", picked=picked)  # in the same order
    for name in ("edge", "stance", "alike"):
        rows = rows.append_column(name, picked[name])
    return rows
