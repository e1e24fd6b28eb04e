"""Exports of reference managers and databases, and tables."""

import re

from ppimine.readers.references.headers import is_table
from ppimine.readers.signatures import Format, Signature, starts, zip_holds
from ppimine.readers.source import Source

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".decode(errors="replace")
_PREAMBLE = 400  # characters that a provider may put above the first record


def _opens(pattern: str, comment: str = "#") -> Signature:
    """Lines of comment do not count towards the preamble. A note quotes records in a fence."""

    def signature(source: Source) -> bool:
        head = re.sub(r"\r\n?", "\n", source.head)
        head = re.sub(rf"^{comment}.*\n", "", head, flags=re.MULTILINE)
        found = re.search(rf"^ *+{pattern}", head, re.MULTILINE)
        above = head[: found.start()] if found else ""
        return found is not None and len(above.strip()) <= _PREAMBLE and "```" not in above

    return signature


def _is_xls(source: Source) -> bool:
    return source.head.startswith(_OLE) and "Workbook\0".encode("utf-16-le") in source.whole


FORMATS = (
    Format("references.workbook", (".xlsx",), zip_holds("xl/workbook.xml")),
    Format("references.workbook", (".xls",), _is_xls),
    Format("references.wos", (".ciw",), starts(r"FN .*\s+VR 1|PT [A-Z]\s+(?:A[UFN]|TI|CA) ")),
    Format("references.endnote", (".enw",), starts(r"%0 [A-Z][^\r\n]*+\s++%\S ")),
    Format("references.ris", (".ris",), _opens(r"TY\s{1,3}-\s.*+\s++[A-Z][A-Z\d]{1,4}\s{1,3}-")),
    Format(
        "references.bibtex",
        (".bib", ".bibtex"),
        _opens(r"@[A-Za-z]+ ?[{(](?:[^,{}=]{0,200},)?\s*+[\w-]+\s*=", comment="%"),
    ),
    Format("references.table", (".csv", ".tsv"), is_table),
)
