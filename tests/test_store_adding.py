import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from storing import PADDING, contents, ids, rows, run, write_documents

from ppimine import Document, Extractor, Paper, PpimineError, read
from ppimine.relations.onepass.scorer import BUNDLED
from ppimine.store import folder, intake, processes
from ppimine.store.adding import add
from ppimine.store.listening import Listener
from ppimine.store.writer import sole_writer

STORE, FILE = Path("store"), Path("in.jsonl")


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_documents(FILE, 3)


def test_workers_store_what_extraction_finds():
    write_documents(FILE, 8, padding=PADDING)
    tally = add(STORE, FILE, jobs=2)
    expected = list(Extractor(negated=True, speculative=True).extract(read(FILE)))
    assert len(folder.committed(STORE)) == 3 and ids(STORE) == [x.id for x in expected]
    assert [(x["type"], x["score"], x["negated"]) for x in rows(STORE, "statements")] == [
        (x.type, x.score, x.negated) for document in expected for x in document.interactions
    ]
    assert len(rows(STORE, "mentions")) == 16 and len(rows(STORE, "statements")) == 8
    assert (tally.documents, tally.interactions) == (8, 6)


def test_progress_follows_the_commits_and_ends_at_the_input_size():
    size = write_documents(FILE, 12, padding=PADDING).stat().st_size
    listener, steps = Listener(), []
    listener.advance = lambda read: steps.append((listener.tally.documents, read))
    add(STORE, FILE, listener=listener)
    assert sum(read for _, read in steps) == size
    assert sum(read for stored, read in steps if not stored) < size * 0.6


def test_small_files_share_a_unit_and_start_no_process(monkeypatch):
    monkeypatch.delattr(processes, "_start")
    os.mkdir("many")
    for number in range(50):
        Path(f"many/{number:02d}.txt").write_text("KEAP1 binds NRF2.")
    add(STORE, "many")
    assert len(folder.committed(STORE)) == 1 and ids(STORE) == sorted(ids(STORE))
    assert len({row["source"] for row in rows(STORE)}) == 50


def test_a_finished_file_is_not_parsed_again_under_any_path(monkeypatch, tmp_path):
    assert add(STORE, FILE, tmp_path / FILE).documents == 3
    before = contents(STORE)
    monkeypatch.delattr(intake, "read_files")
    os.mkdir("elsewhere")
    os.symlink(tmp_path / FILE, "link.jsonl")
    FILE.touch()
    monkeypatch.chdir("elsewhere")
    for path in (".." / FILE, "../link.jsonl"):
        tally = add(".." / STORE, path)
        assert (tally.documents, tally.known) == (0, 3)
    assert contents(tmp_path / STORE) == before


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(*[st.integers(1, 2)] * 3), min_size=2, max_size=5))
def test_a_store_follows_its_files_and_never_reuses_a_name(history):
    shutil.rmtree(STORE, ignore_errors=True)
    files, named = [Path(f"{name}.jsonl") for name in "abc"], {}
    for sizes in history:
        for file, size in zip(files, sizes, strict=True):
            write_documents(file, size, f"{file.stem}{size}-")
        add(STORE, *files)
        assert sorted(ids(STORE)) == [document.id for document in read(*files)]
        keys = [sorted((x["unit"], x["number"]) for x in part) for part in contents(STORE).values()]
        assert keys[0][::2] == keys[1] == keys[2]  # two mentions and a statement in each document
        for unit in folder.committed(STORE):
            table = folder.read_part(STORE, "documents", unit)
            assert named.setdefault(unit, table) == table


def test_a_changed_file_comes_after_all_else():
    other = write_documents(Path("other.jsonl"), 1, "other")
    add(STORE, FILE, other)
    write_documents(FILE, 2, "new")
    assert add(STORE, FILE, other).replaced_files == 1
    assert ids(STORE) == ["other0", "new0", "new1"]


def test_old_content_stays_until_the_new_is_whole_and_a_failed_file_is_tried_again():
    add(STORE, FILE)
    write_documents(FILE, 2, "new").write_text(FILE.read_text() + '{"id": "cut')
    for _ in range(2):
        with pytest.raises(PpimineError, match=r"in\.jsonl: line 3"):
            add(STORE, FILE)
        assert ids(STORE) == ["d0", "d1", "d2", "new0", "new1"]
    assert "earlier content stays" in (STORE / "problems.log").read_text()
    add(STORE, write_documents(FILE, 3, "new"))
    assert ids(STORE) == ["new0", "new1", "new2"]


