"""Whole papers, and the archives that they come in."""

import re
from typing import IO
from zipfile import ZipInfo

from ppimine.errors import PpimineError
from ppimine.readers.signatures import Format, has_root, is_zip, starts, xml_root
from ppimine.readers.source import Source, extension

WORD_BODY = re.compile(r"word/document\d*\.xml")
_OTHER_ZIPS = {"[Content_Types].xml", "content.xml", "META-INF/container.xml"}  # XLSX, ODT, EPUB


def unzipped(source: Source, member: str | ZipInfo) -> IO[bytes]:
    try:
        return source.zip.open(member)
    except (RuntimeError, ValueError) as error:
        raise PpimineError("encrypted, damaged, or packed by an unknown method") from error


def _is_word(source: Source) -> bool:
    if is_zip(source):
        return any(map(WORD_BODY.fullmatch, source.zip.namelist()))
    is_office = source.file.peek().startswith(b"\xd0\xcf\x11\xe0")
    is_named = extension(source.name) in (".doc", ".docx")
    return (is_office and is_named) or source.head.startswith("{\\rtf")


def _is_archive(source: Source) -> bool:
    if is_zip(source):
        return _OTHER_ZIPS.isdisjoint(source.zip.namelist())
    return source.file.peek()[257:265] in (b"ustar\x0000", b"ustar  \x00")


def _is_jats(source: Source) -> bool:
    root = xml_root(source)
    wrapped = root in ("OAI-PMH", "articles") and re.search(r"<article[\s>]", source.head)
    return bool(wrapped) or root in ("article", "pmc-articleset")


FORMATS = (
    Format("fulltext.docx", (".docx",), _is_word),
    Format("fulltext.archive", (".tar", ".tgz", ".zip", ".meca"), _is_archive),
    Format("fulltext.pdf", (".pdf",), starts(r"%PDF-\d")),
    Format("fulltext.jats", (".nxml",), _is_jats),
    Format("fulltext.tei", (".tei",), has_root("TEI", "teiCorpus")),
)
