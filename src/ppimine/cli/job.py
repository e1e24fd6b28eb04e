"""One run of `extract`: its inputs, and the ways that their findings can go."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer
from rich.console import Console

from ppimine.cli.output import Output
from ppimine.cli.report import INPUT_FAILED, Report
from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.phrases import counted
from ppimine.readers import read_files
from ppimine.readers.source import STANDARD_INPUT, Reading


@dataclass(frozen=True)
class Job:
    """`options` are those that `Extractor` and a store share."""

    files: list[Path]
    fetched: Iterable[Document]
    reading: Reading
    options: dict[str, Any]
    report: Report

    def to_documents(self, output: Output, negated: bool, speculative: bool) -> None:
        extractor = Extractor(**self.options, negated=negated, speculative=speculative)
        self.report.expect(self.files)
        read = read_files(self.files, self.report.fault, self.reading, self.report.advance)

        def found() -> Iterator[Document]:
            yield from self.report.follow(extractor.extract(chain(read, self.fetched)))
            self._stop_if_all_failed()

        output.put_documents(found())

    def to_store(self, path: Path, scheduler: str | None, network: Output | None = None) -> None:
        from ppimine.store.store import Store

        if scheduler:
            logging.disable()  # Dask logs tracebacks for faults that get a line of their own
        options = {
            **self.options,
            "text_column": self.reading.text_column,
            "given_mentions": self.reading.given_mentions,
        }
        store = Store(path)
        store.add(*self.files, self.fetched, **options, scheduler=scheduler, listener=self.report)
        if network:
            self._stop_if_all_failed()
            network.put_network(store.network())

    def to_both(self, path: Path, scheduler: str | None, output: Output, *moods: bool) -> None:
        """A store passes over what it has, so the output takes a search of its own."""
        if any(x == STANDARD_INPUT or (x.exists() and not x.is_file()) for x in self.files):
            raise PpimineError("a pipe cannot fill both a store and this output; save it as a file")
        job = replace(self, fetched=list(self.fetched))
        job.to_store(path, scheduler)
        self._stop_if_all_failed()
        replace(job, report=Report(Console(quiet=True))).to_documents(output, *moods)

    def to_network(self, output: Output, scheduler: str | None) -> None:
        with TemporaryDirectory(prefix="ppimine-") as folder:
            self.to_store(Path(folder), scheduler, output)

    def _stop_if_all_failed(self) -> None:
        """A mistyped input must not replace earlier results with an empty file."""
        if self.report.faults and not (self.report.tally.documents or self.report.tally.known):
            raise typer.Exit(INPUT_FAILED)


def from_pubmed(query: str | None, pmids: Path | None, report: Report) -> Iterable[Document]:
    """A bad list of PMIDs is refused now. A fault of the service costs only the rest."""
    if query is None and not pmids:
        return ()
    from ppimine.readers.pubmed import service
    from ppimine.readers.pubmed.pmids import read_pmids

    def tell(total: int) -> None:
        report.say(f"PubMed has {counted(total, 'record')} for the query")

    def guarded(documents: Iterator[Document]) -> Iterator[Document]:
        try:
            yield from documents
        except PpimineError as error:
            report.fault(str(error))

    listed = service.fetch(read_pmids(pmids)) if pmids else iter(())
    found = iter(()) if query is None else service.search(query, counted=tell, warn=report.warn)
    return chain(guarded(listed), guarded(found))
