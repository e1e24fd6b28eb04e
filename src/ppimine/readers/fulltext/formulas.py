"""Formulas as plain text, since names are set in them too: NF-$\\kappa$B."""

import re
from html.entities import html5

from lxml import etree

from ppimine.readers.markup import Element, text_of

_COMMAND = re.compile(r"\\(?:up|var|text)?([A-Za-z]+) ?|\\[,;! ]|[\\${}^_]")


def formula_text(formula: Element) -> str:
    """Its MathML if it has any, else its TeX. HTML has TeX's names for Greek letters and signs."""
    tex = formula.findtext(".//{*}tex-math")
    if tex is None or formula.find(".//{*}math") is not None:
        etree.strip_elements(formula, "{*}tex-math", "{*}label", "{*}alt-text", with_tail=False)
        return text_of(formula)
    body = tex.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
    return _COMMAND.sub(lambda found: html5.get(f"{found[1]};", ""), body).strip()
