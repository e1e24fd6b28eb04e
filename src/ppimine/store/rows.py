"""Documents with their findings as the rows of a store's tables."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from ppimine.document import Document, Mention
from ppimine.store.schema import TABLES
from ppimine.store.tally import has_abstract
from ppimine.words import name_key
from ppimine.writers.printable import encodable
from ppimine.writers.statements import evidence_span

Row = dict[str, Any]

_NAME = ("start", "end", "text", "id", "symbol", "uniprot", "taxon")
_AROUND_TITLE = re.compile(  # what one source has in a title and another lacks
    r"^\W*retracted(?: article)?:|\(retracted article.*|</?(?:i|b|em|su[bp]|inf|scp?)>", re.I
)


def tables(
    documents: Iterable[Document], unit: str, added: int, source: str
) -> dict[str, pa.Table]:
    keyed = [({"unit": unit, "number": n}, document) for n, document in enumerate(documents)]
    origin = {"added": added, "source": source}
    rows: dict[str, Iterator[Row]] = {
        "documents": (key | origin | _document(document) for key, document in keyed),
        "mentions": (key | _name(x) for key, document in keyed for x in document.mentions),
        "statements": (key | row for key, document in keyed for row in _statements(document)),
    }
    return {name: _table(rows[name], schema) for name, schema in TABLES.items()}


def with_columns(table: pa.Table, **columns: Sequence[object]) -> pa.Table:
    for name, values in columns.items():
        field = table.field(name)
        table = table.set_column(table.schema.get_field_index(name), field, _array(values, field))
    return table


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def _table(rows: Iterable[Row], schema: pa.Schema) -> pa.Table:
    columns: dict[str, list[object]] = {name: [] for name in schema.names}
    for row in rows:
        for name, column in columns.items():
            column.append(row.get(name))
    return pa.table([_array(columns[field.name], field) for field in schema], schema=schema)


def _array(values: Sequence[object], field: pa.Field) -> pa.Array:
    try:
        return pa.array(values, field.type)
    except UnicodeEncodeError:
        return pa.array([encodable(x) if isinstance(x, str) else x for x in values], field.type)


def _document(document: Document) -> Row:
    has_text = has_abstract(document)
    return asdict(document.paper) | {
        "id": document.id,
        "has_abstract": has_text,
        "excerpt": not document.paper.full_text
        and has_text
        and not any(passage.section == "abstract" for passage in document.passages),
        "title_key": name_key(_AROUND_TITLE.sub("", document.paper.title or "")) or None,
        "text_key": digest("".join(document.text.split())),
        "characters": len(document.text),
        "text": document.text,
    }


def _name(mention: Mention, prefix: str = "") -> Row:
    return {prefix + field: getattr(mention, field) for field in _NAME}


def _statements(document: Document) -> Iterator[Row]:
    for found in document.interactions:
        a, b = document.mentions[found.a], document.mentions[found.b]
        start, end = evidence_span(document, found)
        yield {
            **_name(a, "a_"),
            **_name(b, "b_"),
            "type": found.type,
            "score": found.score,
            "negated": found.negated,
            "speculative": found.speculative,
            "section": document.section_at(found.sentence[0]),
            "sentence_start": start,
            "sentence": document.text[start:end],
        }
