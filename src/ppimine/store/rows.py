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
from ppimine.writers.statements import EVIDENCE_MARGIN

Row = dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")
_NAME = ("start", "end", "text", "id", "symbol", "uniprot", "taxon")


def tables(
    documents: Iterable[Document], unit: str, added: int, source: str
) -> dict[str, pa.Table]:
    rows: dict[str, list[Row]] = {name: [] for name in TABLES}
    for number, document in enumerate(documents):
        key = {"unit": unit, "number": number}
        rows["documents"].append(key | {"added": added, "source": source} | _document(document))
        rows["mentions"] += (key | _name(mention) for mention in document.mentions)
        rows["statements"] += (key | row for row in _statements(document))
    return {
        name: pa.Table.from_arrays(
            [_array([row.get(field.name) for row in rows[name]], field) for field in schema],
            schema=schema,
        )
        for name, schema in TABLES.items()
    }


def with_columns(table: pa.Table, **columns: Sequence[object]) -> pa.Table:
    for name, values in columns.items():
        field = table.field(name)
        table = table.set_column(table.schema.get_field_index(name), field, _array(values, field))
    return table


def encodable(text: str) -> str:
    """Parquet holds UTF-8, so each lone surrogate becomes U+FFFD. Offsets still hold."""
    return _SURROGATE.sub("\ufffd", text)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def _array(values: Sequence[object], field: pa.Field) -> pa.Array:
    try:
        return pa.array(values, field.type)
    except UnicodeEncodeError:
        return pa.array([encodable(x) if isinstance(x, str) else x for x in values], field.type)


def _document(document: Document) -> Row:
    return asdict(document.paper) | {
        "id": document.id,
        "has_abstract": has_abstract(document),
        "excerpt": not document.paper.full_text
        and not any(passage.section in ("title", "abstract") for passage in document.passages),
        "title_key": "".join(filter(str.isalnum, (document.paper.title or "").lower())) or None,
        "text_key": digest(document.text),
        "characters": len(document.text),
        "text": document.text,
    }


def _name(mention: Mention, prefix: str = "") -> Row:
    return {prefix + field: getattr(mention, field) for field in _NAME}


def _statements(document: Document) -> Iterator[Row]:
    for found in document.interactions:
        a, b = document.mentions[found.a], document.mentions[found.b]
        start = max(found.sentence[0], min(a.start, b.start) - EVIDENCE_MARGIN)
        end = min(found.sentence[1], max(a.end, b.end) + EVIDENCE_MARGIN)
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
