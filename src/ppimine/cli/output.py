"""Where `extract` puts its findings without a store: in a file, or on standard output."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import typer
from rich.console import Console

from ppimine.cli.report import INPUT_FAILED, Report
from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.source import STANDARD_INPUT
from ppimine.writers import terminal, write, write_stream


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    jsonl = "jsonl"


def put_out(
    found: Iterable[Document], output: Path | None, form: Format | None, report: Report
) -> None:
    documents = _unless_all_failed(report.follow(found), report)
    if output:
        write(documents, output)
    else:
        _print(documents, form, report)


def is_among(output: Path, files: list[Path]) -> bool:
    for file in files:
        with suppress(OSError):
            status = os.stat(sys.stdin.fileno() if file == STANDARD_INPUT else file)
            if os.path.samestat(status, output.stat()):
                return True
    return False


def _unless_all_failed(documents: Iterable[Document], report: Report) -> Iterator[Document]:
    """A mistyped input must not replace earlier results with an empty file."""
    yield from documents
    if report.faults and not report.tally.documents:
        raise typer.Exit(INPUT_FAILED)


def _print(documents: Iterable[Document], form: Format | None, report: Report) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    shared_screen = sys.stdout.isatty() and report.console.is_terminal
    try:
        if form == Format.table:
            terminal.show(documents, report.console if shared_screen else Console())
        else:
            write_stream(documents, sys.stdout.buffer, str(form))
        sys.stdout.flush()
    except BrokenPipeError:
        raise  # Typer ends quietly, as `head` expects
    except OSError as error:
        raise PpimineError(f"standard output: cannot write: {error.strerror}") from error
