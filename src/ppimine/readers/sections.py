"""What a paper's headings, and the codes that JATS and BioC have for them, say of their text."""

import re

MAX_HEADING = 120  # characters

_NUMBER = re.compile(r"\W*(?:(?:\d++|[ivx]{1,4}\b|[a-h](?=[.)]))\W*)*")
_WORD = re.compile(r"[^\W_]+")
_METHODS = (
    "(?:(?:supplementary|supplemental|online|star|detailed|extended|research|study|experimental"
    "|materials?|patients?|subjects?|participants|animals|reagents|design|data|models?|theory) )*"
    "(?:methods?|methodology)(?: (?:materials?|details|summary|procedures))?"
    "|materials?|experimental(?: (?:procedures?|section|design|details|part))?"
)
_SECTIONS = {
    "title": "title",
    "abstract": "(?:graphical |structured )?abstract|author summary|significance(?: statement)?",
    "introduction": "(?:general )?intro(?:duction)?(?: background)?|background(?: aims?| summary)?",
    "methods": _METHODS,
    "results": "(?:experimental )?(?:results?|findings)(?: discussions?| analysis| conclusions?)?",
    "discussion": "(?:general |summary )?(?:discuss(?:ions?)?|concl(?:usions?|uding remarks)?)"
    "(?: (?:conclusions?|future|perspectives?|directions?|outlook|prospects|work))*",
    "caption": "(?:supplementary |supplemental |main )?(?:fig|figures?|figure table)"
    "(?: titles)?(?: legends?| captions?)?|legends?(?: to| for)?(?: the)?(?: figures?)?",
    "table": "tables?",
}
_SECTION = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items()))
_BACK_MATTER = re.compile(
    "(?:(?:supplementary|supplemental|methods|selected|additional) )?"
    "(?:references?(?: cited| list| notes| recommended reading)?|bibliography)"
    "|(?:literature|works) cited|further reading"
    "|acknowledge?ments?(?: funding| disclosures?)?"
    "|(?:sources? of |role of the )?"
    "(?:funding|financial support(?: sponsorship)?|grant support)(?: sources?)?"
    "|(?:credit )?(?:authors?|authorship)(?: s)? contributions?|contributors?"
    "|authorship|(?:credit )?author statement|compliance with ethical standards"
    "|authors?(?: s)? (?:information|details|affiliations?|notes?)|contributor information|orcid"
    "|(?:declarations?|disclosures?|statement) of (?:potential )?"
    "(?:(?:competing|conflicting|conflicts? of) )?interests?"
    "|(?:competing|conflicts? of|conflict|duality of)(?: financial)? interests?(?: disclosures?)?"
    "|(?:financial |author |ethics )?(?:disclosures?|declarations?)"
    "|(?:data|code|data code|data materials?(?: software)?) (?:availability|accessibility|sharing)"
    "|availability of (?:supporting )?data(?: materials?)?"
    "|(?:informed )?consent(?: for publication| to participate)?|institutional review board"
    "|ethic(?:s|al) approval(?: consent to participate)?"
    "|(?:list of )?abbreviations?(?: used)?|key ?words?"
    "|publisher s note|peer review|pre publication history"
)
_BACK_CODES = "ref|ref list|ack|ack fund|auth cont|comp int|coi|abbr|review info|availability"


def section_of(heading: str) -> str | None:
    """The member of SECTIONS that a heading names as a whole: "2. Materials & Methods" does, and
    "Methods to detect ubiquitin" does not.
    """
    return found.lastgroup if (found := _SECTION.fullmatch(_words(heading))) else None


def is_back_matter(heading: str) -> bool:
    """Whether the text under a heading is about the paper, and not about its subject."""
    words = _words(heading)
    bare = words.removesuffix(" statement").removesuffix(" information")
    return bool(_BACK_MATTER.fullmatch(words) or _BACK_MATTER.fullmatch(bare))


def is_back_code(code: str) -> bool:
    """As headings, REF, ACK and COI name proteins."""
    return _words(code).removesuffix(" statement") in _BACK_CODES.split("|") or is_back_matter(code)


def _words(heading: str) -> str:
    if len(heading) > MAX_HEADING:
        return ""
    words = _WORD.findall(_NUMBER.sub("", heading.lower(), count=1))
    return " ".join(word for word in words if word != "and")
