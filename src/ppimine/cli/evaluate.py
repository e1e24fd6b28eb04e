"""`ppimine evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from ppimine.cli import methods, results
from ppimine.cli.report import reporting
from ppimine.cli.results import PICTURES, wanted_file
from ppimine.errors import PpimineError
from ppimine.extras import require
from ppimine.readers.corpora import read_corpora


def evaluate(
    context: typer.Context,
    inputs: methods.Corpora,
    method: Annotated[
        str | None, typer.Option(metavar="M", help="Cross-validate onepass, dcnn or dstk.")
    ] = None,
    model: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Score a trained model.", show_default="the bundled one"),
    ] = None,
    split: results.Split = None,
    folds: results.Folds = None,
    output: results.Output = None,
    plot: results.Plot = None,
    errors: Annotated[
        Path | None, typer.Option(metavar="FILE.tsv", help="Write the misclassified pairs.")
    ] = None,
    jobs: results.Jobs = None,
    seed: methods.Seed = 0,
    epochs: methods.Epochs = None,
    vectors: methods.Vectors = None,
    window: methods.Window = None,
    h1: methods.H1 = None,
    h2: methods.H2 = None,
    features: methods.Features = None,
    stop_on: methods.StopOn = None,
    kernel: methods.Kernel = None,
    dimension: methods.Dimension = None,
    decay: methods.Decay = None,
    tree: methods.Extent = None,
) -> None:
    """Measure a method by cross-validation, or a trained model as it is, on labelled corpora."""
    with reporting() as report:
        if method and model:
            raise PpimineError("give --method to cross-validate or --model to score, not both")
        if not method and (split or folds or methods.given_settings(context.params)):
            raise PpimineError("folds and settings are for cross-validation; add --method")
        require("train" if method == "onepass" else "papers", "evaluate")
        from ppimine.evaluation.benchmark import Benchmark, score_model
        from ppimine.evaluation.mistakes import write_mistakes
        from ppimine.evaluation.plots import curves

        with (
            Benchmark(split or "document", folds, jobs, report.say) as benchmark,
            wanted_file(output, ".json") as figures_file,
            wanted_file(plot, *PICTURES) as picture,
            wanted_file(errors, ".tsv") as mistakes,
        ):
            corpora = read_corpora(*inputs)
            if method:
                described = methods.described_method(method, context.params, corpora)
                outcomes = benchmark.run(corpora, described)
            else:
                outcomes = score_model(corpora, model)
            figures = [outcome.figures() | {"vectors": vectors} for outcome in outcomes]
            if figures_file:
                results.write_figures(figures, figures_file)
            if plot and picture:
                results.draw(curves(outcomes), plot, picture)
            if mistakes:
                write_mistakes(outcomes, mistakes)
        results.show([outcome.corpus for outcome in outcomes], figures, report)
