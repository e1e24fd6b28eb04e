"""A table for people: each sentence, with the names highlighted, beside what it states."""

from collections.abc import Iterable
from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ppimine.document import Document, Interaction, Mention
from ppimine.words import name_key
from ppimine.writers.printable import printable

NAME = "bold cyan"
COLOURS = {"activation": "green", "inhibition": "red", "regulation": "yellow"}


def show(documents: Iterable[Document], console: Console) -> None:
    """Each document with interactions gets a table of its own, as soon as it is done."""
    for document in documents:
        if not document.interactions:
            continue
        table = Table(box=box.HORIZONTALS, show_lines=True, show_edge=False, expand=True)
        table.add_column(Text(printable(document.id)), ratio=4, overflow="fold")
        table.add_column("evidence", ratio=5, overflow="fold")
        for _, group in groupby(document.interactions, key=lambda found: found.sentence):
            stated = list(group)
            lines = Text("\n").join(_statement(document, found) for found in stated)
            table.add_row(lines, _evidence(document, stated))
        console.print(table)
        console.print()


def _statement(document: Document, found: Interaction) -> Text:
    return Text.assemble(
        _name(document.mentions[found.a]),
        " → " if found.directed else " — ",
        _name(document.mentions[found.b]),
        (f" {found.type}", COLOURS.get(found.type, "magenta")),
        (" negated" * found.negated + " speculative" * found.speculative, "bold italic"),
        (f" {found.score:.2f}", "dim"),
    )


def _name(mention: Mention) -> Text:
    """With its official symbol, where that is more than another spelling."""
    differs = mention.symbol and name_key(mention.symbol) != name_key(mention.text)
    symbol = printable(f" ({mention.symbol})") if differs else ""
    return Text.assemble((printable(mention.text), NAME), (symbol, "cyan"))


def _evidence(document: Document, stated: list[Interaction]) -> Text:
    start, end = stated[0].sentence
    evidence = Text(printable(document.text[start:end]))
    for mention in {document.mentions[index] for found in stated for index in (found.a, found.b)}:
        evidence.stylize(NAME, mention.start - start, mention.end - start)
    return evidence
