"""A paragraph's type, and that of the running text, against which all else stands out."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from ppimine.readers.fulltext.pdf.lines import Line

_FINISHED = re.compile(
    r"(?<!\bal)(?<!Fig)(?<!e\.g)(?<!i\.e)(?<!\b[A-Z])[.?!][”’\")]*(?:\x01.*\x02)?$"
)


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    right: float  # the margin of its last column
    kind: str = "text"

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def fonts(self) -> Counter[str]:
        fonts: Counter[str] = Counter()
        for line in self.lines:
            fonts.update(line.fonts)
        return fonts


class Body:
    """The type of the running text, and the distance between lines for each size."""

    def __init__(self, lines: list[Line]) -> None:
        types: Counter[tuple[str, float]] = Counter()
        ends = (
            n
            for n, line in enumerate(lines)
            if line.text.lower() == "references" and not line.is_cell
        )
        for line in lines[: max(next(ends, len(lines)), len(lines) // 4 + 1)]:
            types[line.font, line.size] += len(line.text) * (1 if line.is_cell else 10)
        self.font, self.size = max(types, key=types.__getitem__)
        steps: defaultdict[float, Counter[int]] = defaultdict(Counter)
        for last, line in pairwise(lines):
            step = last.baseline - line.baseline
            if last.size == line.size < step < 3 * line.size and not is_finished(last):
                steps[line.size][round(step)] += 1
        self._steps = {size: counts.most_common(1)[0][0] for size, counts in steps.items()}

    def is_below(self, last: Line, line: Line) -> bool:
        step = max(self._steps.get(line.size, 0), 1.2 * line.size)
        overlaps = line.left < last.right and last.left < line.right + 3 * line.size
        return (
            last.page == line.page and overlaps and 0 < last.baseline - line.baseline < 1.3 * step
        )

    def sets(self, paragraph: Paragraph) -> bool:
        return is_near(paragraph.size, self.size) and self.font in paragraph.fonts


def is_finished(line: Line) -> bool:
    return bool(_FINISHED.search(line.text[-40:]))


def is_near(size: float, other: float) -> bool:
    return abs(size - other) < 0.045 * size
