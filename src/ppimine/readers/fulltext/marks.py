"""Citations set against a name. Readers mark what is raised or cited, and `tidy` puts brackets
round the numbers that are citations, so that p53¹² is "p53 [12]" and p27ᴷⁱᵖ¹ stays "p27Kip1".
"""

import re

# The marks are characters that neither XML nor the PDF reader lets through.
_RAISED = re.compile("\x01([^\x02]*)\x02")
_CITED = re.compile("\x03([^\x04]*)\x04")
_MARK = re.compile("[\x01-\x04]")
_SEAM = re.compile("\x02([ ,–−-]{0,2})\x01")
_CITED_SEAM = re.compile("\x04([ ,–−-]{0,3})\x03")
_NUMBERS = re.compile(r"[1-9]\d{0,2}[a-z]?(?: ?[,–−-] ?[1-9]\d{0,2}[a-z]?)*")
_TAKES_A_NUMBER = re.compile(  # a power, or a residue's position
    r"(?:(?<![\w-])(?:10|[cmnkµμ]?m|[rRχxXnsÅSTYK])|\d[cmnkµμ]?m|(?<![a-oq-zA-Z])"
    r"(?:Ala|Arg|As[np]|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val))$"
)

# The Symbol font has Greek letters in the places of Latin ones, and again from U+F000 on.
SYMBOL = str.maketrans("abcdefghiklmnopqrstuwxyzDFGLPQSWXY", "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ")
PRIVATE_SYMBOL = {0xF000 + code: chr(code).translate(SYMBOL) for code in range(0x20, 0x7F)}


def raised(text: str) -> str:
    if "\x03" in text:
        return cited(text)
    return f"\x01{unmarked(text)}\x02"


def cited(text: str) -> str:
    return f"\x03{unmarked(text)}\x04"


def unmarked(text: str) -> str:
    return _MARK.sub("", text)


def tidy(text: str) -> str:
    if "\x03" in text:
        text = _CITED.sub(_citation, _CITED_SEAM.sub(r"\1", text))
    if "\x01" in text:
        text = _RAISED.sub(_superscript, _SEAM.sub(r"\1", text))
    return " ".join(text.split())


def _citation(found: re.Match[str]) -> str:
    before, after = _sides(found)
    if before[-1:] in ("(", "[") or after in (")", "]") or not _NUMBERS.fullmatch(found[1].strip()):
        return f" {found[1]}" if before[-1:].isalnum() else found[1]
    return _bracketed(found)


def _superscript(found: re.Match[str]) -> str:
    before, after = _sides(found)
    is_isotope = found[1][-1:].isdigit() and after.isalpha() and not before[-1:].isalnum()
    if is_isotope or after in ("+", "\x01") or _TAKES_A_NUMBER.search(before):
        return found[1]
    return _bracketed(found) if before and _NUMBERS.fullmatch(found[1].strip()) else found[1]


def _sides(found: re.Match[str]) -> tuple[str, str]:
    start, end = found.span()
    return found.string[max(0, start - 5) : start], found.string[end : end + 1]


def _bracketed(found: re.Match[str]) -> str:
    """Without a space after a stop, so that the citation stays with its sentence."""
    before, after = _sides(found)
    space = " " if after.isalnum() or (found[1].endswith(" ") and after not in ".,;:") else ""
    return f"{'' if before.endswith('.') else ' '}[{found[1].strip()}]{space}"
