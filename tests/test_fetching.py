import gzip
import hashlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from test_gene_tables import GENE_INFO
from typer.testing import CliRunner

from ppimine import PpimineError
from ppimine.cli import app
from ppimine.fetching import CORPORA, Source, download
from ppimine.readers.corpora import read_corpora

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


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (gzip.compress(GENE_INFO.encode()), 0),
        (gzip.compress(GENE_INFO.encode())[:-9], 1),
        (gzip.compress(GENE_INFO.replace("559292", "7227").encode()), 1),
        (b"<html>Try again later</html>", 1),
    ],
    ids=["whole", "truncated", "another organism", "a web page"],
)
def test_only_a_whole_gene_table_replaces_an_older_one(served, url, tmp_path, content, status):
    (served / "Fungi").mkdir()
    (served / "Fungi/Saccharomyces_cerevisiae.gene_info.gz").write_bytes(content)
    (target := tmp_path / "yeast.gz").write_bytes(b"older")
    command = ["fetch", "genes", "yeast", "-o", str(target), "--mirror", url]
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == status
    assert target.read_bytes() == (b"older" if status else content)


@pytest.mark.parametrize("species", ["dodo", "rice"])
def test_a_species_without_a_table_gets_the_choices(url, species):
    result = CliRunner().invoke(app, ["fetch", "genes", species, "--mirror", url])
    assert result.exit_code and "yeast, " in result.stderr