def test_documents_of_a_stream_are_known_by_content():
    a, b, c = (Document(name, "KEAP1 binds NRF2.", paper=Paper(pmid="1")) for name in "abc")
    add(STORE, iter([a, b]))
    tally = add(STORE, [c, b], a, Document("a", "", paper=Paper(pmid="1", deleted=True)))
    assert (tally.documents, tally.known, tally.deletions) == (1, 2, 1)
    assert ids(STORE) == ["a", "b", "c", "a"] and rows(STORE)[-1]["deleted"]


def test_a_deletion_notice_in_a_file_is_a_row():
    notice = "<DeleteCitation><PMID>7</PMID></DeleteCitation>"
    Path("update.xml").write_text(f"<PubmedArticleSet>{notice}</PubmedArticleSet>")
    assert add(STORE, "update.xml").deletions == 1
    assert [(row["pmid"], row["deleted"]) for row in rows(STORE)] == [("7", True)]


def test_what_an_iterable_gave_before_it_failed_is_kept():
    def search():
        yield Document("a", "KEAP1 binds NRF2.")
        raise ConnectionError("lost")

    with pytest.raises(
        PpimineError, match=r"ConnectionError: lost\n.*expected a Document, not str"
    ):
        add(STORE, search(), ["in.jsonl"])
    assert ids(STORE) == ["a"]


@pytest.mark.parametrize(
    "option",
    [{"min_score": 0.7}, {"physical": True}, {"species": "rat"}, {"given_mentions": True}],
    ids=lambda option: next(iter(option)),
)
def test_other_options_are_refused_by_name(option):
    add(STORE, FILE)
    with pytest.raises(PpimineError, match=f"another --{next(iter(option)).replace('_', '-')} "):
        add(STORE, FILE, **option)


def test_models_and_lists_are_compared_by_content():
    shutil.copytree(BUNDLED, "copy")
    for name in ("one", "two"):
        Path(name).write_text("JAK2\n")
    add(STORE, FILE, block="one", species="human")
    assert add(STORE, FILE, block="two", species=9606, model="copy").known == 3
    Path("one").write_text("MDM2\n")
    Path("copy/model.json").write_text(Path("copy/model.json").read_text() + " ")
    with pytest.raises(PpimineError, match=r"another model \(.*\); --block \("):
        add(STORE, FILE, block="one", species="human", model="copy")


def test_a_wrong_call_binds_no_store():
    with pytest.raises(PpimineError, match="minimum score"):
        add(STORE, FILE, min_score=2)
    assert not STORE.exists()
    with pytest.raises(PpimineError, match="No such file"):
        add(STORE, "missing.txt", physical=True)
    assert add(STORE, FILE).documents == 3


def test_a_second_writer_is_refused():
    with sole_writer(STORE, {}), pytest.raises(PpimineError, match="another run is writing"):
        add(STORE, FILE)
    assert add(STORE, FILE).documents == 3


@pytest.mark.parametrize("path", [".", FILE])
def test_what_is_no_store_is_left_alone(path):
    with pytest.raises(PpimineError, match="not a store"):
        add(path, FILE)
    assert os.listdir() == [FILE.name]


def test_a_store_among_its_inputs_is_not_read():
    for _ in range(2):
        add(STORE, ".", STORE)
    assert ids(STORE) == ["d0", "d1", "d2"]


def test_a_script_needs_no_main_guard():
    write_documents(FILE, 4, padding=PADDING)
    script = "from ppimine.store.adding import add\nprint(add('store', 'in.jsonl').documents)"
    Path("script.py").write_text(script)
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "4\n"


def test_the_summary_with_and_without_a_store():
    records = [{"text": "KEAP1 binds NRF2."}, {"title": "On MDM2"}, {"text": ""}]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    counts = "1 interaction in 3 documents, 1 without an abstract, 1 without any text ("
    assert run("-", "-o", "out.jsonl", input=lines)[1].startswith(counts)
    assert run("-", "--store", STORE, input=lines)[1].startswith(f"store: added {counts}")
    status, summary = run("-", FILE, "--store", STORE, input=lines)
    assert status == 0 and "2 interactions in 3 documents; 3 records there already" in summary


@pytest.mark.parametrize("options", [["--store", STORE, "-o", "x.doc"], ["--scheduler", "x"]])
def test_wrong_call(options):
    status, message = run(FILE, *options)
    assert status == 2 and message.count("\n") == 1 and os.listdir() == [FILE.name]
