"""Statements as rows for people: the sentences behind edges, and those that await a verdict."""

import pyarrow as pa

from ppimine.network.edges import PUBLIC_ID
from ppimine.store.view import View, statements_at

# What supports an edge comes first, the likeliest at the top.
STRONGEST = "accepted IS false, retracted, speculative, negated, accepted IS NULL, score DESC, id"


def evidence(view: View, chosen: str, limit: int | None = None, **tables: pa.Table) -> pa.Table:
    """The statements that `chosen`, a FROM clause in SQL, selects."""
    ending = f"ORDER BY {STRONGEST} LIMIT {limit:d}" if limit else ""
    rows = view.table(f"SELECT row FROM {chosen} {ending}", **tables)
    found = view.table(f"FROM {statements_at(rows['row'])} SEMI JOIN rows USING (row)", rows=rows)
    offsets = (f"{x}_{end} - sentence_start AS {x}_{end}" for x in "ab" for end in ("start", "end"))
    sides = (
        f"{PUBLIC_ID.format(node)} AS {x}_id, "
        f"if({PUBLIC_ID.format(node)} IS NULL, NULL, {node}.symbol) AS {x}_symbol, "
        f"{node}.uniprot AS {x}_uniprot, {x}_taxon"
        for x, node in (("a", "one"), ("b", "other"))
    )
    return view.table(
        f"""
        SELECT document, a_text AS a, b_text AS b, type, type != 'binding' AS directed, score,
            negated, speculative, sentence, {", ".join(offsets)}, {", ".join(sides)},
            papers.pmid, doi, title, papers.year, section, papers.review, papers.retracted,
            CASE accepted WHEN true THEN 'accepted' WHEN false THEN 'rejected' END AS verdict,
            format('{{:016x}}', found.id) AS statement
        FROM (
            SELECT *, row_number() OVER (ORDER BY {STRONGEST}, sentence_start) AS place
            FROM fetched
        ) AS found
            JOIN papers USING (paper)
            JOIN nodes AS one ON a_own = one.node JOIN nodes AS other ON b_own = other.node
        ORDER BY place
        """,
        fetched=found,
    )
