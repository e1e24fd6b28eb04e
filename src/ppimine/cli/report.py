"""What a run tells its user on standard error: progress, faults, warnings and a summary."""

import os
import signal
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

import typer
from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    SpinnerColumn,
    TaskProgressColumn,
    TimeRemainingColumn,
)

from ppimine.document import MAX_CHARACTERS, Document
from ppimine.errors import PpimineError
from ppimine.writers.printable import printable

INPUT_FAILED, WRONG_CALL = 1, 2
PROGRESS_AFTER_SECONDS = 1


class Report:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.faults = self.documents = self.interactions = 0
        self._started = time.monotonic()
        self._bar = Progress(
            SpinnerColumn(finished_text="…"),
            "{task.description}",
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task(counted(0, "document"))

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def say(self, line: str) -> None:
        self.console.out(printable(line), highlight=False)

    def fault(self, line: str) -> None:
        self.faults += 1
        self.say(f"error: {line}")

    def advance(self, size: int) -> None:
        self._bar.advance(self._task, size)

    @contextmanager
    def progress(self, files: Sequence[Path], wanted: bool) -> Iterator[None]:
        """The bar counts the bytes of the files; the size of a pipe is not known."""
        self._bar.tasks[0].total = sum(map(os.path.getsize, filter(os.path.isfile, files))) or None
        timer = Timer(PROGRESS_AFTER_SECONDS, self._bar.start)
        if not (wanted and self.console.is_terminal):
            timer.cancel()
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            self._bar.live.stop()

    def follow(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            for note in document.skipped:
                if len(document.text) > MAX_CHARACTERS:
                    self.fault(f"document {document.id}: {note}")
                else:
                    self.say(f"warning: document {document.id}: {note}")
            self.documents += 1
            self.interactions += len(document.interactions)
            self._bar.update(self._task, description=counted(self.documents, "document"))
            yield document

    def summarise(self) -> None:
        found = counted(self.interactions, "interaction")
        self.say(f"{found} in {counted(self.documents, 'document')} ({self.seconds:.1f} s)")


@contextmanager
def reporting(status: int = WRONG_CALL) -> Iterator[Report]:
    """Around a command: a fault that the user can mend ends it with one line and `status`."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # remove the drafts
    report = Report(Console(stderr=True))
    try:
        yield report
    except PpimineError as error:
        report.fault(str(error))
        raise typer.Exit(INPUT_FAILED if report.documents else status) from None


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
