"""The `ppimine` command."""

from typing import Annotated

import typer

from ppimine.cli.evaluate import evaluate
from ppimine.cli.extract import extract
from ppimine.cli.fetch import fetch
from ppimine.cli.network import network
from ppimine.cli.serve import serve
from ppimine.cli.sweep import sweep
from ppimine.cli.train import train

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (extract, network, serve, train, evaluate, sweep):
    app.command()(command)
app.add_typer(fetch, name="fetch")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"ppimine {version('ppimine')}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Read biomedical text and tell which proteins interact, how, and where it says so."""
