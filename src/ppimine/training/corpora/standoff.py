"""brat standoff annotations in a .tar.gz, as the BioNLP shared tasks and JNLPBA publish them."""

import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from ppimine.readers.annotated.standoff import Standoff


def archive_texts(path: Path) -> dict[str, str]:
    with tarfile.open(path) as archive:
        return {
            member.name: file.read().decode("utf-8", "replace")
            for member in archive
            if (file := archive.extractfile(member))
        }


def read_standoff(path: Path) -> Iterator[Standoff]:
    """The archive's training part."""
    stems: dict[PurePosixPath, dict[str, str]] = defaultdict(dict)
    for name, content in archive_texts(path).items():
        file = PurePosixPath(name)
        if file.parent.name == "train":
            stems[file.with_suffix("")][file.suffix] = content
    for stem, files in sorted(stems.items()):
        if lines := "\n".join(files.get(suffix, "") for suffix in (".a1", ".a2", ".ann")).strip():
            document = Standoff(stem.name.removeprefix("PMID-"), files[".txt"])
            for line in lines.split("\n"):
                document.add(line)
            yield document
