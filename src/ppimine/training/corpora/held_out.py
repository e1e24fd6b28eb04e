"""The texts that no bundled model may train on: the development sets and the benchmark corpora."""

import gzip
from pathlib import Path

from lxml import etree

from ppimine.document import Document
from ppimine.readers import read
from ppimine.sentences import split_sentences
from ppimine.words import name_key

LETTERS = 60  # sentences that open with this many of the same letters and digits count as one


class HeldOut:
    """Tells them by PMID, and by their sentences, since some corpora have no PMIDs."""

    def __init__(self, data: Path) -> None:
        lists = (data / "dev/pmids.txt", data / "ppi5/pmids.txt")
        self.pmids = {pmid for path in lists for pmid in path.read_text().split()}
        labelled = [path for path in data.glob("dev/*.jsonl.gz") if "speed" not in path.name]
        texts = [document.text for document in read(*labelled)]
        for path in data.glob("ppi5/*.xml.gz"):
            with gzip.open(path) as file:
                texts += [node.attrib["text"] for node in etree.parse(file).iter("sentence")]
        self._openings = {opening for text in texts for opening in _openings(text)}

    def __contains__(self, document: Document) -> bool:
        pmid = pmid_of(document)
        return pmid in self.pmids or not self._openings.isdisjoint(_openings(document.text))


def pmid_of(document: Document) -> str:
    return document.id.partition("_")[0]  # RegulaTome adds the number of a paragraph


def _openings(text: str) -> list[str]:
    keys = (name_key(text[start:end]) for start, end in split_sentences(text))
    return [key[:LETTERS] for key in keys if len(key) >= LETTERS]
