"""brat standoff: a folder with a .txt and an .ann file for each document."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ppimine.document import TYPES, Document
from ppimine.writers.annotations import FAMILY, GENE, database_and_entry, kind
from ppimine.writers.printable import printable

MAX_NAME = 100

_UNSAFE = re.compile(r"[^A-Za-z0-9-]+")
_DEVICE = re.compile(r"|con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # no file names in Windows
_PAIR = "Arg1:<ENTITY>, Arg2:<ENTITY>"
_CONFIGURATION = (
    *("[entities]", GENE, FAMILY),
    *("[relations]", f"<OVERLAP>\t{_PAIR}, <OVL-TYPE>:<ANY>"),
    *(f"{name}\t{_PAIR}" + ", <REL-TYPE>:symmetric" * (name == "binding") for name in TYPES),
    "[events]",
    *("[attributes]", "Negation\tArg:<RELATION>", "Speculation\tArg:<RELATION>"),
)


def write(documents: Iterable[Document], folder: Path) -> None:
    """`folder` is a new, empty one."""
    _write_lines(_CONFIGURATION, folder / "annotation.conf")
    for number, document in enumerate(documents, start=1):
        name = _UNSAFE.sub("_", document.id)[-MAX_NAME:].strip("_-")
        name = f"document{name and '_'}{name}" if _DEVICE.fullmatch(name) else name
        if (folder / f"{name}.txt").exists():
            name = f"{name}__{number}"  # no other name has two underscores in a row
        text = _text(document)
        (folder / f"{name}.txt").write_bytes(text.encode())
        _write_lines(_annotations(document, text), folder / f"{name}.ann")


def _write_lines(lines: Iterable[str], path: Path) -> None:
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())


def _text(document: Document) -> str:
    """With no character that a reader would drop, and no line break within a mention."""
    text = "\n".join(map(printable, document.text.split("\n"))).replace("\ufeff", " ")
    broken = {at for x in document.mentions if "\n" in x.text for at in range(x.start, x.end)}
    return re.sub("\n", lambda found: " " if found.start() in broken else "\n", text)


def _annotations(document: Document, text: str) -> Iterator[str]:
    for number, mention in enumerate(document.mentions, start=1):
        name = text[mention.start : mention.end]
        yield f"T{number}\t{kind(mention)} {mention.start} {mention.end}\t{name}"
        if mention.id:
            entry = ":".join(database_and_entry(mention.id))
            yield f"N{number}\tReference T{number} {entry}\t{printable(mention.symbol or name)}"
    for number, found in enumerate(document.interactions, start=1):
        yield f"R{number}\t{found.type} Arg1:T{found.a + 1} Arg2:T{found.b + 1}"
        if found.negated:
            yield f"A{2 * number - 1}\tNegation R{number}"
        if found.speculative:
            yield f"A{2 * number}\tSpeculation R{number}"
        flags = ", negated" * found.negated + ", speculative" * found.speculative
        yield f"#{number}\tAnnotatorNotes R{number}\tscore {found.score}{flags}"
