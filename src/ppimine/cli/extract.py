"""`ppimine extract`."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from ppimine.cli.report import INPUT_FAILED, Report, counted, reporting
from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.readers import find_files, read_files
from ppimine.readers.source import STANDARD_INPUT, Reading
from ppimine.writers import terminal, write, write_stream


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    jsonl = "jsonl"


def extract(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...",
            readable=False,
            help="Text, PDF, Word, a PubMed or reference export, a table, JATS, BioC and more; "
            "a folder of them; or - for standard input.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a .tsv or .jsonl file."),
    ] = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format",
            help="What to print without -o: a table in a terminal, else TSV, by default.",
        ),
    ] = None,
    text_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of a table that has the text.")
    ] = None,
    given_mentions: Annotated[
        bool,
        typer.Option("--given-mentions", help="Use the proteins that annotated files mark."),
    ] = False,
    min_score: Annotated[
        float, typer.Option(metavar="P", help="Leave out statements that score lower (0 to 1).")
    ] = 0.5,
    physical: Annotated[
        bool, typer.Option("--physical", help="Only binding and modifications, no regulation.")
    ] = False,
    negated: Annotated[
        bool, typer.Option("--negated", help='Also negated statements ("did not bind").')
    ] = False,
    speculative: Annotated[
        bool, typer.Option("--speculative", help='Also open questions ("we asked whether").')
    ] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A pair scorer other than the bundled one.")
    ] = None,
    species: Annotated[
        str | None,
        typer.Option(metavar="S", help="Whose proteins these are; by default the text tells."),
    ] = None,
    genes: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", readable=False, help="More genes: NCBI gene_info or HGNC."),
    ] = None,
    dictionary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Your own names, each with its ID."),
    ] = None,
    block: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Names to leave out, one a line."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Cores to use; all of them by default.")
    ] = None,
) -> None:
    """Find protein interactions in text, each with its type, score and sentence."""
    if output and form:
        raise typer.BadParameter("the extension of -o picks the format", param_hint="--format")
    if not output and not form:
        form = Format.table if sys.stdout.isatty() else Format.tsv
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # these two keep to --jobs
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with reporting() as report:
        files, others = find_files(inputs, report.fault)
        tables = [path for path in (*(genes or ()), dictionary, block) if path]
        if output and _is_among(output, files + tables):
            raise PpimineError(f"{output}: the output is also an input; choose another name")
        reading = Reading(text_column, given_mentions)
        extractor = Extractor(
            model,
            min_score=min_score,
            physical=physical,
            negated=negated,
            speculative=speculative,
            species=species,
            genes=genes or (),
            dictionary=dictionary,
            block=block,
            jobs=jobs,
        )
        if others:
            passed = counted(len(others), "file")
            report.say(f"warning: passed over {passed} of other kinds, such as {others[0]}")
        # The bar would garble rows that are printed raw, and text that is being typed.
        raw_rows = form in (Format.tsv, Format.jsonl) and os.isatty(1)
        typing = STANDARD_INPUT in files and os.isatty(0)
        with report.progress(files, wanted=not (raw_rows or typing)):
            found = extractor.extract(read_files(files, report.fault, reading, report.advance))
            documents = _unless_all_failed(report.follow(found), report)
            if output:
                write(documents, output)
            else:
                _print(documents, form, report)
    report.summarise()
    if report.faults:
        raise typer.Exit(INPUT_FAILED)


def _is_among(output: Path, files: list[Path]) -> bool:
    for file in files:
        with suppress(OSError):
            status = os.stat(sys.stdin.fileno() if file == STANDARD_INPUT else file)
            if os.path.samestat(status, output.stat()):
                return True
    return False


def _unless_all_failed(documents: Iterable[Document], report: Report) -> Iterator[Document]:
    """A mistyped input must not replace earlier results with an empty file."""
    yield from documents
    if report.faults and not report.documents:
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
