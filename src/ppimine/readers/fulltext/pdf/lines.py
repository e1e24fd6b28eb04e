"""Words as lines. A line ends at a gutter, so that it never spans two columns or two cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ppimine.readers.fulltext.marks import raised
from ppimine.readers.fulltext.pdf.words import Word

_GUTTER = 0.9  # in ems; a wider gap is a space only if the line above or below bridges it
_LIST_MARK = re.compile(r"\[?\d{1,3}[.\])]|\d{1,2}(?:\.\d{1,2})+\.?|[•●▪–-]")
_ROW = 8  # points of height in one bucket of the index


@dataclass(slots=True)
class Line:
    text: str  # with marks on what is raised
    left: float
    right: float
    baseline: float
    size: float
    fonts: Counter[str]  # characters in each
    order: int  # in which the file draws it
    page: int = 0
    is_cell: bool = False  # whether its column is too narrow for prose

    @property
    def font(self) -> str:
        return max(self.fonts, key=self.fonts.__getitem__)


def lines_of(words: list[Word], page: int) -> tuple[list[Line], list[str]]:
    """The lines in the page's main direction, and the text in any other: stamps and axis labels."""
    directions: defaultdict[complex, list[Word]] = defaultdict(list)
    for word in words:
        directions[word.type.direction].append(word)
    main, *others = sorted(directions.values(), key=len, reverse=True) or [[]]
    pieces = _bridged(list(_pieces(main)))
    lines = [_line(piece, order, page) for order, piece in enumerate(pieces)]
    return lines, [_line(piece, 0, page).text for other in others for piece in _pieces(other)]


def _pieces(words: list[Word]) -> Iterator[list[Word]]:
    piece: list[Word] = []
    for word in words:
        if len(piece) == 1 and _is_drop_capital(piece[0], word):
            word = word._replace(text=piece.pop().text + word.text)
        elif piece and not _follows(piece[-1], word, _GUTTER):
            yield piece
            piece = []
        piece.append(word)
    if piece:
        yield piece


def _is_drop_capital(letter: Word, word: Word) -> bool:
    is_large = len(letter.text) == 1 and letter.type.size > 2 * word.type.size
    is_beside = abs(word.left - letter.right) < word.type.size
    return is_large and is_beside and 0 < word.baseline - letter.baseline < letter.type.size


def _follows(last: Word, word: Word, ems: float) -> bool:
    small, large = sorted((last.type.size, word.type.size))
    is_level = abs(word.baseline - last.baseline) < 0.7 * large
    return is_level and -1.5 * large < word.left - last.right < ems * small


def _bridged(pieces: list[list[Word]]) -> list[list[Word]]:
    rows: defaultdict[int, list[tuple[float, float, float]]] = defaultdict(list)
    for piece in pieces:
        first = piece[0]
        if len(piece) > 3:
            rows[int(first.baseline // _ROW)].append((first.left, piece[-1].right, first.baseline))
    joined: list[list[Word]] = []
    for piece in pieces:
        if joined and _follows(last := joined[-1][-1], word := piece[0], 4):
            row = int(word.baseline // _ROW)
            near = (span for other in range(row - 4, row + 5) for span in rows.get(other, ()))
            reach = (2.6 if word.left - last.right < word.type.size else 1.6) * word.type.size
            if (len(joined[-1]) == 1 and _LIST_MARK.fullmatch(last.text)) or any(
                left < last.right and word.left < right and abs(height - word.baseline) < reach
                for left, right, height in near
            ):
                joined[-1] += piece
                continue
        joined.append(piece)
    return joined


def _line(words: list[Word], order: int, page: int) -> Line:
    fonts: Counter[str] = Counter()
    sizes: Counter[float] = Counter()
    for word in words:
        fonts[word.type.font] += len(word.text)
        sizes[word.type.size] += len(word.text)
    common = max(sizes.values())
    size = max(size for size, count in sizes.items() if count > common / 4)
    baseline = next(word.baseline for word in words if word.type.size == size)
    text: list[str] = []
    last = words[0]
    for word in words:
        gap = (word.left - last.right) / size
        is_ligature = gap < 0.1 and last.text.endswith(("fi", "fl"))
        if gap > 0.18 or (word.after_space and text and not is_ligature):
            text.append(" ")
        is_raised = word.baseline - baseline > 0.15 * size and word.type.size < 0.9 * size
        text.append(raised(word.text) if is_raised else word.text)
        last = word
    return Line("".join(text), words[0].left, last.right, baseline, size, fonts, order, page)
