import gzip

import numpy as np
import pytest

from ppimine import PpimineError
from ppimine.relations.vector_files import read_vectors
from ppimine.relations.vectors import SKIP_GRAM, WordVectors

WORDS = ["the", "binds", "The", "kinase"]
TABLE = np.array([[1, 0.5, 0], [0, -2, 1], [9, 9, 9], [0.25, 1, -1]], np.float32)
ROWS = [" ".join(f"{x:.2f}" for x in row) for row in TABLE]
GLOVE = "".join(f"{word} {row}\n" for word, row in zip(WORDS, ROWS, strict=True))
BINARY = b"4 3\n" + b"".join(
    word.encode() + b" " + row.tobytes() + b"\n" for word, row in zip(WORDS, TABLE, strict=True)
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE.encode()),
        ("windows.txt", (GLOVE + "\n").replace("\n", " \r\n").encode("utf-8-sig")),
        ("word2vec.vec", f"4 3\n{GLOVE}".encode()),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY)),
        ("embeddings.txt", "\n".join(ROWS).encode()),
    ],
    ids=lambda value: value if type(value) is str else "",
)
def test_every_format_gives_the_same_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "words.lst").write_text("\n".join(WORDS))
    found, expected = read_vectors(tmp_path / name), WordVectors.of([], TABLE[[0, 1, 3]])
    assert found.words == ["the", "binds", "kinase"] and (found.table == expected.table).all()


@pytest.mark.parametrize("binary", [False, True])
def test_files_that_gensim_writes(tmp_path, binary):
    keyed = pytest.importorskip("gensim.models", reason="needs the train extra").KeyedVectors(3)
    keyed.add_vectors(WORDS, TABLE)
    keyed.save_word2vec_format(path := tmp_path / ("v.bin" if binary else "v.txt"), binary=binary)
    assert (read_vectors(path).table == WordVectors.of([], TABLE[[0, 1, 3]]).table).all()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", b"", "two words or more"),
        ("v.txt", (GLOVE + "short 1\n").encode(), "line 5: not a word and 3 numbers"),
        ("v.txt", (GLOVE + "bad nan 1 1\n").encode(), "finite"),
        ("v.txt", BINARY, r"must end in \.bin"),
        ("v.bin", BINARY[:-9], "truncated at word 4 of 4"),
        ("v.txt", "\n".join(ROWS).encode(), r"words\.lst"),
        ("v.gz", GLOVE.encode(), "gzip"),
    ],
    ids=lambda value: value if type(value) is str else "",
)
def test_a_bad_file_gets_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PpimineError, match=message):
        read_vectors(tmp_path / name)


def test_saving_changes_nothing(tmp_path):
    vectors = WordVectors.of("abcdefgh", np.random.default_rng(0).normal(size=(8, 9)).astype("f"))
    vectors.save(tmp_path / "v.npz")
    loaded = WordVectors.load(tmp_path / "v.npz")
    assert loaded.words == vectors.words and (loaded.table == vectors.table).all()


def test_the_bundled_vectors_know_biology():
    vectors = WordVectors.load(SKIP_GRAM)
    nearest = np.argsort(-vectors.table @ vectors.table[vectors.rows["binds"]])[:10]
    assert vectors.table.shape[1] == 50 and vectors.rows["interacts"] in nearest
