"""BioC XML."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ppimine.document import Document
from ppimine.writers.bioc import SOURCE, Record, record
from ppimine.writers.printable import encodable

_START = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE collection SYSTEM "BioC.dtd">
<collection>
<source>{SOURCE}</source><date></date><key></key>
"""
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def write(documents: Iterable[Document], file: BinaryIO) -> None:
    file.write(_START.encode())
    for document in documents:
        file.write("".join(_lines(record(document))).encode())
    file.write(b"</collection>\n")


def _lines(document: Record) -> Iterator[str]:
    yield f"<document>\n  <id>{_text(document['id'])}</id>{_infons(document)}\n"
    for passage in document["passages"]:
        yield f"  <passage>{_infons(passage)}<offset>{passage['offset']}</offset>\n"
        yield f"    <text>{_text(passage['text'])}</text>\n"
        for annotation in passage["annotations"]:
            (place,) = annotation["locations"]
            yield (
                f'    <annotation id="{annotation["id"]}">{_infons(annotation)}'
                f'<location offset="{place["offset"]}" length="{place["length"]}"/>'
                f"<text>{_text(annotation['text'])}</text></annotation>\n"
            )
        yield "  </passage>\n"
    for relation in document["relations"]:
        nodes = "".join(
            f'<node refid="{x["refid"]}" role="{x["role"]}"/>' for x in relation["nodes"]
        )
        yield f'  <relation id="{relation["id"]}">{_infons(relation)}{nodes}</relation>\n'
    yield "</document>\n"


def _infons(element: Record) -> str:
    pairs = element["infons"].items()
    return "".join([f'<infon key="{key}">{_text(value)}</infon>' for key, value in pairs])


def _text(text: str) -> str:
    """A parser would drop a bare carriage return before a line feed, and so move the offsets."""
    if text.isalnum():
        return text
    return html.escape(_NOT_XML.sub(" ", encodable(text)), quote=False).replace("\r", "&#13;")
