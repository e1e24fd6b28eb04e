"""The three tables of a store. Each unit of work has one Parquet part in each table's folder."""

import pyarrow as pa

FORMAT_VERSION = 1

_KEY = [("unit", pa.string()), ("number", pa.int32())]  # a document's unit, and its place there
_NAME = [
    ("start", pa.int32()),
    ("end", pa.int32()),
    ("text", pa.string()),
    ("id", pa.string()),
    ("symbol", pa.string()),
    ("uniprot", pa.string()),
    ("taxon", pa.int32()),
]

DOCUMENTS = pa.schema(
    [
        *_KEY,
        ("added", pa.int64()),  # greater in a later document: by run, input, and place in it
        ("source", pa.string()),
        ("stamp", pa.string()),  # a hash of the file's path and content; empty for a stream
        ("place", pa.int64()),  # in the file, from 0; in a stream, a hash of the document
        ("last", pa.bool_()),  # of a file that was read without a fault
        ("id", pa.string()),
        ("pmid", pa.string()),
        ("doi", pa.string()),
        ("title", pa.string()),
        ("year", pa.int16()),
        ("review", pa.bool_()),
        ("retracted", pa.bool_()),
        ("full_text", pa.bool_()),
        ("revised", pa.string()),
        ("deleted", pa.bool_()),
        ("has_abstract", pa.bool_()),  # or any other text beside a title
        ("excerpt", pa.bool_()),  # its text is neither a full text nor an abstract
        ("title_key", pa.string()),  # the title's plain letters and digits, in lower case
        ("text_key", pa.string()),  # a hash of the text without its white space
        ("characters", pa.int32()),
        ("text", pa.string()),
    ]
)
MENTIONS = pa.schema([*_KEY, *_NAME])
STATEMENTS = pa.schema(
    [
        *_KEY,
        *((f"{side}_{name}", kind) for side in "ab" for name, kind in _NAME),
        ("type", pa.string()),
        ("score", pa.float64()),
        ("negated", pa.bool_()),
        ("speculative", pa.bool_()),
        ("section", pa.string()),
        ("sentence_start", pa.int32()),
        ("sentence", pa.string()),
    ]
)
# A unit is committed once its part of the last table is there.
TABLES = {"mentions": MENTIONS, "statements": STATEMENTS, "documents": DOCUMENTS}
