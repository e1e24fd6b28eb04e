import errno
import os
import resource
import shutil
import signal
from dataclasses import replace
from itertools import count
from pathlib import Path

import psutil
import pytest
from storing import (
    PADDING,
    contents,
    ids,
    is_gone,
    run,
    start,
    wait_for_a_unit,
    wait_until,
    write_documents,
)

from ppimine import Document, Paper, PpimineError
from ppimine.document import MAX_CHARACTERS
from ppimine.store import folder
from ppimine.store.adding import add

GOOD = Document("good", "KEAP1 binds NRF2.")


class Deadly:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)

    def __repr__(self):
        return "Deadly()"


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """An input of many units, and the contents of a store that it was added to in one go."""
    place = tmp_path_factory.mktemp("job")
    add(place / "clean", write_documents(place / "in.jsonl", 60, padding=PADDING), jobs=1)
    return place / "in.jsonl", contents(place / "clean")


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_a_run_that_is_cut_short_leaves_no_worker_and_is_finished_later(job, tmp_path, number):
    source, clean = job
    process = start(source, "--store", tmp_path, "--jobs", 2, process_group=0)
    wait_for_a_unit(tmp_path)
    workers = psutil.Process(process.pid).children()
    os.killpg(process.pid, number)
    assert "Traceback" not in process.communicate(timeout=60)[1] and len(workers) == 2
    wait_until(lambda: all(map(is_gone, workers)))
    tally = add(tmp_path, source)
    assert tally.known and tally.documents and contents(tmp_path) == clean


def test_a_killed_worker_costs_nothing(job, tmp_path):
    source, clean = job
    process = start(source, "--store", tmp_path, "--jobs", 2)
    wait_for_a_unit(tmp_path)
    psutil.Process(process.pid).children()[0].kill()
    process.communicate(timeout=60)
    assert process.returncode == 0 and contents(tmp_path) == clean


def test_a_disk_that_takes_no_more(tmp_path):
    source, store = write_documents(tmp_path / "in.jsonl", 3), tmp_path / "store"

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    status, message = run(source, "--store", store, preexec_fn=limit)
    assert status and message == f"error: {store}: cannot write: File too large\n"
    assert folder.read_manifest(store) and not list(store.glob("*/*"))
    assert add(store, source).documents == 3


def test_a_crash_at_any_step_of_replacing_a_file_loses_nothing(tmp_path, monkeypatch):
    files = [write_documents(tmp_path / f"{name}.jsonl", 1, name) for name in ("old", "other")]
    add(tmp_path / "before", *files)
    write_documents(files[0], 1, "new")
    add(shutil.copytree(tmp_path / "before", tmp_path / "clean"), *files)

    def failing(method, steps, last):
        def step(*arguments, **options):
            if next(steps) >= last:  # all later steps fail too, so nothing is tidied up
                raise OSError(errno.ENOSPC, "No space left on device")
            return method(*arguments, **options)

        return step

    for last in range(9):  # two commits and a removal, of three parts each
        store, steps = shutil.copytree(tmp_path / "before", tmp_path / str(last)), count()
        with monkeypatch.context() as patch, pytest.raises(PpimineError, match="No space"):
            for name in ("replace", "unlink"):
                patch.setattr(Path, name, failing(getattr(Path, name), steps, last))
            add(store, *files)
        parts = (folder.read_part(store, "documents", unit) for unit in folder.committed(store))
        assert [name for part in parts for name in part["id"].to_pylist()] in (
            ["old0", "other0"],
            ["old0", "other0", "new0"],
            ["other0", "new0"],
        )
        add(store, *files)
        assert contents(store) == contents(tmp_path / "clean")


def test_bad_documents_are_logged_and_cost_no_other(tmp_path):
    documents = [
        GOOD,
        replace(GOOD, id="raises", paper=Paper(year=10**6)),
        Document("long", " " * (MAX_CHARACTERS + 1)),
        replace(GOOD, id="deadly", skipped=(Deadly(),)),
        replace(GOOD, id="also good"),
    ]
    with pytest.raises(PpimineError) as caught:
        add(tmp_path, documents, jobs=2)
    raises, long, deadly = lines = str(caught.value).splitlines()
    assert "document raises: not read" in raises and "limit is" in long and "killed" in deadly
    assert all(line in (tmp_path / "problems.log").read_text() for line in lines)
    assert ids(tmp_path) == ["good", "also good"]


def test_workers_that_always_die_stop_the_run(job, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", shutil.which("false"))
    with pytest.raises(PpimineError, match="workers die whatever they read"):
        add(tmp_path, job[0])


def test_a_damaged_part_is_named_and_can_be_made_again(tmp_path):
    source, store = write_documents(tmp_path / "in.jsonl", 3), tmp_path / "store"
    add(store, source)
    before, part = contents(store), next(store.glob("documents/*"))
    part.write_bytes(b"PAR1")
    with pytest.raises(PpimineError, match=f"damaged; delete {part}"):
        add(store, source)
    part.unlink()
    add(store, source)
    assert contents(store) == before
