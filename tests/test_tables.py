import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from saving.references import delimited, workbook

from ppimine import PpimineError, read
from ppimine.readers.references.rows import rows_of

ROWS = [["PMID", "Title", "Abstract"], [11, "One", 'A, "B"; C\nand D.'], [12, "Two", ""]]
EXPECTED = [("11", 'One\n\nA, "B"; C and D.'), ("12", "Two")]


@pytest.fixture
def outcome(tmp_path):
    """The IDs and texts of a file's documents, without its path, and then any message."""

    def of(content, name="t.csv", text_column=None):
        path, found = tmp_path / name, []
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            for document in read(path, text_column=text_column):
                found.append((document.id.removeprefix(str(path)), document.text))
        except PpimineError as error:
            found.append(str(error).removeprefix(f"{path}: "))
        return found

    return of


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
@pytest.mark.parametrize(
    "content",
    [
        delimited(ROWS, delimiter="\t"),
        b"sep=;\n" + delimited(ROWS, delimiter=";"),
        b"Abstracts\nMy search, March, all\n\n" + delimited(ROWS),
        delimited([["Title", "", ""], ["", "", ""], *ROWS, ["", "", ""], []]),
        delimited([["pubmed_id", "TITLE ", "abstract"], ["11.0", *ROWS[1][1:], ""], [12, "Two"]]),
        delimited([*ROWS[:2], [12, "Two", "[No abstract available]"]]),
        delimited(ROWS[:2]) + b"\xef\xbb\xbf" + delimited(ROWS[::2]),
        workbook(Notes=[["Made in March"]], Papers=[["My search"], [], *ROWS], Empty=[]),
        workbook(First=ROWS[:2], Second=[["", *row[::-1]] for row in ROWS[::2]]),
    ],
    ids=["tabs", "sep", "title", "blank", "ragged", "no-abstract", "joined", "xlsx", "sheets"],
)
def test_as_people_save_it(outcome, content, name):
    assert outcome(content, name) == EXPECTED


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,pmid,text\nx,11,A.\n,12,B.\n,,C.\n", [("x", "A."), ("12", "B."), (":4", "C.")]),
        ("sentence\nA, not B, binds C.\n", [(":2", "A, not B, binds C.")]),
        ("id,text\n1,A, not B, binds C.\n", [("1", "A, not B, binds C.")]),
        ('id, text, year\n1, "A, B.", 2001\n', [("1", "A, B.")]),
        ("title,sentence\nOne,A.\n", [(":2", "A.")]),
        ("title,text\nOne,A.\nTwo,Two. B.\n", [(":2", "One\n\nA."), (":3", "Two. B.")]),
        ("part,text\nTITLE,A.\nABSTRACT,B.\n", [(":2", "A."), (":3", "B.")]),
        ("id,text\n1," + "long " * 40_000, [("1", ("long " * 40_000).strip())]),
    ],
    ids=["ids", "one-column", "commas", "spaces", "sentence", "title-and-text", "parts", "long"],
)
def test_own_tables(outcome, content, expected):
    assert outcome(content) == expected


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
def test_a_chosen_column_is_read_alone(outcome, name):
    content = "title;My Notes\nOne;A binds B.\n"
    assert outcome(content, name, "my notes") == [(":2", "A binds B.")]
    message = "no column 'note' among 'gene', 'My Notes'; name one with --text-column"
    assert outcome(content.replace("title", "gene"), name, "note") == [message]


@pytest.mark.parametrize("save", [delimited, lambda rows: workbook(Sheet=rows)])
def test_no_text_column(outcome, save):
    [message] = outcome(save([["My list"], ["part", "finding"], ["abstract", "A."], ["x", "B."]]))
    assert message.endswith("among 'part', 'finding'; name one with --text-column")


def test_a_header_alone(outcome):
    assert outcome("title,abstract\n") == ["the file holds no record"]


@pytest.mark.parametrize("last", ["4,D.", '4,"D.\n"'])
def test_an_unclosed_quote_swallows_nothing(outcome, last):
    *documents, message = outcome(f'id,text\n1,A.\n2,"B.\n3,C.\n{last}\n')
    assert documents == [("1", "A."), ("2", "B."), ("3", "C."), ("4", "D.")]
    assert message.startswith('line 3: a quote (") is not closed')


