"""PSI-MITAB 2.8: one line of 46 columns for each statement."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from ppimine.display.labels import SPECIES_NAMES
from ppimine.document import Document, Mention, Paper
from ppimine.writers.annotations import FAMPLEX, NCBI, database_and_entry
from ppimine.writers.mi_terms import MOLECULE_SET, NO_ROLE, PROTEIN, TERMS, TEXT_MINING
from ppimine.writers.omitted import Omitted, statements_left_out
from ppimine.writers.printable import printable
from ppimine.writers.statements import evidence
from ppimine.writers.tables.delimited import flag


def _both(*names: str) -> list[str]:
    return [f"{name} {side}" for name in names for side in "AB"]


COLUMNS = (
    *_both("ID(s) interactor", "Alt. ID(s) interactor", "Alias(es) interactor"),
    *("Interaction detection method(s)", "Publication 1st author(s)", "Publication Identifier(s)"),
    *_both("Taxid interactor"),
    *("Interaction type(s)", "Source database(s)", "Interaction identifier(s)"),
    *("Confidence value(s)", "Expansion method(s)"),
    *_both("Biological role(s) interactor", "Experimental role(s) interactor"),
    *_both("Type(s) interactor", "Xref(s) interactor"),
    *("Interaction Xref(s)", *_both("Annotation(s) interactor"), "Interaction annotation(s)"),
    *("Host organism(s)", "Interaction parameter(s)", "Creation date", "Update date"),
    *(*_both("Checksum(s) interactor"), "Interaction Checksum(s)", "Negative"),
    *_both("Feature(s) interactor", "Stoichiometry(s) interactor"),
    *_both("Identification method participant", "Biological effect(s) interactor"),
    *("Causal regulatory mechanism", "Causal statement"),
)
HEADER = ("#" + "\t".join(COLUMNS) + "\n").encode()
NO_ID = "MITAB needs an ID for both partners"
OPEN_QUESTION = "MITAB cannot mark an open question"

_RESERVED = re.compile(r'[|():"]')
_ESCAPING = re.compile(r'\\(?="|\Z)')  # MITAB has no escape for a backslash before a quote


def write(documents: Iterable[Document], file: BinaryIO) -> list[Omitted]:
    reasons: Counter[str] = Counter()
    file.write(HEADER)
    for document in documents:
        for found in document.interactions:
            a, b = document.mentions[found.a], document.mentions[found.b]
            papers, sentence = [document.paper], evidence(document, found)
            if found.speculative:
                reasons[OPEN_QUESTION] += 1
            elif line := row(a, b, found.type, papers, found.score, found.negated, sentence):
                file.write(line)
            else:
                reasons[NO_ID] += 1
    return statements_left_out(reasons)


def row(
    a: Mention,
    b: Mention,
    type: str,
    papers: Sequence[Paper],
    score: float,
    negative: bool,
    sentence: str,
    accepted: bool = False,
) -> bytes | None:
    """A whole line, or None where a partner has no ID."""
    if not (a.id and b.id):
        return None
    terms = TERMS[type]
    notes = [f"comment:{_quoted(sentence)}"]
    if accepted:
        notes.append('comment:"accepted by a curator"')
    if any(paper.retracted for paper in papers):
        notes.append('caution:"retracted publication"')
    cells = {  # by the numbers that the standard gives the columns
        **dict(zip((1, 3, 5, 10, 21), _interactor(a, a.id), strict=True)),
        **dict(zip((2, 4, 6, 11, 22), _interactor(b, b.id), strict=True)),
        7: TEXT_MINING,
        9: "|".join(filter(None, map(_publication, papers))),
        12: terms.type,
        15: f"author-score:{score}",
        **{17: terms.roles[0], 18: terms.roles[1], 19: NO_ROLE, 20: NO_ROLE},
        28: "|".join(notes),
        36: flag(negative),
        45: terms.mechanism,
        46: terms.effect,
    }
    line = "\t".join([cells.get(number) or "-" for number in range(1, len(COLUMNS) + 1)])
    return f"{line}\n".encode()


def _interactor(one: Mention, identifier: str) -> tuple[str, str, str, str, str]:
    """Its ID, its other ID, its names, its taxon and its type."""
    prefix, entry = database_and_entry(identifier)
    database = "entrez gene/locuslink" if prefix == NCBI else prefix
    own = _field(database, entry)
    ids = (_field("uniprotkb", one.uniprot), own) if one.uniprot else (own, "")
    names = []
    if one.symbol:
        names.append(_field("psi-mi", one.symbol, "display_short"))
        if prefix == NCBI:
            names.append(_field(database, one.symbol, "gene name"))
    taxon = _field("taxid", str(one.taxon), SPECIES_NAMES.get(one.taxon)) if one.taxon else ""
    return *ids, "|".join(names), taxon, MOLECULE_SET if prefix == FAMPLEX else PROTEIN


def _publication(paper: Paper) -> str | None:
    return _field("pubmed", paper.pmid) if paper.pmid else paper.doi and _field("doi", paper.doi)


def _field(database: str, value: str, description: str | None = None) -> str:
    value = _quoted(value) if _RESERVED.search(value) else printable(value)
    return f"{database}:{value}({description})" if description else f"{database}:{value}"


def _quoted(text: str) -> str:
    return '"' + _ESCAPING.sub(r"\\ ", printable(text)).replace('"', r"\"") + '"'
