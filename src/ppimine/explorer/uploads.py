"""Dropped files as documents, by the ordinary readers."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ppimine.document import Document
from ppimine.explorer.limits import UPLOAD_CHARACTERS
from ppimine.extractor import DOCUMENT_OVERHEAD
from ppimine.readers import read_files


class Uploads:
    """Each file lies in a folder of its own, which no ID or message shows."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: list[Path] = []
        self.faults: list[str] = []
        self.size = self.read = 0  # in bytes

    def add(self, name: str, content: bytes) -> None:
        path = self._folder / str(len(self._paths)) / (Path(name).name or "file")
        try:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        except (OSError, ValueError) as error:
            self.faults.append(f"{name}: {getattr(error, 'strerror', error)}")
        else:
            self._paths.append(path)
            self.size += len(content)

    def documents(self) -> Iterator[Document]:
        characters = 0
        for path in self._paths:
            for document in self._documents_of(path):
                if (characters := characters + len(document.text) + DOCUMENT_OVERHEAD) > (
                    UPLOAD_CHARACTERS
                ):
                    self.faults.append(
                        f"Stopped in {path.name}, at the limit of {UPLOAD_CHARACTERS:,} "
                        "characters; for more, use ppimine extract"
                    )
                    return
                yield document

    def _documents_of(self, path: Path) -> Iterator[Document]:
        folder = f"{path.parent}{os.sep}"

        def report(fault: str) -> None:
            self.faults.append(fault.replace(folder, ""))

        def advance(size: int) -> None:
            self.read += size

        for document in read_files([path], report, advance=advance):
            yield replace(document, id=document.id.replace(folder, ""))
