"""Where a command's results go: into a file, or to standard output."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from ppimine.cli.report import Report
from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.source import STANDARD_INPUT
from ppimine.writers import terminal, write, write_stream
from ppimine.writers.formats import BINARY, FOLDER, format_named, format_of
from ppimine.writers.networks import REPORT, stream_network, write_network

if TYPE_CHECKING:
    import pyarrow as pa

    from ppimine.network.network import Network

TABLE = "table"  # for people to read


@dataclass(frozen=True)
class Output:
    """Without a `path`, it is standard output."""

    path: Path | None
    format: str
    report: Report

    @classmethod
    def chosen(
        cls, path: Path | None, name: str | None, formats: Mapping[str, str], report: Report
    ) -> "Output":
        """Refuses now what would fail only after the work."""
        if path:
            if not os.path.isdir(path.parent):
                raise PpimineError(f"{path}: cannot write: there is no folder {path.parent}")
            return cls(path, format_of(path, name, formats), report)
        default = TABLE if sys.stdout.isatty() else "tsv"
        format = format_named(name or default, {TABLE: "", **formats})
        if format in (FOLDER, REPORT) or (format in BINARY and sys.stdout.isatty()):
            raise PpimineError(f"{format} output needs a name: give one with -o")
        return cls(None, format, report)

    def check_apart_from(self, inputs: Sequence[Path]) -> None:
        for file in inputs if self.path else ():
            with suppress(OSError):
                status = os.stat(sys.stdin.fileno() if file == STANDARD_INPUT else file)
                if os.path.samestat(status, os.stat(str(self.path))):
                    raise PpimineError(
                        f"{self.path}: the output is also an input; choose another name"
                    )

    def put_documents(self, documents: Iterable[Document]) -> None:
        if self.path:
            self.report.omit(write(documents, self.path, self.format))
            return
        with self._printing() as console:
            if self.format == TABLE:
                terminal.show(documents, console)
            else:
                self.report.omit(write_stream(documents, sys.stdout.buffer, self.format))

    def put_network(self, network: "Network") -> None:
        if self.path:
            self.report.omit(network.write(self.path, self.format))
        else:
            self.put_rows(network.edges)

    def put_rows(self, rows: "pa.Table") -> None:
        """A network's edges, or their evidence."""
        from ppimine.writers.networks.terminal import show

        if self.path:
            self.report.omit(write_network(rows, self.path, self.format))
            return
        with self._printing() as console:
            if self.format == TABLE:
                show(rows, console)
            else:
                self.report.omit(stream_network(rows, sys.stdout.buffer, self.format))

    @contextmanager
    def _printing(self) -> Iterator[Console]:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        shared_screen = sys.stdout.isatty() and self.report.console.is_terminal
        try:
            yield self.report.console if shared_screen else Console()
            sys.stdout.flush()
        except BrokenPipeError:
            raise  # Typer ends quietly, as `head` expects
        except OSError as error:
            raise PpimineError(f"standard output: cannot write: {error.strerror}") from error
