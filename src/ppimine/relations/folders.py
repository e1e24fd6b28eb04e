"""Opening a model folder of any method. None stands for the bundled model."""

from os import PathLike
from pathlib import Path

from ppimine.errors import PpimineError
from ppimine.extras import require
from ppimine.models import read_manifest
from ppimine.relations.classifier import ClassifierScorer, PairClassifier
from ppimine.relations.onepass.classifier import OnePassClassifier
from ppimine.relations.onepass.scorer import BUNDLED, OnePassScorer
from ppimine.relations.settings import METHODS


def open_scorer(folder: str | PathLike[str] | None) -> OnePassScorer | ClassifierScorer:
    folder = BUNDLED if folder is None else Path(folder)
    if read_manifest(folder)["method"] == "onepass":
        return OnePassScorer(folder)
    return ClassifierScorer(open_classifier(folder))


def open_classifier(folder: Path) -> PairClassifier:
    match method := read_manifest(folder)["method"]:
        case "onepass":
            return OnePassClassifier.load(folder)
        case "dcnn":
            require("papers", "a dcnn model")
            from ppimine.relations.dcnn.model import DcnnModel

            return DcnnModel.load(folder)
        case "dstk":
            from ppimine.relations.dstk.model import DstkModel

            return DstkModel.load(folder)
    raise PpimineError(f"{folder}: holds a {method!r} model, not one of {', '.join(METHODS)}")
