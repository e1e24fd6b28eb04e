"""Files with a JSON object on each line."""

import io
import json
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ppimine.errors import PpimineError
from ppimine.readers.faults import Faults
from ppimine.readers.source import MAX_LINE, Source
from ppimine.readers.values import DECODER

Item = TypeVar("Item")


def json_lines(source: Source, convert: Callable[[dict[str, Any], int], Item]) -> Iterator[Item]:
    """`convert` gets each object, with its numbers as strings, and the number of its line."""
    errors = "surrogateescape" if source.encoding.startswith("utf-8") else "surrogatepass"
    file, faults = io.TextIOWrapper(source.file, source.encoding, errors, "\n"), Faults("line")
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), start=1):
        try:
            if len(line) == MAX_LINE:
                while line and not line.endswith("\n"):
                    line = file.readline(MAX_LINE)
                raise PpimineError(f"over the limit of {MAX_LINE:,} characters a line")
            if not line.isspace():
                yield convert(_object(line.removeprefix("\ufeff")), number)
        except PpimineError as error:
            faults.add(number, error)
    faults.check()


def _object(line: str) -> dict[str, Any]:
    try:
        line.isascii() or line.encode()
        record = DECODER.decode(line)
    except UnicodeEncodeError as error:
        raise PpimineError("not UTF-8 text; save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise PpimineError(f"malformed or truncated JSON ({cause}); one object a line") from error
    except RecursionError as error:
        raise PpimineError("malformed JSON (nested too deeply)") from error
    if not isinstance(record, dict):
        raise PpimineError("not a JSON object; write one object a line")
    return record
