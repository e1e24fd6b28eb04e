"""PubMed XML, from E-utilities or the baseline and update files, streamed record by record."""

from collections.abc import Iterator

from lxml.etree import XPath

from ppimine.document import Document, Paper
from ppimine.errors import PpimineError
from ppimine.readers.faults import Faults
from ppimine.readers.markup import Element, elements, text_of
from ppimine.readers.metadata import paper_of
from ppimine.readers.pubmed import ROOTS
from ppimine.readers.pubmed.record import RETRACTED, document_of, iso_date, title_among
from ppimine.readers.signatures import xml_root
from ppimine.readers.source import Source

RECORDS = ("PubmedArticle", "PubmedBookArticle")
_CITATIONS = ("MedlineCitation", "BookDocument")  # a record's main part, which may stand alone
_DELETIONS = ("DeleteCitation", "DeleteDocument")

# From a citation. Where a path has two branches, the second is that of a book.
_TITLES = (
    XPath("Article/ArticleTitle | ArticleTitle"),
    XPath("Article/VernacularTitle | VernacularTitle"),
    XPath("Book/BookTitle"),
)
_ABSTRACT = XPath("Article/Abstract/AbstractText | Abstract/AbstractText")
_OTHER_ABSTRACT = XPath("OtherAbstract[not(@Language) or @Language='eng']/AbstractText")
_PMID = XPath("string(PMID)")
_DATE = XPath("string(Article/Journal/JournalIssue/PubDate | Book/PubDate)")
_YEAR = XPath("string(Article/Journal/JournalIssue/PubDate/Year | Book/PubDate/Year)")
_REVISED = XPath("DateRevised/*")
_KINDS = XPath("Article/PublicationTypeList/PublicationType | PublicationType")
_RETRACTION = XPath("CommentsCorrectionsList/CommentsCorrections[@RefType='RetractionIn']")
_DOI = XPath(
    "string(Article/ELocationID[@EIdType='doi' and not(@ValidYN='N')]"
    " | ArticleIdList/ArticleId[@IdType='doi']"
    " | following-sibling::*/ArticleIdList/ArticleId[@IdType='doi'])"
)


def read(source: Source) -> Iterator[Document]:
    root = xml_root(source)
    if root and root not in ROOTS:  # it has no records to drop, so it would fill the memory
        raise PpimineError(f"XML of no format that ppimine reads: its root is <{root}>")
    records = _CITATIONS if root and root.startswith(_CITATIONS) else RECORDS
    faults = Faults("line")
    for element in elements(source.file, (*records, *_DELETIONS)):
        if element.tag in _DELETIONS:
            yield from _deletions(element)
            continue
        try:
            yield document_in(element, f"{source.name}:{element.sourceline}")
        except PpimineError as error:
            faults.add(element.sourceline or 0, error)
    faults.check()


def document_in(record: Element, place: str) -> Document:
    citation = next(record.iterchildren(*_CITATIONS), record)
    kinds = [kind.text or "" for kind in _KINDS(citation)]
    paper = paper_of(
        title_among(text_of(title) for titles in _TITLES for title in titles(citation)),
        _PMID(citation),
        _DOI(citation),
        _YEAR(citation) or _DATE(citation),
        [*kinds, RETRACTED] if _RETRACTION(citation) else kinds,
        revised=iso_date("".join(text_of(part).zfill(2) for part in _REVISED(citation))),
    )
    return document_of(paper, map(text_of, _ABSTRACT(citation) or _OTHER_ABSTRACT(citation)), place)


def _deletions(notice: Element) -> Iterator[Document]:
    for pmid in filter(None, map(text_of, notice.iterfind("PMID"))):
        yield Document(pmid, "", paper=Paper(pmid=pmid, deleted=True))
