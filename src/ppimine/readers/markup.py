"""Streaming XML safely: no DTD or entity is fetched, and none that a file declares is expanded."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html.entities import html5
from io import BufferedIOBase
from itertools import chain

from lxml import etree

from ppimine.errors import PpimineError

Element = etree._Element

MAX_RECORD_BYTES = 100_000_000  # its tree takes up to 30 times as much

_CHUNK_BYTES = 65_536
_BEFORE_DECLARATION = re.compile(rb"(?:^|(?<=>))([\s\xef\xbb\xbf]*+)(?=<\?xml\s)")


def elements(file: BufferedIOBase, tags: Sequence[str]) -> Iterator[Element]:
    """Each element with one of the tags, when it is whole. It is dropped once the next is asked
    for, with its earlier siblings. All that come before a fault are given before it is raised.

    The file may be several XML files put one after another, each with its declaration.
    """
    head = file.read1(_CHUNK_BYTES)
    chunks: Iterator[bytes] = chain([head], iter(lambda: file.read1(_CHUNK_BYTES), b""))
    if marked := (encoding := json.detect_encoding(head)) != "utf-8":
        chunks = map(str.encode, codecs.iterdecode(chunks, encoding))
    parser, lines = None, 0
    for piece, is_xml in _pieces(chunks):
        if is_xml and piece:
            parser = parser or _Parser(tags, "utf-8" if marked else None, lines)
            yield from parser.take(piece)
        elif parser and not is_xml:
            yield from parser.take(None)
            parser = None
        lines += piece.count(b"\n")
    if parser is None:
        raise PpimineError("the XML is empty")
    yield from parser.take(None)


def text_of(element: Element | None) -> str:
    """Inline markup neither adds a space nor takes one away: p27<sup>Kip1</sup> is p27Kip1."""
    if element is None:
        return ""
    if not len(element):
        return " ".join((element.text or "").split())
    if unknown := _spell_out_entities(element):
        raise _not_expanded(unknown[0])
    for formula in element.findall(".//{*}math"):
        etree.strip_elements(formula, "{*}annotation")
        formula[:], formula.text = [], "".join(text.strip() for text in formula.itertext())
    return " ".join("".join(element.itertext()).split())


def tag_of(element: Element) -> str:
    """Without its namespace. An entity that was not expanded has none."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def _pieces(chunks: Iterator[bytes]) -> Iterator[tuple[bytes, bool]]:
    """The bytes in order: XML (True), or the gap before a declaration (False), even if empty."""
    rest = b""
    for chunk in chunks:
        chunk = rest + chunk
        end = chunk.rfind(b">") + 1 or (len(chunk) if len(chunk) > _CHUNK_BYTES else 0)
        chunk, rest = chunk[:end], chunk[end:]  # so that no declaration is cut in two
        parts = _BEFORE_DECLARATION.split(chunk[: (last := chunk.rfind(b"<?xml") + 6)])
        parts[-1] += chunk[last:]
        yield from ((part, place % 2 == 0) for place, part in enumerate(parts))
    yield rest, True


class _Parser:
    def __init__(self, tags: Sequence[str], encoding: str | None, lines_before: int) -> None:
        self._lines_before, self._checked, self._held = lines_before, False, 0
        self._lxml = etree.XMLPullParser(
            tag=tags,
            encoding=encoding,
            resolve_entities=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )

    def take(self, piece: bytes | None) -> Iterator[Element]:
        """The elements that the piece completes. None is the end of the file."""
        self._held += len(piece or b"")
        if self._held > MAX_RECORD_BYTES:
            raise PpimineError(f"over the limit of {MAX_RECORD_BYTES:,} bytes of XML a record")
        with suppress(etree.XMLSyntaxError):  # the log has them all, also those that lxml swallows
            self._lxml.close() if piece is None else self._lxml.feed(piece)
        faults = self._lxml.feed_error_log.filter_from_fatals()
        is_cut = piece is None and faults  # lxml then ends the open elements, as if they were whole
        for _, element in () if is_cut else self._lxml.read_events():
            if not self._checked:
                _refuse_declared_entities(element)
                self._checked = True
            _spell_out_entities(element)
            yield element
            element.clear()
            self._held = 0
            if (parent := element.getparent()) is not None:
                del parent[: parent.index(element)]
        for fault in faults:
            kind = "truncated" if is_cut else "malformed"
            cause = " ".join(fault.message.split())
            raise PpimineError(f"line {self._lines_before + fault.line}: {kind} XML ({cause})")


def _refuse_declared_entities(element: Element) -> None:
    """Those that name a file may stay: JATS declares its figures so, and none is ever opened."""
    if declarations := element.getroottree().docinfo.internalDTD:
        for entity in declarations.iterentities():
            if entity.system_url is None:
                raise _not_expanded(f"&{entity.name};")


def _spell_out_entities(element: Element) -> list[str]:
    """HTML's entities, which JATS declares too, become text. Gives any others, as "&name;"."""
    if not (entities := {entity: entity.text or "" for entity in element.iter(etree.Entity)}):
        return []
    if unknown := [written for written in entities.values() if written[1:] not in html5]:
        return unknown
    for entity, written in entities.items():
        entity.tail = html5[written[1:]] + (entity.tail or "")
    etree.strip_elements(element, etree.Entity, with_tail=False)
    return []


def _not_expanded(entity: str) -> PpimineError:
    return PpimineError(
        f"the entity {entity} is not read: only HTML's are, and none that a file declares; "
        "write its text in its place"
    )
