"""The LaTeX of titles and abstracts as plain text.

Some databases write plain text into BibTeX, so %, &, _, ^ and a price's $ stand for themselves.
"""

import re
import unicodedata
from html.entities import html5

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        strict=True,
    )
)
# HTML has the other symbols, Greek included, under the same names.
_SYMBOLS = {
    **{"less": "<", "greater": ">", "backslash": "\\", "underscore": "_", "bar": "|"},
    **{"asciitilde": "~", "tildelow": "~", "asciicircum": "^", "asciigrave": "`", "dollar": "$"},
    **{"braceleft": "{", "braceright": "}", "endash": "–", "emdash": "—", "percent": "%"},
    **{"quotesingle": "'", "quotedbl": '"', "quoteleft": "‘", "quoteright": "’"},
    **{"quotedblleft": "“", "quotedblright": "”", "ldots": "…", "dots": "…", "ellipsis": "…"},
    **{"degree": "°", "circ": "°", "celsius": "℃", "cdot": "·", "periodcentered": "·"},
    **{"copyright": "©", "registered": "®", "trademark": "™", "infty": "∞", "neq": "≠", "to": "→"},
    **{"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "aa": "å", "AA": "Å", "i": "ı"},
    **{"ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "varepsilon": "ε", "varphi": "φ"},
    **dict.fromkeys(("quad", "qquad", "space", "newline"), " "),
    **dict.fromkeys("bf em it rm sc sf sl tt itshape bfseries left right relax".split(), ""),
    "par": "\n\n",
}
_ESCAPES = {**dict.fromkeys("\\,;: \n", " "), **dict.fromkeys("-/!@()[]", "")}
_MARKS = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " "}

_SHARED = r"""
    \\(?P<accent>[`'^~=."]|[uvrHdck](?![A-Za-z]))\ ?(?P<open>\{)?
        (?:\\(?P<dotless>[ij])\b\ ?|(?P<letter>[^\W\d_]))(?(open)\})
  | \\(?:[hv]space|[hv]?phantom)\{[^{}]{0,20}\}
  | \\(?P<name>[A-Za-z]+)(?P<gap>\s*)(?=(?P<argument>\{(?!\}))|(?P<word>[a-z]{2})|)
  | \\(?P<escaped>.)
  | [{}]
"""
_IN_MATH = re.compile(rf"{_SHARED} | [_^]", re.VERBOSE | re.DOTALL)
_IN_TEXT = re.compile(
    rf"""(?=[-\\$`'~_^{{}}])(?:
        (?P<dollars>\$\$?)(?!\d[^$\\^_]{{0,400}}\$\d)
        (?P<math>(?:[^$\\]|\\.){{1,400}}+)(?P=dollars)
      | \\\((?P<bracketed>.{{1,400}}?)\\\)
      | {_SHARED} | [_^](?=\{{)
      | (?P<mark>---?|``|''|(?<=[^\s\d(\[=])~|(?<=\d)~(?!\d)))""",
    re.VERBOSE | re.DOTALL,
)
_SIGNS = ("\\", "{", "$", "~", "--", "``", "''")


def plain(latex: str) -> str:
    return _IN_TEXT.sub(_in_text, latex) if any(sign in latex for sign in _SIGNS) else latex


def _in_text(found: re.Match[str]) -> str:
    if formula := found["math"] or found["bracketed"]:
        return _IN_MATH.sub(_command, formula.replace("~", " "))
    return _MARKS[found["mark"]] if found["mark"] else _command(found)


def _command(found: re.Match[str]) -> str:
    if accent := found["accent"]:
        letter = found["letter"] or found["dotless"]
        return unicodedata.normalize("NFC", letter + _ACCENTS[accent])
    if escaped := found["escaped"]:
        return _ESCAPES.get(escaped, escaped)
    if not (name := found["name"]):
        return " " if "space" in found[0] else ""
    symbol = _symbol(name)
    if symbol is None:
        return "" if found["argument"] else found[0]
    # TeX drops the space after a command, but "TNF-\alpha binds" is meant as two words.
    joins = not symbol or (symbol.isalpha() and not found["word"])
    return symbol if joins else symbol + found["gap"]


def _symbol(name: str) -> str | None:
    for stem in (name, name.removeprefix("text"), name.removeprefix("up")):
        if (symbol := _SYMBOLS.get(stem, html5.get(f"{stem};"))) is not None:
            return symbol
    return None
