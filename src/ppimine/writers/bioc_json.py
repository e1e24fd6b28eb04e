"""BioC JSON: one collection, with each document on a line of its own."""

import json
from collections.abc import Iterable
from typing import BinaryIO

from ppimine.document import Document
from ppimine.writers.bioc import SOURCE, record
from ppimine.writers.printable import encodable

_START = f'{{"source": "{SOURCE}", "date": "", "key": "", "infons": {{}}, "documents": ['


def write(documents: Iterable[Document], file: BinaryIO) -> None:
    file.write(_START.encode())
    for number, document in enumerate(documents):
        file.write(b",\n" if number else b"\n")
        file.write(encodable(json.dumps(record(document), ensure_ascii=False)).encode())
    file.write(b"\n]}\n")
