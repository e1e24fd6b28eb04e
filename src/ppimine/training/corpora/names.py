"""Texts with their protein names marked."""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from lxml import etree

from ppimine.document import Document, Mention, Span
from ppimine.readers.annotated.pubtator import entries
from ppimine.readers.annotated.standoff import Standoff
from ppimine.training.corpora.held_out import HeldOut
from ppimine.training.corpora.standoff import archive_texts, read_standoff

PROTEIN_KINDS = frozenset(
    {"Protein", "protein", "Gene_or_gene_product", "Complex", "Two-component-system"}
    | {"Gene", "FamilyName", "GeneOrGeneProduct"}
)


def marked(identifier: str, text: str, spans: Iterable[Span]) -> Document:
    """A document with these mentions; of two that overlap, the first and longest stays."""
    mentions: list[Mention] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not mentions or start >= mentions[-1].end:
            mentions.append(Mention(start, end, text[start:end]))
    return Document(identifier, text, mentions=tuple(mentions))


def name_corpora(data: Path, held_out: HeldOut) -> dict[str, list[Document]]:
    """Documents by the guideline that they follow. The first is the one that ppimine follows."""

    def shared_tasks(*names: str) -> Iterator[Document]:
        for name in names:
            yield from map(_proteins, read_standoff(data / f"relations/{name}/{name}.tar.gz"))

    pubtator = [data / "relations/biored/Train.PubTator.gz"]
    pubtator += sorted(data.glob("mentions/*/*.PubTator.gz"))
    corpora = {
        "ncbi": (document for path in pubtator for document in read_pubtator(path)),
        "pathways": shared_tasks("bionlp-st-2013-pc", "bionlp-st-2013-cg"),
        "genia": shared_tasks(
            "bionlp-st-2009", "bionlp-st-2011-epi", "bionlp-st-2011-id", "bionlp-st-2013-ge"
        ),
        "bc2gm": _bc2gm(data / "mentions/bc2gm/bc2gm.tar.gz"),
        "jnlpba": _jnlpba(data / "mentions/jnlpba/jnlpba-standoff.tar.gz"),
        "craft": _craft(data / "mentions/craft-pr/craft-pr.tar.gz"),
    }
    return {
        guideline: list({d.id: d for d in documents if d not in held_out}.values())
        for guideline, documents in corpora.items()
    }


def _proteins(document: Standoff) -> Document:
    spans = [(t.start, t.end) for t in document.terms.values() if t.kind in PROTEIN_KINDS]
    return marked(document.id, document.text, spans)


def read_pubtator(path: Path, kinds: Set[str] = PROTEIN_KINDS) -> Iterator[Document]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for entry in entries(file):
            terms, _ = entry.annotations(faults=[])
            spans = [(term.start, term.end) for term in terms.values() if term.kind in kinds]
            yield marked(entry.id, entry.text, spans)


def _bc2gm(path: Path) -> Iterator[Document]:
    """BC2GM's offsets count only the characters that are not spaces, and include the end."""
    files = archive_texts(path)
    spans = defaultdict(list)
    for line in files["original-data/train/GENE.eval"].splitlines():
        identifier, offsets, _ = line.split("|", 2)
        spans[identifier].append([*map(int, offsets.split())])
    for line in files["original-data/train/train.in"].splitlines():
        identifier, text = line.split(" ", 1)
        solid = [i for i, character in enumerate(text) if character != " "]
        yield marked(identifier, text, [(solid[a], solid[b] + 1) for a, b in spans[identifier]])


def _jnlpba(path: Path) -> Iterator[Document]:
    pmids = dict(map(str.split, archive_texts(path)["conversion/MUID-PMID-map.txt"].splitlines()))
    for document in read_standoff(path):
        document.id = pmids[document.id.split("-")[0]]
        yield _proteins(document)


def _craft(path: Path) -> Iterator[Document]:
    files = archive_texts(path)
    for name, content in sorted(files.items()):
        if name.endswith(".knowtator.xml"):
            pmid = Path(name).name.split(".")[0]
            spans = etree.fromstring(content.encode()).iterfind("annotation/span")
            offsets = [(int(span.attrib["start"]), int(span.attrib["end"])) for span in spans]
            yield marked(pmid, files[f"articles/txt/{pmid}.txt"], offsets)
