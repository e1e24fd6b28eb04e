"""`ppimine fetch`."""

from pathlib import Path
from typing import Annotated

import typer

from ppimine.cli.report import INPUT_FAILED, reporting

fetch = typer.Typer(no_args_is_help=True, help="Download public data.")


@fetch.command()
def corpora(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where to put them.")
    ] = Path("corpora"),
    mirror: Annotated[
        str, typer.Option(metavar="URL", help="A server that has the same paths.")
    ] = "https://raw.githubusercontent.com",
) -> None:
    """AIMed, BioInfer, HPRD50, IEPA and LLL, with their standard folds (5 MB)."""
    from ppimine.fetching import CORPORA, download

    with reporting(INPUT_FAILED) as report:
        for source in CORPORA:
            download(source, output, mirror)
            report.say(f"{output / source.name}: checked")


@fetch.command()
def genes(
    species: Annotated[str, typer.Argument(metavar="SPECIES", help="Such as yeast, fly or 3702.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.gz", help="By default NCBI's name."),
    ] = None,
    mirror: Annotated[
        str, typer.Option(metavar="URL", help="A server that has the same paths.")
    ] = "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO",
) -> None:
    """An organism's genes and their names from NCBI, for `extract --genes`."""
    from ppimine.fetching import download_genes
    from ppimine.linking.species import species_called

    with reporting():
        chosen = species_called(species)
    with reporting(INPUT_FAILED) as report:
        path = download_genes(chosen, output, mirror)
        report.say(f"{path}: checked; use it with extract --genes {path}")
