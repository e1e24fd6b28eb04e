"""Which documents are versions of one paper, and which version counts.

Two are compared by the first of PMID, DOI and title that both have. Without any, only a copy of
the same text is the same paper. Excerpts of one paper in one file, such as its sentences in the
rows of a table, are one version together.
"""

TITLE_LETTERS, TITLE_WORDS = 20, 3  # a shorter title, such as "Editorial", tells no paper
TEXT_LETTERS = 300  # a shorter text is a copy only under the same ID

_VERSIONS = f"""
CREATE TEMP TABLE versions AS
SELECT unit, pmid, doi, year, review, retracted, full_text, has_abstract, revised, deleted,
    CASE WHEN length(title_key) >= {TITLE_LETTERS} AND len(split(title, ' ')) >= {TITLE_WORDS}
        THEN hash(title_key) END AS title,
    hash(text_key, CASE WHEN characters < {TEXT_LETTERS} THEN id END) AS copy,
    CASE WHEN excerpt THEN hash(source, stamp) END AS excerpt_of,
    (added, number) AS place, 'pmid:' || pmid AS name
FROM document_parts;
"""


def _named_after(column: str, unless: str = "false") -> str:
    """A version without a name takes that of the one paper with which it shares the column."""
    return f"""
    UPDATE versions SET name = other.name FROM (
        SELECT {column}, min(name) AS name, count(doi) AS dois FROM versions
        WHERE name IS NOT NULL AND {column} IN (SELECT {column} FROM versions WHERE name IS NULL)
        GROUP BY ALL HAVING min(name) = max(name)
    ) AS other
    WHERE versions.name IS NULL AND versions.{column} = other.{column} AND NOT ({unless});
    """


# `counting` has the documents of the winning versions.
# A notice of deletion removes the versions before it, and later copies that are dated no later.
# A retraction holds for all versions.
_PAPERS = """
DELETE FROM versions USING (
    SELECT name, max(notice) AS notice, max(revised) AS revised FROM versions
    JOIN (SELECT name, max(place) AS notice FROM versions WHERE deleted GROUP BY name) USING (name)
    WHERE place <= notice GROUP BY name
) AS gone
WHERE versions.name = gone.name AND (place <= notice OR versions.revised <= gone.revised);

CREATE TEMP TABLE counted AS
SELECT name, min(pmid) AS pmid, arg_max(doi, place) AS doi, arg_max(year, place) AS year,
    bool_or(review) AS review, bool_or(retracted) AS retracted, max(title) AS title,
    if(count(revised) = count(*),
        max((full_text, has_abstract, revised, place, unit, excerpt_of)),
        max((full_text, has_abstract, '', place, unit, excerpt_of))) AS best
FROM versions GROUP BY name;

CREATE TEMP TABLE numbered AS
SELECT *, hash(name) AS identity, row_number() OVER (ORDER BY identity)::INTEGER AS paper,
    best[5] AS unit, best[4][2] AS number
FROM counted;

CREATE TABLE papers AS
SELECT paper, identity, part.id AS document, source, numbered.pmid, numbered.doi, part.title,
    numbered.year, numbered.review, numbered.retracted,
    CASE WHEN numbered.title IS NOT NULL THEN title_key END AS title_key, text_key
FROM numbered JOIN document_parts AS part USING (unit, number)
ORDER BY paper;

CREATE TEMP TABLE counting AS
SELECT paper, unit, number FROM numbered WHERE best[6] IS NULL
UNION ALL (
    SELECT DISTINCT ON (paper, copy) paper, version.unit, version.place[2]
    FROM numbered JOIN versions AS version ON numbered.name = version.name AND best[6] = excerpt_of
    ORDER BY version.place
);

DROP TABLE numbered;
DROP TABLE versions;
DROP TABLE counted;
"""

CREATE_PAPERS = "".join(
    (
        _VERSIONS,
        _named_after("doi"),
        _named_after("title", unless="versions.doi IS NOT NULL AND other.dois > 0"),
        _named_after("doi"),  # for a DOI that only a title has tied to a PMID
        "UPDATE versions SET name = 'doi:' || doi WHERE name IS NULL;",
        _named_after("title"),
        "UPDATE versions SET name = 'title:' || title WHERE name IS NULL;",
        _named_after("copy"),
        "UPDATE versions SET name = 'text:' || copy WHERE name IS NULL;",
        _PAPERS,
    )
)
