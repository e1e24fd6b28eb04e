"""`ppimine train`."""

from pathlib import Path
from typing import Annotated

import typer

from ppimine.cli import methods
from ppimine.cli.report import reporting
from ppimine.extras import require
from ppimine.phrases import counted
from ppimine.readers.corpora import read_corpora


def train(
    context: typer.Context,
    inputs: methods.Corpora,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The new model's folder.")
    ],
    method: Annotated[str, typer.Option(metavar="M", help="onepass, dcnn or dstk.")] = "onepass",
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
    """Train a pair scorer on labelled corpora, for `extract --model DIR`."""
    with reporting() as report:
        require("train" if method == "onepass" else "papers", f"training {method}")
        from ppimine.training.methods import train

        corpora = read_corpora(*inputs)
        described = methods.described_method(method, context.params, corpora)
        pairs = counted(sum(len(corpus.pairs) for corpus in corpora), "pair")
        with report.console.status(f"training {method} on {pairs}"):
            train(corpora, described, output)
        report.say(f"{output}: trained {method} on {pairs} ({report.seconds:.0f} s)")
        if method != "onepass":
            report.say(f"{method} has no types: extract reports each of its pairs as binding")
