"""Documents as files. A format's module is loaded when it is first used."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.writers.formats import FOLDER, format_named, format_of
from ppimine.writers.omitted import Omitted
from ppimine.writers.replacing import new_folder, replacing_bytes
from ppimine.writers.statements import statement_table
from ppimine.writers.tables import TABLE_FORMATS, write_table

if TYPE_CHECKING:
    import pandas
    import pyarrow


def write(
    documents: Iterable[Document], path: str | os.PathLike[str], format: str | None = None
) -> list[Omitted]:
    """Write in `format`, or else in the one that the extension names, and return what it could
    not hold. Only a finished file replaces an older one.
    """
    path = Path(path)
    format = format_of(path, format)
    if format == FOLDER:
        from ppimine.writers import brat

        with new_folder(path) as folder:
            brat.write(documents, folder)
        return []
    with replacing_bytes(path) as file:
        return write_stream(documents, file, format)


def write_stream(documents: Iterable[Document], file: BinaryIO, format: str) -> list[Omitted]:
    """`file` need not be seekable, and stays open."""
    format = format_named(format)
    if format == FOLDER:
        raise PpimineError(f"{format} output is a folder; name one to write it to")
    if format in TABLE_FORMATS:
        return write_table(statement_table(documents), file, format)
    return import_module(f"{__name__}.{format.replace('-', '_')}").write(documents, file) or []


def to_arrow(documents: Iterable[Document]) -> "pyarrow.Table":
    """One row for each statement."""
    from ppimine.writers.tables.arrow import as_arrow

    return as_arrow(statement_table(documents))


def to_pandas(documents: Iterable[Document]) -> "pandas.DataFrame":
    """One row for each statement."""
    from ppimine.writers.tables.arrow import as_pandas

    return as_pandas(statement_table(documents))
