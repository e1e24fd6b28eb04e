import gzip
import hashlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from typer.testing import CliRunner

from ppimine import PpimineError
from ppimine.cli import app
from ppimine.fetching import CORPORA, Source, download
from ppimine.readers import read_corpora

SOURCE = Source("two", {"a/1.txt": "one", "a/2.txt": "two"}, hashlib.sha256(b"12").hexdigest())


@pytest.fixture
def served(tmp_path):
    (folder := tmp_path / "served").mkdir()
    (folder / "one").write_text("1")
    (folder / "two").write_text("2")
    return folder


@pytest.fixture
def url(served):
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)
    ) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_good_files_are_fetched_once(served, url, tmp_path):
    download(SOURCE, tmp_path, url)
    (served / "one").unlink()
    download(SOURCE, tmp_path, url)
    assert (tmp_path / "a/2.txt").read_text() == "2"


@pytest.mark.parametrize(
    ("content", "message"), [("3", "wrong checksum"), (None, "cannot download")]
)
def test_a_bad_download_leaves_nothing(served, url, tmp_path, content, message):
    (served / "two").write_text(content) if content else (served / "two").unlink()
    with pytest.raises(PpimineError, match=message):
        download(SOURCE, tmp_path, url)
    assert not (tmp_path / "a").exists()


def test_a_changed_file_is_not_replaced(url, tmp_path):
    download(SOURCE, tmp_path, url)
    (tmp_path / "a/1.txt").write_text("mine")
    with pytest.raises(PpimineError, match="move it away"):
        download(SOURCE, tmp_path, url)
    assert (tmp_path / "a/1.txt").read_text() == "mine"


def test_the_checksums_are_those_of_the_corpora(data, served, url, tmp_path):
    command = ["fetch", "corpora", "-o", str(tmp_path / "out"), "--mirror", url]
    assert CliRunner().invoke(app, command).exit_code == 1
    for name, path in (item for source in CORPORA for item in source.files.items()):
        file = data / "ppi5" / name.replace("tees/", "tees-dialect/")
        zipped = file.with_name(f"{file.name}.gz")
        (served / path).parent.mkdir(parents=True, exist_ok=True)
        (served / path).write_bytes(
            file.read_bytes() if file.exists() else gzip.decompress(zipped.read_bytes())
        )
    assert CliRunner().invoke(app, command).exit_code == 0
    assert [
        c.name for c in read_corpora(tmp_path / "out")
    ] == "AIMed BioInfer HPRD50 IEPA LLL".split()
