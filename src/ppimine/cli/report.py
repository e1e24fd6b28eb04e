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
from ppimine.phrases import counted
from ppimine.store.listening import Listener
from ppimine.store.tally import Tally
from ppimine.writers.omitted import Omitted
from ppimine.writers.printable import printable

INPUT_FAILED, WRONG_CALL = 1, 2
PROGRESS_AFTER_SECONDS = 1


class Report(Listener):
    def __init__(self, console: Console) -> None:
        super().__init__()
        self.console = console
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
        self._task = self._bar.add_task(counted(0, "document"), total=None)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def say(self, line: str) -> None:
        self.console.out(printable(line), highlight=False)

    def expect(self, files: Sequence[Path]) -> None:
        """The bar counts the bytes of the files; the size of a pipe is not known."""
        self._bar.tasks[0].total = sum(map(os.path.getsize, filter(os.path.isfile, files))) or None

    def omit(self, omitted: Iterable[Omitted]) -> None:
        for lost in omitted:
            self.say(f"left out {counted(lost.number, lost.what)}: {lost.why}")

    def advance(self, size: int) -> None:
        self._bar.advance(self._task, size)

    def include(self, tally: Tally) -> None:
        super().include(tally)
        self._show_count()

    @contextmanager
    def progress(self, wanted: bool) -> Iterator[None]:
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
                    self.warn(f"document {document.id}: {note}")
            self.tally.count(document, len(document.interactions))
            self._show_count()
            yield document

    def summarise(self, store: Path | None = None) -> None:
        tally = self.tally
        found = counted(tally.interactions, "interaction")
        found += f" in {counted(tally.documents, 'document')}"
        parts = [f"{store}: added {found}" if store else found]
        if tally.without_abstract:
            parts[0] += f", {tally.without_abstract:,} without an abstract"
        if tally.without_text:
            parts[0] += f", {tally.without_text:,} without any text"
        if tally.deletions:
            parts.append(counted(tally.deletions, "deletion notice"))
        if tally.known:
            parts.append(f"{counted(tally.known, 'record')} there already")
        if tally.replaced_files:
            parts.append(f"replaced the earlier content of {counted(tally.replaced_files, 'file')}")
        self.say(f"{'; '.join(parts)} ({self.seconds:.1f} s)")

    def _show_count(self) -> None:
        self._bar.update(self._task, description=counted(self.tally.documents, "document"))


@contextmanager
def reporting(status: int = WRONG_CALL) -> Iterator[Report]:
    """Around a command: a fault that the user can mend ends it with one line and `status`."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # remove the drafts
    report = Report(Console(stderr=True))
    try:
        yield report
    except PpimineError as error:
        report.fault(str(error))
        raise typer.Exit(INPUT_FAILED if report.tally.documents else status) from None
