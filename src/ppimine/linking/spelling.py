"""What the spellings of one name share, and what may be added to a name without changing it."""

import re
from collections.abc import Iterator

from ppimine.words import plain

_GREEK = {name: name[0] for name in "alpha beta gamma delta epsilon zeta kappa lambda".split()}
_ROMAN = {x: str(n) for n, x in enumerate("I II III IV V VI VII VIII IX X XI XII XIII".split(), 1)}
_GREEK_NAME = re.compile("|".join(_GREEK), re.IGNORECASE)
# V and X alone are as often letters: annexin V, Bcl-X.
_NUMERAL = re.compile(
    r"(?:(?<![A-Z])(?:I|I[VX]|[VX]I{1,3})|(?<![IVX])I{2,3})(?![A-Za-z]{2})(?![A-Z])"
)
_WORDS = re.compile(r"[a-z]{5}|\w \w")
_PART = re.compile(r"[a-z]+|\d+")
_SEPARATOR = re.compile(r"(?<!\d)[\W_]+|[\W_]+(?!\d)")
_FILLERS = frozenset("type subunit chain homolog homologue member the of for and".split())

_BEFORE = re.compile(
    r"(?i:anti|phospho|p|pro|wt|wild[- ]type|si|sh|gst|gfp|egfp|flag|ha|myc|his6?|recombinant"
    r"|mutant|soluble|full[- ]length|human|mouse|murine|rat|yeast|drosophila|arabidopsis"
    r"|mammalian|transcription factor|tumou?r suppressor|(?:protein |tyrosine )?kinase|protein)[- ]"
    r"|(?:rh|hs|hu|si|sh|wt|pro|[hmrps])(?=[A-Z]\w\w)|pro(?=casp)|[hm](?=p\d\d)"
)
_AFTER = re.compile(
    r"(?i:[- ](?:proteins?|genes?|mRNAs?|cDNAs?|promoter|kinases?|complex(?:es)?|family|isoforms?"
    r"|subunits?|enzyme|transcription factors?|oncogene|oncoprotein|antigen|GTPases?|wt|ko))$"
    r"|(?<=\d)p$|(?<=\d)s$|\s?\(?[-+]/[-+]\)?$|\+$|(?<=\w\w\w)[- (]?[A-Z]\d{2,4}[A-Z]\)?$"
)
_DESCRIBED = re.compile(
    r"(?:protein|factor|ase|receptor|channel|molecule|subunit|[a-z]kine) "
    r"([A-Za-z]\S*[A-Z\d]\S*|[A-Z]\w\w+)$"
)
_ASIDE = re.compile(r"(.+) [(\[](\w[\w -]+)[)\]](.*)")


def cased_key(name: str) -> str:
    """Two spellings such as "TNF-α" and "TNFalpha" share it, but "pERK" and "PERK" do not."""
    return "=" + _SEPARATOR.sub("", plain(name))


def loose_key(name: str) -> str:
    """Without case, and with Greek letters and Roman numerals folded: "IκBα" is "ikba"."""
    return _SEPARATOR.sub("", _folded(name))


def phrase_key(name: str) -> str:
    """A full name's words in any order: "type II collagen" is "collagen 2"."""
    parts = [part for part in _PART.findall(_folded(name)) if part not in _FILLERS]
    return " ".join(["", *sorted(parts, key=lambda part: "~" if part.isdigit() else part)])


def is_phrase(name: str) -> bool:
    """Whether it is made of words, and is no symbol."""
    return bool(_WORDS.search(name) and _WORDS.search(_GREEK_NAME.sub("", name)))


def _folded(name: str) -> str:
    name = _NUMERAL.sub(lambda found: f" {_ROMAN[found[0]]}", plain(name))
    return _GREEK_NAME.sub(lambda found: f" {_GREEK[found[0].lower()]} ", name).lower()


def shorter_forms(name: str) -> Iterator[str]:
    """The name, then less and less of what describes it: from "hMDM2 protein" to "MDM2"."""
    forms = [plain(name)]
    for form in forms:
        yield form
        shorter = [
            _AFTER.sub("", form),
            form[found.end() :] if (found := _BEFORE.match(form)) else "",
        ]
        if described := _DESCRIBED.search(form):
            shorter.append(described[1])
        if aside := _ASIDE.fullmatch(form):  # "interleukin (IL)-6"
            shorter += aside.expand(r"\1\3"), aside.expand(r"\2\3")
        for new in shorter:
            if len(new) > 1 and new not in forms and len(forms) < 12:
                forms.append(new)
