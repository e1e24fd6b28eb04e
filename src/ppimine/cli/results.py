"""Where `evaluate` and `sweep` put their results: the screen, a JSON file and a picture."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ppimine.cli.report import Report
from ppimine.errors import PpimineError
from ppimine.phrases import counted
from ppimine.writers.printable import printable
from ppimine.writers.replacing import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = (".png", ".svg", ".pdf")

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE.json", help="Write all the figures.")
]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a .png, .svg or .pdf file.")]
Folds = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Folds by document: a folder for each corpus.")
]
Split = Annotated[
    str | None,
    typer.Option(
        metavar="S", help="document, pair (inflated) or cross-corpus.", show_default="document"
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="Folds at once.", show_default="one a core, up to 4"),
]


@contextmanager
def wanted_file(path: Path | None, *extensions: str) -> Iterator[TextIO | None]:
    """Opened before the work starts, so that a wrong name costs no time."""
    if path is None:
        yield None
    elif path.suffix.lower() not in extensions:
        raise PpimineError(f"{path}: unknown format; end the name in {' or '.join(extensions)}")
    else:
        with replacing(path) as file:
            yield file


def write_figures(results: Sequence[dict[str, Any]], file: TextIO) -> None:
    print(json.dumps(results, indent=2), file=file)


def draw(figure: "Figure", path: Path, file: TextIO) -> None:
    figure.savefig(file.buffer, format=path.suffix[1:].lower())


def show(names: Sequence[str], results: Sequence[dict[str, Any]], report: Report) -> None:
    from ppimine.evaluation.plots import SPLITS

    title = f"{results[0]['method']}, {SPLITS[results[0]['split']]}"
    table = Table("corpus", title=title, title_justify="left", box=None, pad_edge=False)
    for heading in ("pairs", "P", "R", "F1", "95% interval", "fold SD", "AUC", "all positive"):
        table.add_column(heading, justify="right")
    for name, result in zip(names, results, strict=True):
        first = (_percent(result[key]) for key in ("precision", "recall", "f1"))
        interval = "-".join(map(_percent, result["f1_interval"]))
        last = (_percent(result[key]) for key in ("f1_sd_of_folds", "auc", "f1_all_positive"))
        table.add_row(Text(printable(name)), f"{result['pairs']:,}", *first, interval, *last)
        if result["left_out"]:
            pairs = counted(result["left_out"], "pair")
            report.say(f"warning: {name}: left out {pairs} from text that the model trained on")
    Console().print(table)
    if results[0]["inflated"]:
        report.say("warning: these figures are inflated: most test sentences are in training too")


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"
