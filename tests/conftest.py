import os
from pathlib import Path

import pytest
from hypothesis import settings
from labelling import write_corpus

from ppimine import Extractor
from ppimine.readers.corpora import read_corpora

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def extractor():
    return Extractor()


@pytest.fixture(scope="session")
def data():
    if not (folder := os.environ.get("PPIMINE_TEST_DATA")):
        pytest.skip("PPIMINE_TEST_DATA does not name the folder of corpora")
    return Path(folder)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def toy_file(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "toy.xml")


@pytest.fixture(scope="session")
def toy(toy_file):
    return read_corpora(toy_file)[0]
