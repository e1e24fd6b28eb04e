"""PubMed's own formats, and its search service."""

from ppimine.readers.pubmed.abstracts import is_export
from ppimine.readers.signatures import Format, has_root, starts

ROOTS = (
    *("PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet", "BookDocumentSet"),
    *("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument"),
)

_TAG = "[A-Z][A-Z0-9 ]{3}-"
_HEADING = rf"(?:(?!{_TAG}).*\n){{0,3}}"  # a few lines that someone wrote above the records

FORMATS = (
    Format("pubmed.xml", (".xml",), has_root(*ROOTS)),
    Format(
        "pubmed.medline",
        (".nbib", ".medline"),
        starts(rf"{_HEADING}(?:PMID- +\d+|PMC - PMC\d+|OWN - \w+)\s+{_TAG}"),
    ),
    Format("pubmed.abstracts", (), is_export),
)
