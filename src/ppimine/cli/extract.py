"""`ppimine extract`."""

import logging
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ppimine.cli.output import Format, is_among, put_out
from ppimine.cli.report import INPUT_FAILED, reporting
from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.readers import find_files, read_files
from ppimine.readers.source import STANDARD_INPUT, Reading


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
    store: Annotated[
        Path | None,
        typer.Option(metavar="DIR", readable=False, help="Add to a store, or make one. Resumable."),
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
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="With --store: run on a Dask cluster.")
    ] = None,
) -> None:
    """Find protein interactions in text, each with its type, score and sentence."""
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # these two keep to --jobs
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    options: dict[str, Any] = {
        **{"model": model, "min_score": min_score, "physical": physical, "species": species},
        **{"genes": genes or (), "dictionary": dictionary, "block": block, "jobs": jobs},
    }
    with reporting() as report:
        _check_targets(output, form, store, scheduler)
        if not (output or form or store):
            form = Format.table if sys.stdout.isatty() else Format.tsv
        # The bar would garble rows that are printed raw, and text that is being typed.
        raw_rows = form in (Format.tsv, Format.jsonl) and os.isatty(1)
        typing = STANDARD_INPUT in inputs and os.isatty(0)
        with report.progress(wanted=not (raw_rows or typing)):
            if store:
                from ppimine.store.adding import add

                logging.disable()  # Dask logs tracebacks for faults that get a line of their own
                options |= {"text_column": text_column, "given_mentions": given_mentions}
                add(store, *inputs, **options, scheduler=scheduler, listener=report)
            else:
                files, others = find_files(inputs, report.fault)
                tables = [path for path in (*(genes or ()), dictionary, block) if path]
                if output and is_among(output, files + tables):
                    raise PpimineError(
                        f"{output}: the output is also an input; choose another name"
                    )
                extractor = Extractor(**options, negated=negated, speculative=speculative)
                report.expect(files, others)
                reading = Reading(text_column, given_mentions)
                documents = read_files(files, report.fault, reading, report.advance)
                put_out(extractor.extract(documents), output, form, report)
    report.summarise(store)
    if report.faults:
        raise typer.Exit(INPUT_FAILED)


def _check_targets(
    output: Path | None, form: Format | None, store: Path | None, scheduler: str | None
) -> None:
    if output and form:
        raise typer.BadParameter("the extension of -o picks the format", param_hint="--format")
    if store and (output or form):
        raise PpimineError(
            f"--store takes no {'-o' if output else '--format'}, since a run passes over what is "
            f"stored already; afterwards, run ppimine network {store} -o FILE"
        )
    if scheduler is not None and not store:
        raise PpimineError("--scheduler needs --store DIR, where a cluster's results are kept")
