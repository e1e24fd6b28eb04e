"""The options that choose the scorer and steer the linker, for `extract` and `serve`."""

from pathlib import Path
from typing import Annotated

import typer

Model = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A pair scorer other than the bundled one.")
]
Species = Annotated[
    str | None,
    typer.Option(metavar="S", help="Whose proteins these are; by default the text tells."),
]
Genes = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", readable=False, help="More genes: NCBI gene_info or HGNC."),
]
Dictionary = Annotated[
    Path | None,
    typer.Option(metavar="FILE", readable=False, help="Your own names, each with its ID."),
]
Block = Annotated[
    Path | None,
    typer.Option(metavar="FILE", readable=False, help="Names to leave out, one a line."),
]
