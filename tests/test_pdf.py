import random
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saving.fulltext import Text, pdf, read_bytes, sections

import ppimine
from ppimine import PpimineError
from ppimine.readers.fulltext.pdf.hyphens import Spelling

TITLE = Text(50, 80, "Ras binds the kinase RAF1", 18, "Bold")
WORDS = "the kinase binds its partner in resting cells and leaves when they divide".split()


def prose(count, seed=0):
    return f"Ras {' '.join(random.Random(seed).choices(WORDS, k=count))}."


def column(lines, x=50, y=120, size=10, step=12):
    lines = textwrap.wrap(lines, 46) if isinstance(lines, str) else lines
    return [Text(x, y + step * row, line, size) for row, line in enumerate(lines)]


def heading(text, y, x=50):
    return Text(x, y, text, 12, "Bold")


def document(*pages, **options):
    (found,) = read_bytes(pdf(pages, **options))
    return found


@given(st.integers(0, 99), st.integers(2, 9), st.sampled_from(["columns", "rows", "backwards"]))
def test_a_paragraph_runs_through_columns_and_pages(seed, rows, drawn):
    lines = textwrap.wrap(text := prose(150, seed), 46)
    pages = []
    for start in range(0, len(lines), 2 * rows):
        left, right = lines[start : start + rows], lines[start + rows : start + 2 * rows]
        page = column(left) + column(right, x=310)
        if drawn != "columns":
            page.sort(key=lambda line: line.y if drawn == "rows" else -line.x)
        number = len(pages) + 1
        pages.append(
            [Text(50, 30, f"Cell Notes 7:{number}", 8), *page, Text(295, 770, str(number))]
        )
    found = document(*pages)
    assert text in [passage for _, passage in sections(found)]
    assert ("Cell Notes" in found.text) == (len(pages) == 1)


def test_a_caption_and_a_footnote_do_not_cut_a_paragraph():
    lines = textwrap.wrap(text := prose(90), 46)
    caption = (
        "Figure 1. RAF1 comes down with Ras, and not with the beads alone, in all three lines."
    )
    page = [
        *column(lines[:3]) + column(lines[3:6], x=310),
        *(Text(200, 200, "GST-Ras", 6), Text(50, 300, caption, 8)),
        *column(lines[6:9], y=330) + column(lines[9:], x=310, y=330),
        Text(50, 700, "Correspondence: Ann Lee, at the institute", 7),
    ]
    assert sections(document(page)) == [("body", text), ("caption", caption)]


def test_a_centred_title_is_no_column():
    page = [Text(300, 60, "Ras and RAF1", 18, "Bold"), heading("Results", 100), *column(prose(40))]
    assert [section for section, _ in sections(document(page))] == ["title", "results", "results"]


def test_a_notice_on_the_title_page_does_not_hide_the_text():
    notice = [heading("Funding", 300), Text(50, 312, "A grant paid for all of this work.", 8)]
    page = [heading("Introduction", 100), *column(prose(30)), *notice]
    found = document(page, column(prose(30, 1)))
    assert found.text == f"Introduction\n\n{prose(30)}\n\n{prose(30, 1)}"


def test_a_manuscript_with_line_numbers():
    lines = textwrap.wrap(text := prose(60), 70)
    numbers = column([str(number) for number, _ in enumerate(lines, 98)], x=20, step=24)
    page = sorted(numbers + column(lines, step=24), key=lambda line: line.y)
    assert document(page).text == text


def test_superscripts_and_ligatures():
    page = [
        *(Text(50, 100, "Puriﬁed p53"), Text(105, 96, "12", 6), Text(116, 100, "binds p27")),
        *(Text(161, 96, "Kip1", 6), Text(173, 100, ".")),
    ]
    assert document(page).text == "Purified p53 [12] binds p27Kip1."


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        ("it phospho-|rylates", "it phosphorylates"),
        ("IL-|2", "IL-2"),
        ("NF-|κB", "NF-κB"),
        ("β-|catenin", "β-catenin"),
        ("c-|myc", "c-myc"),
        ("Ras-|dependent", "Ras-dependent"),
        ("JAK/|STAT", "JAK/STAT"),
        ("mono-|and polyubiquitin", "mono- and polyubiquitin"),
        ("its lig-|and", "its ligand"),
        ("co-factor, co-|factor", "co-factor, co-factor"),
        ("SMAD4 or SM-|AD4", "SMAD4 or SMAD4"),
        ("soft\xad|ly", "softly"),
    ],
)
def test_hyphens(lines, joined):
    assert Spelling(lines.split("|")).join(lines.split("|")) == joined


