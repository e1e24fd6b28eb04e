"""The paragraphs of WordprocessingML, with the text that a reader of the page would see."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ppimine.readers.fulltext.marks import PRIVATE_SYMBOL, SYMBOL, raised, tidy
from ppimine.readers.markup import Element, tag_of

_LIST = re.compile(r"ZOTERO_BIBL|EN\.REFLIST|BIBLIOGRAPHY|^\s*TOC\b|^Bibliographies|^Table of Con")
_UNREAD = frozenset("del moveFrom Fallback pPr sdtPr tblPr tblGrid trPr tcPr sectPr".split())
_SIGNS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_LOOKS = ("{*}b", "{*}vanish", "{*}vertAlign", "{*}rFonts")
_OFF = ("0", "false", "off")


@dataclass
class Paragraph:
    style: str = ""
    in_table: bool = False
    bold: bool = True
    pieces: list[str] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)

    @property
    def text(self) -> str:
        text = tidy("".join(self.pieces))
        return text if text.isascii() else text.translate(PRIVATE_SYMBOL)


def setting(element: Element, path: str) -> str | None:
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return None if found is None else _attribute(found)


class Walk:
    """A field, such as a reference manager's bibliography, may run over many paragraphs."""

    def __init__(self) -> None:
        self._codes: list[str] = []  # of the open fields
        self._in_list = 0  # the depth of the field that is a bibliography or table of contents

    def paragraphs(self, parent: Element, in_table: bool = False) -> Iterator[Paragraph]:
        paragraph = Paragraph()
        for element in parent:
            tag = tag_of(element)
            if tag == "p":
                self._gather(element, paragraph)
                if setting(element, "pPr/rPr/del") is not None:  # it runs on into the next
                    continue
                paragraph.style, paragraph.in_table = setting(element, "pPr/pStyle") or "", in_table
                yield paragraph
                for box in paragraph.boxes:
                    yield from Walk().paragraphs(box)
                paragraph = Paragraph()
            elif tag not in _UNREAD and not (tag == "sdt" and _is_list(element)):
                yield from self.paragraphs(element, in_table or tag == "tbl")
        if paragraph.pieces:
            yield paragraph

    def _gather(self, parent: Element, paragraph: Paragraph) -> None:
        for element in parent:
            if (tag := tag_of(element)) == "r":
                self._run(element, paragraph)
            elif tag not in _UNREAD and not (tag == "sdt" and _is_list(element)):
                self._gather(element, paragraph)

    def _run(self, run: Element, paragraph: Paragraph) -> None:
        text, look = "", {}
        for element in run:
            if (tag := tag_of(element)) == "t":
                text += element.text or ""
            elif tag == "rPr":
                look = {tag_of(child): child for child in element.iterchildren(*_LOOKS)}
            elif tag in ("fldChar", "instrText"):
                self._field(element)
            elif tag == "sym":
                code = _attribute(element, "char")
                text += chr(int(code, 16)) if re.fullmatch("F0[2-7][0-9A-F]", code) else " "
            elif tag in _SIGNS:
                text += _SIGNS[tag]
            else:
                paragraph.boxes += _boxes(element)
        if not text or self._in_list or _is_on(look.get("vanish")):
            return
        if "rFonts" in look and _attribute(look["rFonts"], "ascii") == "Symbol":
            text = text.translate(SYMBOL)
        if "vertAlign" in look and _attribute(look["vertAlign"]) == "superscript":
            text = raised(text)
        elif paragraph.bold and not text.isspace():
            paragraph.bold = _is_on(look.get("b"))
        paragraph.pieces.append(text)

    def _field(self, element: Element) -> None:
        step = _attribute(element, "fldCharType")
        if step == "begin":
            self._codes.append("")
        elif self._codes and step == "end":
            self._codes.pop()
            if len(self._codes) < self._in_list:
                self._in_list = 0
        elif self._codes and not self._in_list:
            self._codes[-1] = (self._codes[-1] + (element.text or ""))[:60]
            self._in_list = len(self._codes) if _LIST.search(self._codes[-1]) else 0


def _boxes(parent: Element) -> Iterator[Element]:
    """Word writes each text box twice, the second time as a fallback for old programs."""
    for element in parent:
        if (tag := tag_of(element)) == "txbxContent":
            yield element
        elif tag != "Fallback":
            yield from _boxes(element)


def _is_list(control: Element) -> bool:
    paths = ("sdtPr/tag", "sdtPr/docPartObj/docPartGallery")
    return any(_LIST.search((setting(control, path) or "")[:60]) for path in paths)


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _attribute(switch) not in _OFF


def _attribute(element: Element, name: str = "val") -> str:
    """In the element's own namespace, of which Word has two."""
    return element.get(f"{str(element.tag).partition('}')[0]}}}{name}", "")
