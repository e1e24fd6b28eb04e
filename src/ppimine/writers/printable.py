"""Text from documents made fit for a file or a terminal, one character for one, so offsets hold."""

import re

_BREAKS_AND_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_NO_CHARACTERS = re.compile(r"[\ud800-\udfff\ufffe\uffff]")


def encodable(text: str) -> str:
    """Half a surrogate pair, which UTF-8 cannot hold, or a code that XML bans becomes U+FFFD."""
    return text if text.isascii() else _NO_CHARACTERS.sub("\ufffd", text)


def printable(text: str) -> str:
    """Encodable, and on one line: each line break, tab and control character becomes a space."""
    return text if text.isprintable() else _BREAKS_AND_CONTROLS.sub(" ", encodable(text))