def test_a_hyphen_in_a_file():
    lines = ["The kinase that we found phospho-", "rylates the receptor that binds IL-", "2."]
    assert document(column(lines)).text.endswith("phosphorylates the receptor that binds IL-2.")


@pytest.mark.parametrize("listed", [[heading("References", 300)], []])
def test_references_are_left_out_but_not_what_follows(listed):
    entries = [
        "1. Lee, A. & Chan, B. MDM2 binds p53 in",
        "cells. Cell Notes 3, 4 (1999).",
        "2. Wu K, Li J (2001) So does MDM4.",
    ]
    page = [
        *(TITLE, heading("Results", 104), *column(prose(40)), *listed),
        *(*column(entries, y=320, size=8, step=10), heading("Methods", 400)),
        *column(prose(30, 1), y=416),
    ]
    assert sections(document(page)) == [
        *(("title", TITLE.text), ("results", "Results"), ("results", prose(40))),
        *(("methods", "Methods"), ("methods", prose(30, 1))),
    ]


def test_a_tables_cells_stay_apart_and_are_no_headings():
    cells = column(["Bait", "JAK2", "TYK2"], size=8) + column(
        ["References", "Lee", "Wu"], 200, size=8
    )
    page = [
        Text(50, 100, "Table 1. Baits, and who used each of them for the first time.", 8),
        *cells,
    ]
    found = sections(document(page + column(prose(40), y=200)))
    assert ("table", "JAK2") in found
    assert found[-1] == ("body", prose(40))


@pytest.mark.parametrize(
    ("lines", "doi"),
    [
        (["https://doi.org/10.1000/Own.1"], "10.1000/own.1"),
        (
            ["Citation: Lee A (2019) Ras binds the kinase RAF1. doi:10.1000/own.", "e1"],
            "10.1000/own.e1",
        ),
        (["See the related article, doi:10.1000/other.2"], None),
        (["1. Lee, A. Ras. Cell Notes (1999). doi:10.1000/other.2"], None),
        (["References", "doi:10.1000/other.2"], None),
    ],
)
def test_only_the_papers_own_doi(lines, doi):
    page = [TITLE, *column(prose(40)), *column(lines, y=700, size=8, step=10)]
    assert document(page).paper.doi == doi


def test_a_junk_title_is_not_taken():
    junk = {"Title": "Microsoft Word - draft.doc"}
    assert document([TITLE, *column(prose(40))], properties=junk).paper.title == TITLE.text
    assert document(column(prose(40)), properties=junk).paper.title is None


def test_a_stamp_across_the_page():
    found = document([*column(prose(40)), Text(100, 300, "RETRACTED", 60, turn=".7 .7 -.7 .7")])
    assert (found.text, found.paper.retracted) == (prose(40), True)


def test_a_turned_page():
    lines = enumerate(textwrap.wrap(prose(40), 46))
    page = [Text(100 + 12 * row, 700, line, turn="0 1 -1 0") for row, line in lines]
    assert document(page).text == prose(40)


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf([[], []]), "no text, as with a scan"),
        (pdf([column("Text.")], trailer=LOCK), "encrypted"),
        (pdf([column("Text.")])[:200], "damaged or truncated"),
        (pdf([column(["\x03\x04\x05 \x06\x07"])]), "fonts do not tell"),
        (pdf([[]] * 2001), "limit of 2,000 pages"),
    ],
    ids=["scanned", "encrypted", "cut", "garbled", "long"],
)
def test_messages(content, cause):
    with pytest.raises(PpimineError, match=cause):
        read_bytes(content)


def test_a_scan_behind_a_cover_sheet_is_reported():
    assert "2 of the PDF's 3 pages have no text" in document(column(prose(9)), [], []).skipped[0]


def test_threads():
    files = [pdf([column(prose(200, seed))]) for seed in range(24)]
    with ThreadPoolExecutor(8) as pool:
        texts = [found.text for (found,) in pool.map(read_bytes, files)]
    assert texts == [prose(200, seed) for seed in range(24)]


def test_published_papers(data):
    documents = list(ppimine.read(*sorted((data / "formats/pdf").glob("*.pdf"))))
    assert [(x.paper.year, x.paper.review) for x in documents] == [
        (2016, False),
        (2010, False),
        (2013, True),
    ]
    (grobid,) = ppimine.read(next((data / "formats/grobid_tei").glob("0*")))
    assert documents[0].paper == grobid.paper
