"""The records of a large JSON file, one at a time.

`json` decodes each value, and this walks only the lists and objects around the records. ijson
would do too, but the memory that it takes grows as the square of a file's depth.
"""

import codecs
import json
import re
from collections.abc import Container, Iterator
from typing import Any

from ppimine.errors import PpimineError
from ppimine.readers.source import MAX_LINE, Source
from ppimine.readers.values import DECODER

_SPACE = re.compile(r"[\s,]*")
_MARGIN = 16  # characters; a value that ends or fails so near the end may go on in the file


def json_records(source: Source, wrappers: Container[str]) -> Iterator[Any]:
    """The values in lists and under the keys `wrappers`, at any depth, with numbers as strings."""
    stream = _Stream(source)
    try:
        while stream.peek():
            yield from _records(stream, wrappers)
    except RecursionError as error:
        raise stream.fault("malformed JSON (nested too deeply)") from error


def _records(stream: "_Stream", wrappers: Container[str]) -> Iterator[Any]:
    if stream.take("["):
        while not stream.take("]"):
            yield from _records(stream, wrappers)
    elif stream.take("{"):
        record, is_wrapper = {}, False
        while not stream.take("}"):
            if not isinstance(key := stream.value(), str) or not stream.take(":"):
                raise stream.fault("malformed or truncated JSON (expected a key and a colon)")
            if key in wrappers:
                is_wrapper = True
                yield from _records(stream, wrappers)
            else:
                record[key] = stream.value()
        if not is_wrapper:
            yield record
    else:
        yield stream.value()


class _Stream:
    def __init__(self, source: Source) -> None:
        self._chunks = codecs.iterdecode(iter(source.file.read1, b""), source.encoding)
        self._text, self._at, self._line = "", 0, 1

    def peek(self) -> str:
        """The next character that is no space or comma; none at the end of the file."""
        while True:
            self._at = found.end() if (found := _SPACE.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        if found := self.peek() == mark:
            self._at += 1
        return found

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos + _MARGIN > len(self._text)
                if not (cut and self._read_on()):
                    self._at, kind = error.pos, "malformed" + " or truncated" * cut
                    raise self.fault(f"{kind} JSON ({error.msg.removesuffix(' at')})") from error
            else:
                if end + _MARGIN < len(self._text) or not self._read_on():
                    self._at = end
                    return value

    def fault(self, cause: str) -> PpimineError:
        line = self._line + self._text.count("\n", 0, self._at)
        return PpimineError(f"line {line}: {cause}")

    def _read_on(self) -> bool:
        """What is unread at least doubles, so a long value is tried only a few times."""
        if (wanted := len(self._text) - self._at) > MAX_LINE:
            raise self.fault(f"a value over the limit of {MAX_LINE:,} characters")
        more = []
        while wanted >= 0 and (chunk := next(self._chunks, "")):
            more.append(chunk)
            wanted -= len(chunk)
        if more:
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + "".join(more), 0
        return bool(more)
