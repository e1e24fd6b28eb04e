"""A network as one web page that needs nothing else: a picture and a table of the evidence."""

import base64
import hashlib
from dataclasses import fields
from importlib.resources import files
from typing import TYPE_CHECKING, BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from ppimine.display import labels, markup
from ppimine.document import TYPES
from ppimine.phrases import counted
from ppimine.writers.omitted import Omitted
from ppimine.writers.printable import printable
from ppimine.writers.report import entries
from ppimine.writers.report.picture import picture_of

if TYPE_CHECKING:
    from ppimine.network.network import Network

MOST_EDGES, MOST_STATEMENTS = 2_000, 6_000
PER_STANCE = 20  # statements of one edge

_COLOURS = "".join(f".{type} {{ color: {colour}; }}\n" for type, colour in labels.COLOURS.items())


def write_report(network: "Network", file: BinaryIO) -> list[Omitted]:
    """Returns what the table has no room for."""
    excerpt = network.excerpt(MOST_EDGES, MOST_STATEMENTS, PER_STANCE)
    listed = entries.entries_of(excerpt, network.matches)
    page = _environment().get_template("page.html")
    text = page.render(
        matches=network.matches,
        choices={
            field.name: value
            for field in fields(excerpt.query)
            if (value := getattr(excerpt.query, field.name)) != field.default
        },
        totals=excerpt.totals,
        before_limit=network.total,
        entries=listed,
        shown=len(excerpt.evidence),
        per_stance=PER_STANCE,
        picture=picture_of(listed),
        types=TYPES,
        style=_inline("style.css", _COLOURS),
        script=_inline("filter.js"),
    )
    file.write(text.encode())

    edges, statements = excerpt.totals["edges"], excerpt.totals["statements"]
    room = f"at most {MOST_STATEMENTS:,}, and {PER_STANCE} of a kind for each edge that it lists"
    omitted = (
        Omitted(edges - len(listed), "edge", f"a report holds the {MOST_EDGES:,} strongest"),
        Omitted(statements - len(excerpt.evidence), "statement", f"a report holds {room}"),
    )
    return [item for item in omitted if item.number]


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(last_name=entries.last_name, printable=printable)
    helpers = counted, labels.pair_of, labels.rounded, labels.species_of, markup.link
    environment.globals.update({x.__name__: x for x in (*helpers, markup.sentence_of)})
    return environment


def _inline(name: str, more: str = "") -> dict[str, str]:
    """One of our own files, with the hash by which the page's policy admits it and no other."""
    text = (files(__name__) / "page" / name).read_text(encoding="utf-8") + more
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return {"text": text, "hash": f"sha256-{digest}"}
