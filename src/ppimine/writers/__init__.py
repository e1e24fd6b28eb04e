"""Documents as files. Each format has a module with a `write` function."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.writers import jsonl, tsv
from ppimine.writers.replacing import replacing

Writer = Callable[[Iterable[Document], TextIO], None]

WRITERS: dict[str, Writer] = {"tsv": tsv.write, "jsonl": jsonl.write}


def write(documents: Iterable[Document], path: str | os.PathLike[str]) -> None:
    """Write in the format that the extension names. Only a finished file replaces an older one."""
    path = Path(path)
    if not (writer := WRITERS.get(path.suffix.lower().removeprefix("."))):
        choices = " or ".join(f".{name}" for name in WRITERS)
        raise PpimineError(f"{path}: unknown output format; end the name in {choices}")
    with replacing(path) as file:
        writer(documents, file)
