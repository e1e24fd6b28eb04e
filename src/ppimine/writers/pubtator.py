"""PubTator: a line for the title, one for the rest, and one for each mention and relation."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ppimine.document import Document, Mention
from ppimine.writers.annotations import identifier, kind, one_word
from ppimine.writers.omitted import Omitted, statements_left_out
from ppimine.writers.printable import printable

_LINE_MARK = re.compile(r"\|(?<=\b[ta]\|)")  # readers take any line with "|t|" for a title


def write(documents: Iterable[Document], file: BinaryIO) -> list[Omitted]:
    reasons: Counter[str] = Counter()
    for number, document in enumerate(documents, start=1):
        name = one_word(document.id) or str(number)
        lines = (*_annotated_text(document), *_relations(document, reasons))
        file.write("".join(f"{name}{line}\n" for line in lines).encode() + b"\n")
    return statements_left_out(reasons)


def _annotated_text(document: Document) -> Iterator[str]:
    """Offsets count one character between the two lines, so the text is parted at a space."""
    text = _LINE_MARK.sub("¦", printable(document.text))
    end = document.passages[0].end if document.passages else _first_line_end(document.text)
    title = text[: f"{text} ".find(" ", end)].rstrip()
    rest = text[len(title) + 1 :]
    yield f"|t|{title}"
    yield f"|a|{rest}"
    text = f"{title} {rest}"
    for x in document.mentions:
        yield f"\t{x.start}\t{x.end}\t{text[x.start : x.end]}\t{kind(x)}\t{_identifier(x)}"


def _first_line_end(text: str) -> int:
    return f"{text}\n".find("\n", len(text) - len(text.lstrip()))


def _relations(document: Document, reasons: Counter[str]) -> Iterable[str]:
    """They are between IDs, so a document gives each once."""
    lines: dict[str, None] = {}
    for found in document.interactions:
        pair = [_identifier(document.mentions[index]) for index in (found.a, found.b)]
        if found.negated or found.speculative:
            reasons["PubTator cannot mark a negated statement or an open question"] += 1
        elif "-" in pair:
            reasons["PubTator needs an ID for both partners"] += 1
        else:
            a, b = pair if found.directed else sorted(pair)
            lines[f"\t{found.type}\t{a}\t{b}"] = None
    return lines


def _identifier(mention: Mention) -> str:
    return one_word(identifier(mention)) or "-"
