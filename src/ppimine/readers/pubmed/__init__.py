"""PubMed's own formats, and its search service."""

from ppimine.readers.signatures import Format, has_root

_ROOTS = (
    *("PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet"),
    *("PubmedArticle", "PubmedBookArticle", "MedlineCitation"),
)

FORMATS = (Format("pubmed.xml", (".xml",), has_root(*_ROOTS)),)
