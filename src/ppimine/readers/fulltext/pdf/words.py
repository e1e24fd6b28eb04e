"""The words of a PDF's pages, each with its place and its type, from PDFium."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from ppimine.document import MAX_CHARACTERS
from ppimine.errors import PpimineError
from ppimine.readers.fulltext.marks import PRIVATE_SYMBOL

MAX_PAGES = 2_000

_LOCK = threading.Lock()  # PDFium serves one thread at a time, even for different files
_WORD = re.compile("[^\\s\x02]+\x02?|\x02")  # U+0002 is PDFium's hyphen at the end of a line
_SUBSET = re.compile(r"^[A-Z]{6}\+|\+\w\w$")
_LETTERS = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xFFFD, 0xFFFE], "\ufffd"),
    **str.maketrans({"\x02": "-", "\u2010": "-", "\u2011": "-"}),
    **dict(enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), start=0xFB00)),
    **PRIVATE_SYMBOL,
}


class Type(NamedTuple):
    font: str
    size: float
    direction: complex  # of the writing: 1 is left to right


class Word(NamedTuple):
    """A word, or the part of it that is in one type. The page is turned so that it is upright."""

    text: str
    left: float
    right: float
    baseline: float  # upwards
    type: Type
    after_space: bool


def read_words(content: bytes) -> tuple[list[list[Word]], dict[str, str]]:
    """The pages, and the file's properties."""
    with _LOCK:
        try:
            with closing(pypdfium2.PdfDocument(content)) as pdf:
                keys = ("Title", "Subject", "doi")
                return list(_pages(pdf)), {key: _property(pdf, key) for key in keys}
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise PpimineError("an encrypted PDF; save a copy without a password") from error
            raise PpimineError("a damaged or truncated PDF; download it again") from error


def _property(pdf: Any, key: str) -> str:
    try:
        return " ".join(pdf.get_metadata_value(key).split())
    except UnicodeDecodeError:
        return ""


def _pages(pdf: Any) -> Iterator[list[Word]]:
    if len(pdf) > MAX_PAGES:
        raise PpimineError(f"over the limit of {MAX_PAGES:,} pages; split the PDF")
    size = 0
    for number in range(len(pdf)):
        with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
            if (size := size + text.count_chars()) > MAX_CHARACTERS:
                raise PpimineError(
                    f"over the limit of {MAX_CHARACTERS:,} characters; split the PDF"
                )
            yield list(_words(text.raw, text.count_chars()))


def _words(page: Any, count: int) -> Iterator[Word]:
    codes = map(partial(raw.FPDFText_GetUnicode, page), range(count))
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    types: dict[bytes, Type] = {}
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()

    def owner(index: int) -> bytes:
        return bytes(raw.FPDFText_GetTextObject(page, index))

    for word in _WORD.finditer(text):
        start, end = word.span()
        runs = [(key := owner(start), end - start)]
        if end - start > 1 and key != owner(end - 1):
            runs = [(key, len(list(run))) for key, run in groupby(range(start, end), owner)]
        for key, length in runs:
            kind = types.get(key) or types.setdefault(key, _type(page, start))
            raw.FPDFText_GetCharOrigin(page, start, x, y)
            raw.FPDFText_GetLooseCharBox(page, start + length - 1, box)
            origin = complex(x.value, y.value) / kind.direction
            corners = (complex(box.left, box.bottom), complex(box.right, box.top))
            right = max((corners[0] / kind.direction).real, (corners[1] / kind.direction).real)
            letters, spaced = _letters(text[start : start + length]), text[start - 1] == " "
            yield Word(letters, origin.real, right, origin.imag, kind, spaced)
            start += length


def _letters(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LETTERS)


def _type(page: Any, index: int) -> Type:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(page, index, matrix)
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    along = complex(matrix.a, matrix.b) or 1
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / abs(along)
    size = abs(raw.FPDFText_GetFontSize(page, index)) * scale
    if size < 2:  # a bitmap font, whose scale is hidden in the font
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(page, index, box)
        size = max(box.top - box.bottom, 1)
    along /= abs(along)
    direction = complex(round(along.real, 1), round(along.imag, 1))
    return Type(_SUBSET.sub("", name.value.decode("latin-1")), round(size, 1), direction)