def test_a_shifted_row_gives_no_pmid(outcome):
    *documents, message = outcome("title,year,pmid\nOne, again,2001,11\nTwo,2002,12\n")
    assert documents == [(":2", "One"), ("12", "Two")]
    assert message.startswith("line 2: 4 cells under a header of 3")


@pytest.mark.parametrize("save", [delimited, lambda rows: workbook(Sheet=rows)])
def test_scopus_rows_with_more_or_less_funding_text(outcome, save):
    header = ["Title", "Funding Text 1", "Funding Text 2", "ISSN", "PubMed ID", "EID"]
    rows = [["T", *["f"] * count, "10001000", 10 + count, "2-s2.0-1"] for count in (1, 2, 3)]
    assert outcome(save([header, *rows])) == [("11", "T"), ("12", "T"), ("13", "T")]


def test_web_of_science_with_tabs_has_no_quoting(outcome):
    content = 'PT\tTI\tID\tAB\tPM\nJ\t"Big" one\tKEY\t"Open\t11\t\nJ\tTwo\tKEY\t\t12\t\n'
    assert outcome(content, "savedrecs.txt") == [("11", '"Big" one\n\n"Open'), ("12", "Two")]


def test_embase_with_a_line_for_each_field(outcome):
    rows = [
        *(["TITLE", "One"], ["AUTHOR NAMES", "Doe J.", "Roe R."], ["ABSTRACT", "A."]),
        *(["MEDLINE PMID", "11", "http://www.ncbi.nlm.nih.gov/pubmed/11"], []),
        *(["TITLE", "Two"], ["PUI", "12"]),
    ]
    assert outcome(delimited(rows), "records.txt") == [("11", "One\n\nA."), (":6", "Two")]


@pytest.mark.parametrize(
    "prose",
    [
        "Title, abstract, text\nwere read, by one, by one.\n",
        "Abstract\nA, B and C bind D.\nE, F and G do not.\n",
        "Title:\tOne\nAbstract:\tA binds B.\n",
        "TITLE\tOne\nABSTRACT\tA binds B.\n\nMore on B.\n",
        "A binds B. " * 40 + "\nid,text\n1,C\n",
    ],
)
@pytest.mark.parametrize("text_column", [None, "notes"])
def test_prose_is_no_table(outcome, prose, text_column):
    assert outcome(prose, "t.txt", text_column) == [("", prose)]


def test_a_damaged_workbook(outcome):
    [message] = outcome("Some words.\n", "t.xlsx")
    assert message.startswith("not a readable Excel workbook")


@given(st.lists(st.text('a",', max_size=5)))
def test_no_line_is_lost_whatever_the_quotes(tails):
    lines = [f"<{number}>{tail}\n" for number, tail in enumerate(tails, start=1)]
    rows = list(rows_of(lines, ","))
    assert all(row.cells[0].startswith(f"<{row.number}>") for row in rows)
    assert sum(cell.count("<") for row in rows for cell in row.cells) == len(lines)


def test_real_scopus_export(data):
    papers = [document.paper for document in read(data / "formats/scopus_embase_csv/scopus.csv")]
    assert [paper.pmid for paper in papers[:4]] == [None, None, "35064163", "35994517"]


@pytest.mark.parametrize(
    "content",
    [
        "ID,Title,Abstract,Passage\nNA,One,Ras binds.,12\n",
        "Title,Abstract (English)\nOne,Ras binds.\n",
        "Title,Description,Text\nOne,Ras binds.,nan\n",
    ],
)
def test_the_abstract_is_found_and_missing_values_are_no_text(outcome, content):
    assert outcome(content) == [(":2", "One\n\nRas binds.")]


def test_an_unread_sheet_of_papers_is_named(outcome):
    more = [["PMID", "Finding"], [13, "We found that Ras binds RAF1 in all cells."]]
    *documents, message = outcome(workbook(First=ROWS, More=more), "t.xlsx")
    assert documents == EXPECTED
    assert message.startswith("sheet 'More': no text column")


def test_a_far_off_cell_is_refused_unless_it_is_empty(outcome):
    book, empty, filled = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.active["CQ100000"].number_format = "0.00"
    book.save(empty)
    book.active["CQ100000"] = "x"
    book.save(filled)
    assert outcome(empty.getvalue(), "t.xlsx") == EXPECTED
    assert "most of them empty" in outcome(filled.getvalue(), "t.xlsx")[0]
