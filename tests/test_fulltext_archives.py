import gzip

import pytest
from saving import Record
from saving.fulltext import Text, article, pdf, read_bytes, tar, zipped

import ppimine
from ppimine import PpimineError

PDF = pdf([[Text(50, 50, "JAK2 binds STAT5A.")]])
PACKERS = pytest.mark.parametrize("pack", [tar, zipped, lambda members: tar(members, "w")])


def xml(pmid):
    return article(Record(str(pmid), "10.1000/x1", "A title", "An abstract.", 2020)).encode()


def ids(content):
    return [document.id for document in read_bytes(content)]


@PACKERS
def test_a_package_is_one_document(pack):
    members = {
        "a.pdf": PDF,
        "b.txt": b"A supplement.",
        "c.jpg": b"\0",
        "d.nxml": xml(1),
        "e.pdf": PDF,
    }
    assert ids(pack({f"PMC12/{name}": content for name, content in members.items()})) == ["1"]


@PACKERS
def test_a_packed_folder_keeps_its_other_papers(pack):
    members = {"a.pdf": PDF, "a.nxml": xml(1), "b.pdf": PDF, "._b.pdf": b"\0", "c.txt": b"Text."}
    assert sorted(ids(pack(members))) == ["1", "file/b.pdf", "file/c.txt"]


@PACKERS
def test_members_may_be_named_from_the_current_folder(pack):
    assert ids(pack({"./a.nxml": xml(1), "../b.nxml": xml(2)})) in (["1", "2"], ["2", "1"])


def test_the_xml_of_an_abstract_does_not_stand_for_a_pdf():
    assert ids(zipped({"a.xml": xml(1), "a.pdf": PDF})) == ["1", "file/a.pdf"]


def test_meca():
    members = {"manifest.xml": b"<manifest/>", "content/1.xml": xml(1), "content/s/2.pdf": PDF}
    assert ids(zipped(members)) == ["1"]


@PACKERS
def test_a_bad_member_does_not_cost_the_others(pack, tmp_path):
    members = {"a.nxml": xml(1)[:90], "b.xml.gz": gzip.compress(xml(2))[:40], "c.nxml": xml(3)}
    (path := tmp_path / "papers").write_bytes(pack(members))
    documents = ppimine.read(path)
    assert next(documents).id == "3"
    with pytest.raises(PpimineError, match=r"'a\.nxml': .*truncated.*'b\.xml\.gz': truncated"):
        next(documents)


@pytest.mark.parametrize("size", [700, 1024, 1100, 1700])
def test_a_cut_tar_is_reported(size):
    with pytest.raises(PpimineError, match="truncated"):
        ids(tar({"a.nxml": xml(1), "b.nxml": xml(2)}, "w")[:size])


def test_nesting_is_bounded():
    twice = zipped({"inner.tar.gz": tar({"a.nxml": xml(1)})})
    assert ids(twice) == ["1"]
    with pytest.raises(PpimineError, match="limit of 2 archives"):
        ids(tar({"twice.zip": twice}))


def test_expansion_is_bounded_over_all_members(monkeypatch):
    monkeypatch.setattr("ppimine.readers.source.FREE_BYTES", 1_000_000)
    member = gzip.compress(b"a" * 600_000)
    with pytest.raises(PpimineError, match="100 times its size"):
        ids(zipped({f"{number}.txt.gz": member for number in range(5)}))


def test_an_archive_with_nothing_to_read():
    with pytest.raises(PpimineError, match="no file to read"):
        ids(tar({"figure.jpg": b"\0"}))
