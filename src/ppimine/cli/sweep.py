"""`ppimine sweep`."""

from dataclasses import replace
from itertools import product
from typing import Annotated

import typer

from ppimine.cli import methods, results
from ppimine.cli.report import reporting
from ppimine.cli.results import PICTURES, wanted_file
from ppimine.errors import PpimineError
from ppimine.extras import require
from ppimine.readers.corpora import read_corpora
from ppimine.relations.settings import DcnnSettings

Sizes = Annotated[str, typer.Option(metavar="N,N...", help="The values to try.")]


def sweep(
    inputs: methods.Corpora,
    window: Sizes = "3,5,7",
    h1: Sizes = "100,300",
    h2: Sizes = "100,300",
    features: Annotated[
        list[str] | None,
        typer.Option(metavar="GROUPS", help="As in evaluate. Repeat it for a panel each."),
    ] = None,
    split: results.Split = None,
    folds: results.Folds = None,
    output: results.Output = None,
    plot: results.Plot = None,
    jobs: results.Jobs = None,
    seed: methods.Seed = 0,
    epochs: methods.Epochs = None,
    vectors: methods.Vectors = None,
    stop_on: methods.StopOn = None,
) -> None:
    """Cross-validate dcnn for every window, h1 and h2, as in Choi's Figures 4 to 8."""
    with reporting() as report:
        require("papers", "sweep")
        from ppimine.evaluation.benchmark import Benchmark
        from ppimine.evaluation.plots import sweep_lines

        corpora = read_corpora(*inputs)
        shared = {"seed": seed, "epochs": epochs, "vectors": vectors, "stop_on": stop_on}
        base = methods.described_method("dcnn", shared, corpora)
        assert isinstance(base.settings, DcnnSettings)
        groups = list(map(methods.feature_groups, features or ())) or [base.settings.features]
        windows, firsts, seconds = map(_numbers, (window, h1, h2))
        grid = [
            replace(base.settings, features=chosen, window=w, h1=first, h2=second)
            for chosen, w, first, second in product(groups, windows, firsts, seconds)
        ]
        with (
            Benchmark(split or "document", folds, jobs) as benchmark,
            wanted_file(output, ".json") as figures_file,
            wanted_file(plot, *PICTURES) as picture,
        ):
            names, figures = [], []
            for number, settings in enumerate(grid, start=1):
                sizes = f"{settings.window}/{settings.h1}/{settings.h2}"
                sizes += f" {','.join(settings.features) or 'none'}" if len(groups) > 1 else ""
                report.say(f"{number} of {len(grid)}: window/h1/h2 {sizes}")
                for outcome in benchmark.run(corpora, replace(base, settings=settings)):
                    names.append(f"{outcome.corpus} {sizes}")
                    figures.append(outcome.figures() | {"vectors": vectors})
            if figures_file:
                results.write_figures(figures, figures_file)
            if plot and picture:
                results.draw(sweep_lines(figures), plot, picture)
        results.show(names, figures, report)


def _numbers(text: str) -> list[int]:
    try:
        return sorted(set(map(int, text.split(","))))
    except ValueError:
        raise PpimineError(f"{text!r}: expected whole numbers with commas between") from None
