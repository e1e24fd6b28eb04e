"""JSON Lines: one object a line, with `id` and `text`, or `id`, `title` and `abstract`."""

import json
from collections.abc import Iterator

from ppimine.document import MAX_CHARACTERS, Document
from ppimine.errors import PpimineError
from ppimine.readers.source import Source

MAX_LINE_BYTES = 7 * MAX_CHARACTERS  # an escaped character takes six
LISTED = 10


def read(source: Source) -> Iterator[Document]:
    """A bad line does not cost the others: the error that names it comes at the end."""
    file, name, cause, bad = source.file, source.name, "", []
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), start=1):
        try:
            if len(line) == MAX_LINE_BYTES:
                while line and not line.endswith(b"\n"):
                    line = file.readline(MAX_LINE_BYTES)
                raise PpimineError(f"over the limit of {MAX_LINE_BYTES:,} bytes a line")
            if not line.isspace():
                yield _document(line, f"{name}:{number}")
        except PpimineError as error:
            cause = cause or str(error)
            bad.append(number)
    if bad:
        others = ", ".join(map(str, bad[1 : LISTED + 1])) + (", ..." if bad[LISTED + 1 :] else "")
        also = f"; {len(bad)} lines were skipped, also {others}" if others else ""
        raise PpimineError(f"line {bad[0]}: {cause}{also}")


def _document(line: bytes, place: str) -> Document:
    try:
        record = json.loads(line.decode("utf-8-sig"), parse_int=str)
    except UnicodeDecodeError as error:
        raise PpimineError("not UTF-8 text; save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise PpimineError(f"malformed or truncated JSON ({cause}); one object a line") from error
    except RecursionError as error:
        raise PpimineError("malformed JSON (nested too deeply)") from error
    if not isinstance(record, dict):
        raise PpimineError("not a JSON object; write one object a line")
    fields = {key: record[key] for key in ("text", "title", "abstract") if key in record}
    if not fields:
        raise PpimineError(f"no 'text', 'title' or 'abstract' among the keys {list(record)[:8]}")
    identifier = record.get("id") or record.get("pmid") or place
    for key, value in {"id": identifier, **fields}.items():
        if not isinstance(value, str | None):
            raise PpimineError(f"{key!r} is not a string")
    if fields.get("text"):
        return Document(identifier, fields["text"])
    return Document.from_sections(identifier, fields.items())
