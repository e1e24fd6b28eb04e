"""Titles and abstracts without the markup and the notices that databases leave in them."""

import re
from html import unescape
from html.entities import html5

from ppimine.readers.references.latex import plain

_INLINE = (
    "a|b|bold|em|font|i|inf|it|italic|sc|scp|small|span|strong|sub|subscript|sup|superscript|tt|u|"
    "underline|math|m[inos]|mrow|msub|msubsup|msup|mtext|inline-formula|named-content|ext-link"
)
_BLOCK = "abstract|abstracttext|br|div|h[1-6]|li|list|list-item|ol|p|sec|title|ul"
# Only known names with well-formed attributes, so that "a<b and c>d" is no tag.
_TAG = re.compile(
    rf"""(?:<|&lt;)/?(?:(?:jats:)?(?P<block>{_BLOCK})|{_INLINE}|(?:jats|mml|ce):[\w-]{{1,30}})
        (?:\ [\w:-]{{1,30}}=(?:"[^"<>]{{0,500}}"|'[^'<>]{{0,500}}'))*+\ ?/?(?:>|&gt;)""",
    re.VERBOSE | re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,30};)")
_FORMULA = re.compile(r"\$(?=[^$]{0,20}(?:\\[A-Za-z]{2}|[_^]\{))[^$]{1,100}\$")
_BLANK_LINE = re.compile(r"\n\s*\n")
_NO_ABSTRACT = re.compile(
    r"\W{0,2}(?:no abstract(?: is)?(?: available| provided)?|abstract (?:not |un)available)\W{0,2}",
    re.IGNORECASE,
)

_YEAR = r"(?:19|20)\d\d\b"
_NOTICE = re.compile(
    rf"""[.!?)\]"”]\ ?(?P<start>
        (?:Crown\ )?(?:Copyright|COPYRIGHT):?\ ?(?:©|\([Cc]\)|{_YEAR})
      | (?<![)\]"”])[©ⓒ]\ ?(?:{_YEAR}|[A-Z][A-Za-z])
      | \([Cc]\)\ ?(?:{_YEAR}(?:,?\ (?:[A-Z]|by\ |the\ )|\.?$)|The\ Author)
      | \(Psyc(?:INFO|Info)\ Database\ Record
      | This\ article\ is\ protected\ by\ copyright | Published\ by\ Elsevier
      | All\ rights\ reserved
    )""",
    re.VERBOSE,
)
_MORE_TO_COME = re.compile(
    r"\b(?:significance|importance|summary|highlights|key (?:points|messages?)|results|"
    r"conclusions?)\b",
    re.IGNORECASE,
)
_NOTICE_REACH = 500


def clean_title(raw: str) -> str:
    return " ".join(_paragraphs(raw))


def clean_paragraphs(raw: str) -> list[str]:
    """An abstract's parts, each on one line, without the copyright notice at their end."""
    parts = _paragraphs(raw)
    if len(parts) > 1 and _without_notice(f". {parts[-1]}") == ".":
        return parts[:-1]
    if parts:
        parts[-1] = _without_notice(parts[-1])
    return [] if len(parts) == 1 and _NO_ABSTRACT.fullmatch(parts[0]) else parts


def _paragraphs(raw: str) -> list[str]:
    raw = _FORMULA.sub(lambda formula: plain(formula[0]), raw)
    lines = [" ".join(part.split()) for part in _BLANK_LINE.split(raw)]
    return [part for line in lines for part in without_html(line) if part]


def without_html(line: str) -> list[str]:
    """The line's text, cut where a tag starts or ends a block."""
    if "<" not in line and "&" not in line:
        return [line]
    text = _TAG.sub(lambda tag: "\n" if tag["block"] else "", line)
    return [" ".join(_ENTITY.sub(_character, part).split()) for part in text.split("\n")]


def _character(entity: re.Match[str]) -> str:
    """`unescape` alone would also take the start of "&notch;" for an entity."""
    name = entity[1]
    return unescape(f"&{name}") if name[0] == "#" else html5.get(name, entity[0])


def _without_notice(text: str) -> str:
    """A notice opens a sentence near the end. It stays if another part of the abstract follows."""
    found = _NOTICE.search(text, max(0, len(text) - _NOTICE_REACH))
    if not found or _MORE_TO_COME.search(text, found.end()):
        return text
    return text[: found.start("start")].rstrip()
