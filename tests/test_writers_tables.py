import io

import openpyxl
import pyarrow as pa
import pytest
import python_calamine

from ppimine.writers.tables import Table, arrow, write_table, xlsx


def written(name, columns, rows):
    left_out = write_table(Table(columns, iter(rows)), file := io.BytesIO(), name)
    file.seek(0)
    return file, [(each.number, each.what) for each in left_out]


def test_csv_tells_excel_that_it_is_utf_8():
    file, _ = written("csv", {"name": str, "change": int}, [("NF-κB", -1), ("-1", None)])
    assert file.read() == "\ufeffname,change\r\nNF-κB,-1\r\n'-1,\r\n".encode()


TEXTS = [
    *("SEPT2", "1-Mar", "007", "1E5", "TRUE", "#N/A", "=1+1", "{=A1}", "@a", " a ", "http://a.b"),
    *("_x000D_", "a_x0041_x0042_", "_x005F_", "<r><t>a</t></r>"),
]


def test_xlsx_text_stays_text():
    file, _ = written("xlsx", {"name": str}, zip(TEXTS))
    _, *cells = openpyxl.load_workbook(file).active["A"]
    assert [(x.value, x.data_type, x.hyperlink) for x in cells] == [(x, "s", None) for x in TEXTS]
    file.seek(0)
    other = python_calamine.load_workbook(file).get_sheet_by_index(0, load_merged_cells=False)
    assert other.to_python()[1:] == [[text] for text in TEXTS]


def test_xlsx_has_filters_a_frozen_header_widths_and_links():
    rows = [("123", "word " * 100), (None, "b"), ("1/../2", "c")]
    page = openpyxl.load_workbook(written("xlsx", {"pmid": str, "sentence": str}, rows)[0]).active
    assert (page.auto_filter.ref, page.freeze_panes, page["A1"].font.bold) == ("A1:B4", "A2", True)
    assert [int(page.column_dimensions[letter].width) for letter in "AB"] == [10, 80]
    links = [(x.value, x.hyperlink.target) for x in page["A"] if x.hyperlink]
    assert links == [("123", "https://pubmed.ncbi.nlm.nih.gov/123/")]


@pytest.mark.parametrize(("count", "sizes"), [(0, [0]), (6, [3, 3]), (7, [3, 3, 1])])
def test_xlsx_goes_on_in_another_sheet_and_counts_the_missing_links(monkeypatch, count, sizes):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    monkeypatch.setattr(xlsx, "MAX_LINKS", 2)
    pmids = [str(number + 1) for number in range(count)]
    file, left_out = written("xlsx", {"pmid": str}, zip(pmids))
    columns = [page["A"] for page in openpyxl.load_workbook(file)]
    assert [(column[0].value, len(column) - 1) for column in columns] == [
        ("pmid", x) for x in sizes
    ]
    assert [cell.value for column in columns for cell in column[1:]] == pmids
    assert not any(cell.hyperlink for column in columns for cell in column if cell.value > "2")
    assert left_out == ([(count - 2, "PubMed link")] if count else [])


def test_xlsx_marks_and_counts_the_cells_that_it_cuts():
    file, left_out = written("xlsx", {"text": str}, zip(["a" * 32_767, "a" + "😀" * 16_384]))
    _, whole, cut = openpyxl.load_workbook(file).active["A"]
    assert (whole.value, cut.value) == ("a" * 32_767, "a" + "😀" * 16_382 + "…")
    assert left_out == [(1, "cell ending")]


@pytest.mark.parametrize("count", [0, 5])
def test_arrow_has_the_types_whatever_the_rows(monkeypatch, count):
    monkeypatch.setattr(arrow, "BATCH_ROWS", 2)
    columns = {"a": str, "b": int, "c": float, "d": bool}
    table = arrow.as_arrow(Table(columns, [(None, None, 1, None)] * count))
    assert table.schema.types == [pa.string(), pa.int64(), pa.float64(), pa.bool_()]
    assert table.to_pylist() == [{"a": None, "b": None, "c": 1.0, "d": None}] * count
