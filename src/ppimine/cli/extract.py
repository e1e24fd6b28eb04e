"""`ppimine extract`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from ppimine.cli import stages
from ppimine.cli.job import Job, from_pubmed
from ppimine.cli.output import TABLE, Output
from ppimine.cli.report import INPUT_FAILED, reporting
from ppimine.errors import PpimineError
from ppimine.phrases import counted
from ppimine.readers import find_files
from ppimine.readers.source import STANDARD_INPUT, Reading
from ppimine.writers.formats import FORMATS
from ppimine.writers.networks import ONLY_NETWORKS

_FORMATS = FORMATS | ONLY_NETWORKS


def extract(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="INPUT",
            readable=False,
            help="Text, PDF, Word, a PubMed or reference export, a table, JATS, BioC and more; "
            "a folder of them; or - for standard input.",
        ),
    ] = None,
    pubmed: Annotated[
        str | None, typer.Option(metavar="QUERY", help="Also read what a PubMed search finds.")
    ] = None,
    pmids: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Also fetch these PMIDs from PubMed."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=" ".join(_FORMATS.values())),
    ] = None,
    form: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="F",
            help="A format by name. Without -o, a terminal gets a table and a pipe TSV.",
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
    model: stages.Model = None,
    species: stages.Species = None,
    genes: stages.Genes = None,
    dictionary: stages.Dictionary = None,
    block: stages.Block = None,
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
    inputs = inputs or []
    with reporting() as report:
        if not inputs and pubmed is None and not pmids:
            raise PpimineError("nothing to read; give a file, a folder, -, --pubmed or --pmids")
        only_store = store and not (output or form)
        target = None if only_store else Output.chosen(output, form, _FORMATS, report)
        network = target if target and target.format in ONLY_NETWORKS else None
        if scheduler is not None and not (store or network):
            raise PpimineError("--scheduler needs --store DIR, where a cluster's results are kept")
        files, others = find_files(inputs, report.fault)
        if target:
            lists = [path for path in (*(genes or ()), dictionary, block, pmids) if path]
            target.check_apart_from([*files, *lists, *(store.glob("*.json*") if store else ())])
        if others:
            passed = counted(len(others), "file")
            report.warn(f"passed over {passed} of other kinds, such as {others[0]}")
        reading = Reading(text_column, given_mentions)
        job = Job(files, from_pubmed(pubmed, pmids, report), reading, options, report)
        # The bar would garble rows that are printed raw, and text that is being typed.
        raw_rows = target and not output and target.format != TABLE and os.isatty(1)
        typing = STANDARD_INPUT in inputs and os.isatty(0)
        with report.progress(wanted=not (raw_rows or typing)):
            if store and target and not network:
                job.to_both(store, scheduler, target, negated, speculative)
            elif store:
                job.to_store(store, scheduler, network)
            elif network:
                job.to_network(network, scheduler)
            elif target:
                job.to_documents(target, negated, speculative)
    report.summarise(store)
    if report.faults:
        raise typer.Exit(INPUT_FAILED)
