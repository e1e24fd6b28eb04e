"""JATS, as PMC and bioRxiv give it: one article, or many in a wrapper."""

from collections.abc import Iterator

from ppimine.document import Document, Paper
from ppimine.readers.fulltext.formulas import formula_text
from ppimine.readers.fulltext.marks import cited, raised, tidy
from ppimine.readers.fulltext.outline import Part, document_of
from ppimine.readers.markup import Element, elements, tag_of, text_of
from ppimine.readers.metadata import paper_of
from ppimine.readers.sections import is_back_code, is_back_matter, section_of
from ppimine.readers.source import Source

_UNREAD = frozenset(
    "ref-list ack fn-group glossary bio author-notes label object-id alt-text long-desc attrib "
    "permissions sec-meta kwd-group element-citation mixed-citation citation tex-math".split()
)
_FLOATS = frozenset(
    "fig fig-group table-wrap table-wrap-group boxed-text supplementary-material media graphic "
    "chem-struct-wrap fn".split()
)
_BLOCKS = frozenset(
    "p title sec app app-group notes caption list list-item def-list def-item term def disp-quote "
    "statement speech preformat code array table thead tbody tr td th table-wrap-foot".split()
)
_SECTIONS = {"caption": "caption", "fig": "caption", "table-wrap": "table", "table": "table"}
_PUBLISHED = ("ppub", "epub", "epub-ppub", "pub", "collection", "epub-original", "preprint", None)


def read(source: Source) -> Iterator[Document]:
    for number, article in enumerate(elements(source.file, ["{*}article"]), start=1):
        yield _document(article, source.name if number == 1 else f"{source.name}:{number}")


def _document(article: Element, place: str) -> Document:
    meta = article.find("{*}front/{*}article-meta")
    meta = article if meta is None else meta
    titles = meta.iterfind("{*}title-group/{*}article-title")
    title = " ".join(text for element in titles for _, text in _parts(element, "title"))
    parts = [("title", title), ("title", text_of(meta.find("{*}title-group/{*}subtitle")))]
    for abstract in meta.findall("{*}abstract") or meta.findall("{*}trans-abstract"):
        parts += _parts(abstract, "abstract")
    body = [part for element in article.iterfind("{*}body") for part in _parts(element, "body")]
    has_body = any(text for _, text in body)
    for element in article.iterchildren("{*}back", "{*}floats-group", "{*}floats-wrap"):
        body += _parts(element, "body")
    return document_of(parts + body, _paper(article, meta, title, has_body), place)


def _paper(article: Element, meta: Element, title: str, has_body: bool) -> Paper:
    ids = meta.findall("{*}article-id")[::-1]  # the first of a kind wins; later ones are versions
    by_kind = {element.get("pub-id-type"): element.text for element in ids}
    years = {
        date.get("pub-type") or date.get("date-type"): date.findtext("{*}year")
        for date in meta.iterfind("{*}pub-date")
    }
    year = next(filter(None, (*map(years.get, _PUBLISHED), *years.values())), None)
    subjects = meta.iterfind(".//{*}subj-group[@subj-group-type='heading']/{*}subject")
    kinds = [article.get("article-type", ""), *map(text_of, subjects)]
    if meta.find("{*}related-article[@related-article-type='retraction-forward']") is not None:
        kinds.append("retracted")
    return paper_of(title, by_kind.get("pmid"), by_kind.get("doi"), year, kinds, full_text=has_body)


def _parts(element: Element, section: str) -> list[Part]:
    """A list cuts the paragraph that holds it; a figure comes after that paragraph."""
    tag = tag_of(element)
    if tag in ("sec", "app", "notes") and section != "abstract":
        kind = element.get("sec-type") or element.get("notes-type") or ""
        heading = text_of(element.find("{*}title"))
        if is_back_matter(heading) or is_back_code(kind) or (tag == "notes" and not heading):
            return []
        named = section_of(heading) or section_of(kind)
        if section == "body" and named and named != "title":
            section = named
    elif tag == "title" and section == "abstract":
        return []
    elif section != "abstract":
        section = _SECTIONS.get(tag, section)
    inner: list[Element] = []
    first, *others = _text(element, inner).split("\0")
    parts, following = [(section, tidy(first))], iter(others)
    floats: list[Part] = []
    for child in inner:
        if tag_of(child) in _BLOCKS:
            parts += (*_parts(child, section), (section, tidy(next(following, ""))))
        else:
            (floats if tag == "p" else parts).extend(_parts(child, section))
    return parts + floats


def _text(element: Element, inner: list[Element]) -> str:
    """The running text, with a null for each block. Blocks and floats are added to `inner`."""
    text = [element.text or ""]
    for child in element:
        tag = tag_of(child)
        if tag in _BLOCKS or tag in _FLOATS:
            inner.append(child)
            text.append("\0" if tag in _BLOCKS else " " if tag != "fn" else "")
        elif tag not in _UNREAD:
            text.append(_inline(child, tag, inner))
        text.append(child.tail or "")
    return "".join(text)


def _inline(element: Element, tag: str, inner: list[Element]) -> str:
    if tag in ("inline-formula", "disp-formula"):
        return formula_text(element) if tag == "inline-formula" else f" {formula_text(element)} "
    if tag == "math":
        return "".join(text_of(element).split())
    if tag in ("break", "hr"):
        return " " if next(element.iterancestors("{*}td", "{*}th"), None) is None else "; "
    text = _text(element, inner)
    if tag == "xref" and (kind := element.get("ref-type")) in ("bibr", "ref", "fn", "table-fn"):
        return cited(text) if kind in ("bibr", "ref") else ""
    return raised(text) if tag == "sup" else text
