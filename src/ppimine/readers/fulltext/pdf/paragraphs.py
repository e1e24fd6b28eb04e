"""Lines as paragraphs, joined across columns and pages and round whatever interrupts them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ppimine.readers.fulltext.outline import CAPTION, REFERENCE, YEAR, is_apparatus, is_named
from ppimine.readers.fulltext.pdf.lines import Line
from ppimine.readers.fulltext.pdf.style import Body, Paragraph, is_finished, is_near

_GOES_ON = re.compile(r"[a-z]+\b(?![\d:])|[(\[]\d")
_BROKEN_OFF = re.compile(r"(?:[-,/\xad]|\b(?:the|of|and|with|to|by|in|that|an?))$")
_BULLETS = ("•", "●", "▪")


def paragraphs_of(lines: list[Line], body: Body) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    unfinished: list[Paragraph] = []
    after_heading = False
    for block in _blocks(lines, body):
        block.kind, first = _kind(block, body), block.lines[0]
        above = paragraphs[-1] if paragraphs else block
        if above.kind == "caption" and block.kind == "text" and not body.sets(block):
            is_more = _is_like(above, block) and body.is_below(above.lines[-1], first)
            block.kind = "caption" if is_more else "text"
        hosts = [host for host in unfinished if _resumes(host, block, after_heading)]
        if hosts:
            running = [host for host in hosts if host.kind == "text" and first.font == body.font]
            host = (running or hosts)[-1]
            host.lines += block.lines
            host.right, block = block.right, host
        else:
            paragraphs.append(block)
        after_heading = block.kind == "heading" or (after_heading and not body.sets(block))
        unfinished = [
            other
            for other in unfinished[-20:]
            if first.page - other.lines[-1].page < 4
            and other is not block
            and not (_is_prose(block) and _is_like(other, block) and other.kind == block.kind)
        ]
        if _is_prose(block) and not is_finished(block.lines[-1]):
            unfinished.append(block)
    return paragraphs


def _blocks(lines: list[Line], body: Body) -> Iterator[Paragraph]:
    """Runs of lines, one under the other."""
    block = Paragraph(lines[:1], lines[0].right)
    for last, line in pairwise(lines):
        if (
            body.is_below(last, line)
            and is_near(last.size, line.size)
            and _goes_on(block, line, body)
        ):
            block.lines.append(line)
            block.right = max(block.right, line.right)
        else:
            yield block
            block = Paragraph([line], line.right)
    yield block


def _goes_on(block: Paragraph, line: Line, body: Body) -> bool:
    first, last = block.lines[0], block.lines[-1]
    if REFERENCE.match(line.text) and (is_finished(last) or REFERENCE.match(first.text)):
        return False
    if line.text.startswith(_BULLETS) or (body.font not in line.fonts and _is_section_name(line)):
        return False
    if is_apparatus(first.text) and is_apparatus(line.text):
        return False
    if len(block.lines) == 1 and _is_section_name(last) and not _GOES_ON.match(line.text):
        return False
    if (_GOES_ON.match(line.text) and not is_finished(last)) or _BROKEN_OFF.search(last.text[-6:]):
        return True
    if len(block.lines) < 4 and last.fonts.keys().isdisjoint(line.fonts):
        return bool(CAPTION.match(first.text))
    if line.is_cell:
        return False
    word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
    is_short = last.right + word + 2 * line.size < max(block.right, line.right)
    if REFERENCE.match(first.text):
        return not is_short or line.left > first.left + line.size / 2
    if not is_finished(last):
        return not is_short or line.size > 1.2 * body.size
    is_indented = 0.5 < (line.left - last.left) / line.size < 5 and len(block.lines) > 1
    return not (is_short or is_indented or _is_section_name(line) or CAPTION.match(line.text))


def _kind(block: Paragraph, body: Body) -> str:
    first, last = block.lines[0], block.lines[-1]
    if CAPTION.match(first.text):
        return "caption"
    if len(block.lines) == 1 and _is_section_name(first):
        return "heading"
    fonts = block.fonts
    stands_out = block.size > 1.08 * body.size or body.font not in fonts
    is_brief = len(block.lines) < 4 and fonts.total() < 200 and not first.is_cell
    is_line = re.search("[A-Za-z]{3}", first.text) and not last.text.endswith((".", ",", "-"))
    is_large = block.size > 0.9 * body.size and not is_apparatus(first.text)
    return "heading" if stands_out and is_brief and is_line and is_large else "text"


def _resumes(host: Paragraph, block: Paragraph, after_heading: bool) -> bool:
    first, last = block.lines[0], host.lines[-1]
    if block.kind != "text" or not _is_like(host, block) or REFERENCE.match(first.text):
        return False
    if first.is_cell and not is_finished(first):
        return False
    if REFERENCE.match(host.lines[0].text):
        return not YEAR.search(last.text)
    if _GOES_ON.match(first.text):
        return True
    is_full = last.right > host.right - 6 * last.size or _BROKEN_OFF.search(last.text[-6:])
    has_moved = first.page > last.page or first.baseline > last.baseline or len(host.lines) > 1
    is_notice = is_apparatus(first.text) or is_apparatus(host.lines[0].text)
    is_other = after_heading or is_notice or not (_is_prose(block) or is_finished(first))
    return bool(is_full) and has_moved and not is_other


def _is_like(one: Paragraph, other: Paragraph) -> bool:
    fonts = {font for line in one.lines[-3:] for font in line.fonts}
    return is_near(one.size, other.size) and not fonts.isdisjoint(other.lines[0].fonts)


def _is_prose(block: Paragraph) -> bool:
    first = block.lines[0]
    return block.kind != "heading" and not first.is_cell and first.text.count(" ") > 1


def _is_section_name(line: Line) -> bool:
    return not (line.is_cell or line.text[0].islower()) and is_named(line.text)
