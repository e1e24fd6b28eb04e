"""Stores filled with made-up findings, without running a model."""

from ppimine import Document, Interaction, Mention, Paper, Passage, Store
from ppimine.linking.species import HUMAN, MOUSE
from ppimine.network.lookup import gene_called
from ppimine.store import folder
from ppimine.store.rows import tables


def paper(identifier, *statements, section="abstract", **details):
    """Each statement is "A type B", then perhaps a score, "negated" or "speculative".

    An ID of digits is the PMID too, unless `pmid` is given. A name in capitals is a human gene or a
    family, one like Mapk1 a mouse gene, and one in lower case has no ID.
    """
    text, mentions, interactions = "", [], []
    for statement in statements:
        a, kind, b, *rest = statement.split()
        start, sentence = len(text), f"{statement}."
        mentions += _mention(a, start), _mention(b, start + len(f"{a} {kind} "))
        score = next((float(word) for word in rest if word[0].isdigit()), 0.8)
        span, flags = (start, start + len(sentence)), ("negated" in rest, "speculative" in rest)
        interactions.append(
            Interaction(len(mentions) - 2, len(mentions) - 1, kind, score, span, *flags)
        )
        text += f"{sentence} "
    details.setdefault("pmid", identifier if identifier.isdigit() else None)
    passages = (Passage(0, len(text), section),)
    found = tuple(mentions), tuple(interactions)
    return Document(identifier, text, passages, *found, paper=Paper(**details))


def stock(path, *documents):
    """Add them as one more unit."""
    if not path.exists():
        folder.create(path, {})
    added = len(folder.committed(path))
    unit = f"{added:06}"
    folder.commit(path, unit, tables(documents, unit, added * 1000, f"made-up {unit}"))
    return Store(path)


def edges_of(network, *columns):
    return [
        (f"{edge['a']} {edge['type']} {edge['b']}", *(edge[column] for column in columns))
        if columns
        else f"{edge['a']} {edge['type']} {edge['b']}"
        for edge in network.edges.to_pylist()
    ]


def _mention(name, start):
    gene = None if name[0].islower() else gene_called(name, [HUMAN if name.isupper() else MOUSE])
    end = start + len(name)
    return gene.mention(start, end, name, "") if gene else Mention(start, end, name)
