"""A record of the "Abstract (text)" export. Its paragraphs have no tags, only an order:

citation, title, language, authors, addresses, notes, abstract, copyright, other abstracts, IDs.
A book has its title first, and its imprint after the authors.
"""

import re
from itertools import takewhile

from ppimine.document import Document
from ppimine.readers.metadata import paper_of
from ppimine.readers.pubmed.record import RETRACTED, document_of, has_label, parts_of, title_among

SHORT = 350  # characters: a citation, an address or a copyright notice is within it

_YEAR = r"((?:1[89]|20)\d\d)"
NUMBER = re.compile(r"\A\d+[.:] +")
BANNER = re.compile(r"\A(?:\d+[.:] +)?RETRACTED ARTICLE(?:\n+|\Z)")
CITATION = re.compile(rf"(?:\d+[.:] +)?[^.\n]{{2,250}}(?<! al)\.\s+{_YEAR}(?:[;.:(-]|\s+[A-Z0-9])")
IMPRINT = re.compile(rf":\s[^:;]{{1,250}};\s+{_YEAR}\b")  # Boston (MA): A Press; 2020
PMID = re.compile(r"^PMID: +(\d+) *+(\[[^\]\n]*\])? *$", re.MULTILINE)

_IDS = re.compile(rf"^DOI:\s+10\.|^PMCID: +PMC|{PMID.pattern}", re.MULTILINE)
_DOI = re.compile(r"\b(?:DOI|doi):\s+\S+")
_PEOPLE = re.compile(r"(?:Author information|Collaborators?(?: \(\d+\))?):")
_NOTE = re.compile(r"[A-Z][A-Za-z ]{3,45}:?\n(?:  |\t)")  # "Comment in", over an indented list
_ADDRESS = re.compile(
    r"@|\b(?:D[eé]part|Dept|Dipart|Division|Univers|In?stitut|Labor|H[oô]s?pital|School|College"
    r"|Facul|Cent(?:er|re|ro)|Clinic|Klinik|Inc\b|Ltd|USA|UK)"
)
_COPYRIGHT = re.compile(rf"(?:Copyright|©|\([Cc]\)).{{0,60}}\b{_YEAR}\b|Copyright ?©")
_OTHER_ABSTRACT = re.compile(r"\A(?:Publisher|Plain Language Summary|PIP|KIE|NASA):\s*", re.I)


def document_from(paragraphs: list[str], place: str) -> Document:
    *paragraphs, ids = paragraphs
    cut = found.start() if (found := _IDS.search(ids)) else len(ids)
    paragraphs, ids = [*paragraphs, ids[:cut]], ids[cut:]  # no blank line ends a translation
    paragraphs[0], banners = BANNER.subn("", paragraphs[0])
    cited, title, rest = _front([paragraph for paragraph in paragraphs if paragraph])
    kinds = [paragraph for paragraph in rest if paragraph.startswith("Publication Types:")]
    if banners or any(paragraph.startswith("Retraction in\n") for paragraph in rest):
        kinds.append(RETRACTED)
    paper = paper_of(
        title_among([" ".join(title.split())]),
        found[1] if (found := PMID.search(ids)) else None,
        found[0] if (found := _DOI.search(f"{ids}\n{cited}")) else None,
        found[1] if (found := CITATION.match(cited) or IMPRINT.search(cited)) else None,
        kinds,
    )
    body = _body(rest, is_old="[PubMed" in ids)
    is_foreign = any(paragraph.startswith("[Article in") for paragraph in paragraphs)
    parts = (part for text in _abstract(body, is_foreign) for part in parts_of(text))
    return document_of(paper, parts, place)


def _front(paragraphs: list[str]) -> tuple[str, str, list[str]]:
    """The citation or imprint, the title, and what follows the authors."""
    first, second, *rest = paragraphs + [""] * (2 - len(paragraphs))
    if not CITATION.match(first):
        for place, paragraph in enumerate(paragraphs[1:3], start=1):
            if IMPRINT.search(paragraph):
                return paragraph, NUMBER.sub("", first), paragraphs[place + 1 :]
    rest = [p for p in rest if not p.startswith("[Article in")]
    has_authors = rest and (rest[0] == "[No authors listed]" or _is_names(rest[0]))
    return first, second, rest[1:] if has_authors and not _NOTE.match(rest[0]) else rest


def _body(rest: list[str], is_old: bool) -> list[str]:
    """The old layout has the address where the new has "Author information", with no heading."""
    if is_old and rest and _ADDRESS.search(rest[0]) and _is_names(rest[0]):
        rest = rest[1:]
    return [" ".join(p.split()) for p in rest if not (_PEOPLE.match(p) or _NOTE.match(p))]


def _abstract(body: list[str], is_foreign: bool) -> list[str]:
    """A copyright notice may have any words, so a short paragraph after the first counts as one."""
    body = [text for text in body if len(text) > 2 * SHORT or not _COPYRIGHT.match(text)]
    if not body or (is_foreign and body[0].startswith("Publisher:")):
        return []
    later = takewhile(lambda text: not _OTHER_ABSTRACT.match(text), body[1:])
    return [
        body[0].removeprefix("Publisher: "),
        *(text for text in later if has_label(text) or not _is_notice(text)),
    ]


def _is_notice(text: str) -> bool:
    return len(text) <= SHORT or "©" in text or "Copyright" in text


def _is_names(paragraph: str) -> bool:
    """In prose, most words start with a small letter."""
    words = paragraph.split()
    return sum(word[0].islower() for word in words) <= 0.6 * len(words)
