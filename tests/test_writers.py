import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from ppimine import Document, Interaction, Mention, PpimineError, write
from ppimine.writers import WRITERS, jsonl, terminal, tsv


def stated(identifier="d", before="", after=""):
    text, at = f"{before}AAA cuts BBB{after}", len(before)
    mentions = (Mention(at, at + 3, "AAA"), Mention(at + 9, at + 12, "BBB"))
    interaction = Interaction(0, 1, "modification", 0.9, (0, len(text)))
    return Document(identifier, text, mentions=mentions, interactions=(interaction,))


def written(writer, *documents):
    file = io.StringIO()
    writer(documents, file)
    return file.getvalue()


def test_the_output_record():
    found, empty = map(json.loads, written(jsonl.write, stated(), Document("e", "")).splitlines())
    unlinked = dict.fromkeys(("id", "symbol", "uniprot", "taxon", "why"))
    assert found["mentions"][1] == {"start": 9, "end": 12, "text": "BBB", **unlinked}
    assert found["interactions"] == [
        {"a": 0, "b": 1, "type": "modification", "directed": True, "score": 0.9}
        | {"negated": False, "speculative": False, "sentence": [0, 12]}
    ]
    assert (empty["id"], empty["mentions"], empty["interactions"]) == ("e", [], [])


AWKWARD = st.text(st.sampled_from('a =+-@"\t\r\n\x1b\x85\u2028β'))


@given(AWKWARD)
def test_jsonl_gives_any_text_back_on_one_line(text):
    (line,) = written(jsonl.write, Document("d", text)).splitlines()
    assert json.loads(line)["text"] == text


@given(AWKWARD, AWKWARD)
def test_tsv_cells_stay_text_in_one_row(identifier, before):
    lines = written(tsv.write, stated(identifier, before)).splitlines()
    (row,) = csv.DictReader(lines, delimiter="\t")
    assert len(lines) == 2 and lines[1].count("\t") == len(tsv.COLUMNS) - 1
    assert (row["a"], row["b"], row["type"]) == ("AAA", "BBB", "modification")
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row.values())


def test_tsv_marks_where_an_endless_sentence_is_cut():
    lines = written(tsv.write, stated("d", "x " * 5000, " y" * 5000)).splitlines()
    (row,) = csv.DictReader(lines, delimiter="\t")
    assert row["sentence"][0] == row["sentence"][-1] == "…"
    assert "AAA cuts BBB" in row["sentence"] and len(row["sentence"]) < 1100


def test_table_highlights_names_and_shows_markup_as_text():
    console = Console(file=io.StringIO(), force_terminal=True, color_system="standard", width=120)
    terminal.show([stated("[red]id", "[/b]\x1b[2J ")], console)
    shown = console.file.getvalue()
    assert "[red]id" in shown and "[/b]" in shown and "\x1b[2J" not in shown
    assert "\x1b[1;36mAAA\x1b[0m cuts \x1b[1;36mBBB" in shown


@pytest.mark.parametrize("extension", WRITERS)
class TestEveryFormat:
    def test_unfinished_output_leaves_the_old_file(self, tmp_path, extension):
        def interrupted():
            yield stated()
            raise KeyboardInterrupt

        (path := tmp_path / f"out.{extension}").write_text("old")
        with pytest.raises(KeyboardInterrupt):
            write(interrupted(), path)
        assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]

    def test_replacing_keeps_the_link_and_the_permissions(self, tmp_path, extension):
        (real := tmp_path / "real").touch(0o600)
        (link := tmp_path / f"out.{extension}").symlink_to(real)
        write([stated(after=" \ud83d")], link)
        assert link.is_symlink() and "AAA" in real.read_text()
        assert real.stat().st_mode & 0o777 == 0o600

    def test_missing_folder(self, tmp_path, extension):
        with pytest.raises(PpimineError, match="cannot write"):
            write([], tmp_path / f"nowhere/out.{extension}")


def test_unknown_format_lists_the_known_ones(tmp_path):
    with pytest.raises(PpimineError, match=r"\.tsv or \.jsonl"):
        write([], tmp_path / "out.doc")
