"""How a format is told from a file's content."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ppimine.readers.source import Source

Signature = Callable[[Source], object]

_ROOT = re.compile(
    r"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?([\w.-]+)[\s/>]",
    re.DOTALL,
)


class Format(NamedTuple):
    """`module` has the function `read(source)`, and is imported when it is first needed."""

    module: str
    extensions: tuple[str, ...]
    signature: Signature


def xml_root(source: Source) -> str | None:
    return found[1] if (found := _ROOT.match(source.head)) else None


def has_root(*names: str) -> Signature:
    return lambda source: xml_root(source) in names


def starts(pattern: str) -> Signature:
    """White space may come first. In the pattern, ^ and $ match at every line."""
    return lambda source: re.match(pattern, source.head.lstrip(), re.MULTILINE)


def is_zip(source: Source) -> bool:
    return source.head.startswith("PK\x03\x04")


def zip_holds(member: str) -> Signature:
    return lambda source: is_zip(source) and member in source.zip.namelist()
