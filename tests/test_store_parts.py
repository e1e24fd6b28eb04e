import duckdb
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppimine import Document, Interaction, Mention, Paper, PpimineError
from ppimine.store import folder
from ppimine.store.rows import tables


def stating(before, between="", after=""):
    text = f"{before}A{between}B{after}"
    a, b = len(before), len(before) + 1 + len(between)
    mentions = (Mention(a, a + 1, "A"), Mention(b, b + 1, "B"))
    found = Interaction(0, 1, "binding", 0.9, (min(1, a), len(text)))
    return Document(
        before, text, mentions=mentions, interactions=(found,), paper=Paper(title=after)
    )


any_text = st.text(st.characters() | st.sampled_from("\ud800\udfff\0😀"), max_size=9)


@given(any_text, any_text, any_text, st.sampled_from([1, 400]))
def test_offsets_slice_the_stored_text_and_sentence(before, between, after, times):
    made = tables([stating(before * times, between, after * times)], "unit", 0, "source")
    (document,), (row,) = made["documents"].to_pylist(), made["statements"].to_pylist()
    assert len(row["sentence"]) <= 1002 + len(between)
    for side in "ab":
        start = row[f"{side}_start"]
        assert document["text"][start] == row["sentence"][start - row["sentence_start"]]
        assert document["text"][start] == side.upper()


def test_only_text_beside_a_title_is_an_abstract():
    title = ("title", "On MDM2")
    documents = [Document.from_sections("", x) for x in ([title], [title, ("results", "x")], [])]
    made = tables([*documents, Document("", "x"), Document("", " ")], "unit", 0, "source")
    assert made["documents"]["has_abstract"].to_pylist() == [False, True, False, True, False]


def test_other_tools_read_the_parts_and_see_no_draft(tmp_path):
    folder.create(tmp_path, {})
    for unit, documents in {"one": [stating("x ")], "two": [Document("empty", "")]}.items():
        folder.commit(tmp_path, unit, tables(documents, unit, 0, "source"))
    (tmp_path / folder.DRAFTS / "statements").write_text("half")
    assert list(pandas.read_parquet(tmp_path / "statements")["a_text"]) == ["A"]
    assert duckdb.sql(f"SELECT count(*) FROM '{tmp_path}/documents/*.parquet'").fetchall() == [(2,)]


def test_leftovers_never_count_and_are_cleared(tmp_path):
    folder.create(tmp_path, {})
    for unit in ("a", "a+1", "b", "c"):
        folder.commit(tmp_path, unit, tables([stating("")], unit, 0, "source"))
    folder.part(tmp_path, "documents", "c").unlink()
    assert folder.committed(tmp_path) == ["a+1", "b"]
    folder.clear_leftovers(tmp_path)
    assert sorted(x.stem for x in tmp_path.glob("*/*")) == ["a+1"] * 3 + ["b"] * 3


@pytest.mark.parametrize(
    ("manifest", "message"),
    [("", "not a store"), ("[]", "not a store"), ('{"format_version": 99}', "store format 99")],
)
def test_refusals(tmp_path, manifest, message):
    with pytest.raises(PpimineError, match="no such store"):
        folder.read_manifest(tmp_path / "missing")
    (tmp_path / "store.json").write_text(manifest)
    with pytest.raises(PpimineError, match=message):
        folder.read_manifest(tmp_path)
