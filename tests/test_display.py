"""What the explorer and the report share."""

from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from ppimine.display.layout import places
from ppimine.display.markup import marked

printable = st.text(st.characters(exclude_categories=("C", "Zl", "Zp")), min_size=1, max_size=30)
SIZE = 700 + 500j


@given(printable, st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9), printable)))
def test_marks_cover_their_spans_and_change_no_text(text, spans):
    marks = [(at, at + size, f"m{number}", tip) for number, (at, size, tip) in enumerate(spans)]
    root = ElementTree.fromstring(f"<p>{marked(text, marks)}</p>")
    assert "".join(root.itertext()) == text
    for start, end, name, _ in marks:
        assert "".join(x.text for x in root if name in x.get("class").split()) == text[start:end]


@settings(max_examples=50)
@given(st.lists(st.integers(8, 300), min_size=1, max_size=40), st.data())
def test_boxes_never_overlap_or_leave_the_picture_sideways(widths, data):
    ends = st.integers(0, len(widths) - 1)
    boxes = [complex(width, 22) for width in widths]
    points = places(boxes, data.draw(st.lists(st.tuples(ends, ends), min_size=1)), SIZE)
    assert all(0 <= point.real <= SIZE.real for point in points)
    for a, b in combinations(range(len(boxes)), 2):
        gap, room = points[a] - points[b], (boxes[a] + boxes[b]) / 2
        assert abs(gap.real) >= room.real or abs(gap.imag) >= room.imag
