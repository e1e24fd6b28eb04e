"""Statements gathered into edges: one for each pair and type."""

from collections.abc import Set

import pyarrow as pa

from ppimine.network.nodes import UNLINKED
from ppimine.network.query import Query
from ppimine.store.view import View, among, statements_at

# The chance that a paper bears an edge out: the share of the model's surest statements that are
# right, times the score of the paper's best one; or ACCEPTED once a curator has agreed.
TRUST, ACCEPTED = 0.75, 0.99

MANY = 500_000  # edges
_ROWS = 2**40  # more than any row number, of either sign
COUNTS = "NOT retracted AND NOT speculative AND accepted IS NOT false"
PUBLIC_ID = f"if(starts_with({{0}}.id, '{UNLINKED}'), NULL, {{0}}.id)"


def touching(query: Query, nodes: Set[int] | None) -> str:
    """In SQL, the statements about these nodes; None stands for all.

    Two scans with a test of one column each are far quicker than one with an OR.
    """
    chosen = f"FROM statements WHERE {query.condition}"
    if nodes is None:
        return f"({chosen})"
    a, b = (among(end, nodes) for end in query.ends)
    if query.among:
        return f"({chosen} AND {a} AND {b})"
    return f"({chosen} AND {a} UNION ALL {chosen} AND {b} AND NOT {a})"


def pair_of(query: Query) -> str:
    """A statement's edge is `x`, `y` and its type."""
    a, b = query.ends
    back = f"type = 'binding' AND {a} > {b}"
    return f"if({back}, {b}, {a}) AS x, if({back}, {a}, {b}) AS y"


def weighed(query: Query, nodes: Set[int] | None) -> str:
    """The chances are multiplied as whole logarithms, so that their order cannot matter.

    `row` is that of the best statement, and is carried in the low bits of its merit.
    """
    return f"""
    WITH counted AS (
        SELECT {pair_of(query)}, type, paper, pmid, year, negated, accepted,
            CASE WHEN negated THEN NULL WHEN accepted THEN {ACCEPTED} ELSE {TRUST} * score
            END AS chance,
            ((chance * 1e6)::BIGINT << 41) + {_ROWS} - row AS merit
        FROM {touching(query, nodes)} WHERE {COUNTS}
    ), by_paper AS (
        SELECT x, y, type, any_value(pmid) AS pmid, any_value(year) AS year, max(chance) AS chance,
            count(chance) AS support, count(*) - count(chance) AS against,
            count(chance) FILTER (accepted) AS accepted,
            max(merit) AS merit
        FROM counted GROUP BY x, y, type, paper
    )
    SELECT x, y, type, round(1 - exp(sum((ln(1 - chance) * 1e9)::BIGINT) / 1e9), 4) AS confidence,
        count(chance) AS papers, sum(support)::BIGINT AS evidence_for,
        sum(against)::BIGINT AS evidence_against, sum(accepted)::BIGINT AS accepted,
        min(year) FILTER (support > 0) AS first_year,
        {_ROWS} - max(merit) % (2 * {_ROWS}) AS row,
        list_sort(list(pmid) FILTER (support > 0 AND pmid IS NOT NULL)) AS pmids
    FROM by_paper GROUP BY x, y, type
    HAVING count(chance) >= {query.min_papers:d} AND confidence >= {float(query.min_confidence)}
    """


def reached(view: View, query: Query, nodes: Set[int]) -> Set[int]:
    """The nodes whose edges lie within the query's depth."""
    for _ in range(query.depth - 1):
        ends = view.rows(f"SELECT DISTINCT unnest([x, y]) FROM ({weighed(query, nodes)})")
        if (wider := {node for (node,) in ends} | set(nodes)) == nodes:
            break
        nodes = wider
    return nodes


def ranked(view: View, query: Query, nodes: Set[int] | None) -> pa.Table:
    """The strongest first. Partners in binding, `one` and `other`, are in the order of names."""
    return view.table(
        f"""
        WITH weighed AS MATERIALIZED ({weighed(query, nodes)}), names AS (
            SELECT node, row_number() OVER (ORDER BY lower(symbol), id) AS place FROM nodes
            SEMI JOIN (SELECT unnest([x, y]) AS node FROM weighed) USING (node)
        ), turned AS (
            SELECT weighed.*, type = 'binding' AND first.place > second.place AS back,
                if(back, y, x) AS one, if(back, x, y) AS other,
                if(back, (second.place, first.place), (first.place, second.place)) AS places
            FROM weighed JOIN names AS first ON x = first.node
                JOIN names AS second ON y = second.node
        )
        SELECT * EXCLUDE (back, places), (SELECT count(*) FROM weighed) AS total,
            row_number() OVER (ORDER BY confidence DESC, papers DESC, places, type) AS rank
        FROM turned QUALIFY rank <= {query.limit or 2**62:d}
        """
    )


def described(
    view: View,
    query: Query,
    nodes: Set[int] | None,
    edges: pa.Table,
    via: pa.Table,
    known: pa.Table | None,
) -> pa.Table:
    """The ranked `edges` as users see them.

    `via` has the nodes asked for, each family with the `genes` that it stands for. `known` has the
    pairs of IDs that a database lists.
    """
    sides = (
        f"{PUBLIC_ID.format(x)} AS {x}_id, {x}.uniprot AS {x}_uniprot, {x}.taxon AS {x}_taxon"
        for x in "ab"
    )
    source = touching(query, nodes) if nodes else statements_at(edges["row"])
    best = f"(SELECT row, sentence, paper FROM {source} SEMI JOIN edges USING (row))"
    tables = {"edges": edges, "via": via, "known": view.pairs(()) if known is None else known}
    if len(edges) < MANY:  # DuckDB overrates their number, and would hash all the papers
        best, tables["best"] = "best", view.table(f"FROM {best}", edges=edges)
    direct = "false" if query.among else "bool_or(genes IS NULL)"
    return view.table(
        f"""
        WITH marked AS (
            SELECT row, string_agg(DISTINCT genes, '|' ORDER BY genes) AS family_of
            FROM (SELECT row, unnest([x, y]) AS node FROM edges)
                JOIN (SELECT a::UBIGINT AS node, nullif(b, '') AS genes FROM via) USING (node)
            GROUP BY row HAVING NOT {direct}
        ), listed AS (SELECT DISTINCT hash(a) + hash(b)::HUGEINT AS pair FROM known)
        SELECT a.symbol AS a, b.symbol AS b, type, type != 'binding' AS directed, confidence,
            papers, evidence_for, evidence_against, accepted, first_year::BIGINT AS first_year,
            family_of, {"" if known is None else "pair IS NOT NULL AS known,"}
            sentence, document, pmid, doi, nullif(array_to_string(pmids, '|'), '') AS pmids,
            {", ".join(sides)}
        FROM edges JOIN nodes AS a ON one = a.node JOIN nodes AS b ON other = b.node
            JOIN {best} USING (row) JOIN papers USING (paper) LEFT JOIN marked USING (row)
            LEFT JOIN listed ON pair = a.merged + b.merged::HUGEINT
        ORDER BY rank
        """,
        **tables,
    )
