"""The options that `train`, `evaluate` and `sweep` share, and the method that they describe."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ppimine.corpus import Corpus
from ppimine.errors import PpimineError
from ppimine.relations.settings import (
    METHODS,
    DcnnSettings,
    DstkSettings,
    OnePassSettings,
    check_choice,
)

if TYPE_CHECKING:
    from ppimine.training.methods import Method

SETTINGS = {field.name for kind in METHODS.values() for field in fields(kind)}
OWN_VECTORS = "corpus"


def setting(metavar: str, text: str, default: object, panel: str) -> Any:
    """Its value is None unless given, so that one meant for another method can be refused."""
    return typer.Option(
        metavar=metavar, help=text, show_default=str(default), rich_help_panel=panel
    )


_FEATURES = "Groups with commas between: lexical, dependency, parse, semantic, entity; or none."
_EPOCHS = f"{OnePassSettings.epochs} for onepass, {DcnnSettings.epochs} for dcnn"
_VECTORS = f"For dcnn and dstk: a SENNA, GloVe or word2vec file; for dstk also {OWN_VECTORS}."
_STOP = "Stop early on the loss of the validation part, or of training."
_TREE = "What the tree is pruned to: dependency, path, phrase or sentence."

Corpora = Annotated[
    list[Path],
    typer.Argument(
        metavar="CORPUS...",
        readable=False,
        help="Corpus XML, BioC, PubTator or brat: a file, or a folder of them.",
    ),
]
Seed = Annotated[
    int, typer.Option(metavar="N", min=0, max=2**32 - 1, help="For all that is random.")
]
Epochs = Annotated[int | None, setting("N", "The most passes over the pairs.", _EPOCHS, "Options")]
Vectors = Annotated[str | None, setting("FILE", _VECTORS, "the bundled ones", "Options")]
Window = Annotated[int | None, setting("N", "Words in a convolution.", DcnnSettings.window, "dcnn")]
H1 = Annotated[int | None, setting("N", "Units of the convolution.", DcnnSettings.h1, "dcnn")]
H2 = Annotated[int | None, setting("N", "Units of the feature embedding.", DcnnSettings.h2, "dcnn")]
Features = Annotated[str | None, setting("GROUPS", _FEATURES, "all but entity", "dcnn")]
StopOn = Annotated[str | None, setting("LOSS", _STOP, DcnnSettings.stop_on, "dcnn")]
Kernel = Annotated[
    str | None, setting("K", "composite, feature or dstk.", DstkSettings.kernel, "dstk")
]
Dimension = Annotated[
    int | None, setting("N", "Of a distributed tree.", DstkSettings.dimension, "dstk")
]
Decay = Annotated[
    float | None, setting("LAMBDA", "Of larger fragments.", DstkSettings.decay, "dstk")
]
Extent = Annotated[str | None, setting("EXTENT", _TREE, DstkSettings.tree, "dstk")]


def given_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in options.items() if k in SETTINGS | {"vectors"} and v is not None}


def described_method(name: str, options: Mapping[str, Any], corpora: Sequence[Corpus]) -> "Method":
    from ppimine.relations.dstk.pmi import corpus_vectors
    from ppimine.relations.vector_files import read_vectors
    from ppimine.training.methods import Method

    check_choice("method", name, tuple(METHODS))
    given = given_settings(options)
    source = None if name == "onepass" else given.pop("vectors", None)
    if foreign := given.keys() - {field.name for field in fields(METHODS[name])}:
        raise PpimineError(f"--{min(foreign).replace('_', '-')} is no setting of {name}")
    if "features" in given:
        given["features"] = feature_groups(given["features"])
    settings, vectors = METHODS[name](**given), None
    if source == OWN_VECTORS and name == "dstk":
        vectors = corpus_vectors(pair.pair for corpus in corpora for pair in corpus.pairs)
    elif source is not None:
        vectors = read_vectors(Path(source))
    return Method(settings, vectors, options["seed"])


def feature_groups(text: str) -> tuple[str, ...]:
    return () if text == "none" else tuple(dict.fromkeys(map(str.strip, text.split(","))))
