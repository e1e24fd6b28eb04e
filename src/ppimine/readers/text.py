"""Plain text: the whole file is one document."""

from collections.abc import Iterator

from ppimine.document import MAX_CHARACTERS, Document
from ppimine.errors import PpimineError
from ppimine.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    lines, size = [], 0
    for line in source.lines():
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise PpimineError(f"over the limit of {MAX_CHARACTERS:,} characters; split the file")
        lines.append(line)
    yield Document(source.name, "".join(lines))
