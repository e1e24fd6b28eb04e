"""What all exports share: a record as a document."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from ppimine.document import Document
from ppimine.readers.metadata import name_of, paper_of
from ppimine.readers.references.cleaning import clean_paragraphs, clean_title

# A line of its own, since notes also give the PMIDs of other papers: "Comment in: ... PMID: 1".
_LABELLED_PMID = re.compile(
    r"\n[ \t]*+(?i:(?:<p>)?(?:PMID|PubMed(?: ?ID)?|MEDLINE)[: ]{0,3}(\d+)(?:[ .]|</p>|PMCID.*)*+$)",
    re.MULTILINE,
)
_EBSCO_PMID = re.compile(r"PMID: NLM(\d+)")
_PUBMED_LINK = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|ncbi\.nlm\.nih\.gov/pubmed/|europepmc\.org/\w+/MED/"
    r"|db=pubmed&[\w=&]{0,40}list_uids=)(\d+)/?(?![\w,/-])",
    re.IGNORECASE,
)
_DOI_LINK = re.compile(r"doi\.org/(\S+)|[?&](?:id=doi:|doi=)([^&\s]+)")


class Record(NamedTuple):
    """Each value is as the file has it. `notes` and `links` may hold a PMID, and `links` a DOI."""

    title: str = ""
    abstract: str = ""
    pmid: str = ""
    doi: str = ""
    date: str = ""
    kinds: str = ""
    notes: str = ""
    links: str = ""


def document_of(record: Record, place: str) -> Document:
    title = clean_title(record.title)
    doi = record.doi.strip() or _only(unquote("".join(x)) for x in _DOI_LINK.findall(record.links))
    pmid = (
        record.pmid.strip()
        or _only(_LABELLED_PMID.findall(f"\n{record.notes}") + _EBSCO_PMID.findall(record.notes))
        or _only(_PUBMED_LINK.findall(record.links))
    )
    paper = paper_of(title, pmid, doi, record.date, [record.kinds])
    parts = [("title", title), *(("abstract", part) for part in clean_paragraphs(record.abstract))]
    return Document.from_sections(name_of(paper, place), parts, paper)


def _only(values: Iterable[str]) -> str:
    return distinct.pop() if len(distinct := set(values)) == 1 else ""
