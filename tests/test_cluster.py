import shutil
import socket
from pathlib import Path

import pytest
from storing import PADDING, contents, start, wait_for_a_unit, write_documents

import ppimine
from ppimine import PpimineError
from ppimine.store import folder
from ppimine.store.adding import add

pytest.importorskip("distributed", reason="needs the cluster extra")
from loopback import Loopback


@pytest.fixture
def cluster(tmp_path_factory):
    with Loopback(tmp_path_factory.mktemp("dask")) as started:
        started.start_scheduler()
        yield started


def test_two_workers_equal_a_local_run_also_if_one_is_killed(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # which is not where the workers run
    source = write_documents(Path("in.jsonl"), 90, padding=PADDING)
    Path("block.txt").write_text("JAK2\n")
    workers = cluster.start_workers(2)
    add("local", source, block="block.txt")
    add("whole", source, block="block.txt", scheduler=cluster.address)
    assert contents(Path("whole")) == contents(Path("local"))

    options = ("--block", "block.txt", "--scheduler", cluster.address)
    process = start(source, "--store", "hit", *options)
    wait_for_a_unit(Path("hit"))
    workers[0].kill()
    assert len(folder.committed(Path("hit"))) < len(folder.committed(Path("local"))) / 2
    assert "hit: added" in process.communicate(timeout=120)[1]
    assert contents(Path("hit")) == contents(Path("local"))

    process = start(source, "--store", "lost", *options)
    wait_for_a_unit(Path("lost"))
    cluster.scheduler.kill()
    messages = process.communicate(timeout=120)[1]
    assert process.returncode == 1 and "Traceback" not in messages
    assert "the scheduler is lost" in messages


@pytest.mark.parametrize(
    ("changed", "message"),
    [("errors.py", "another version of ppimine"), ("assets/onepass/model.json", "another model")],
)
def test_a_worker_that_differs_is_refused(cluster, tmp_path, changed, message):
    copy = shutil.copytree(Path(ppimine.__file__).parent, tmp_path / "other" / "ppimine")
    (copy / changed).write_text((copy / changed).read_text() + "\n")
    cluster.start_workers(1, PYTHONPATH=str(copy.parent))
    source = write_documents(tmp_path / "in.jsonl", 1)
    with pytest.raises(PpimineError, match=message):
        add(tmp_path / "store", source, scheduler=cluster.address)
    assert not folder.committed(tmp_path / "store")


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}"])
def test_an_unreachable_scheduler(tmp_path, monkeypatch, form):
    monkeypatch.setattr("ppimine.store.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf, pytest.raises(PpimineError, match="no Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        add(tmp_path / "store", [], scheduler=form.format(deaf.getsockname()[1]))
    assert not (tmp_path / "store").exists()
