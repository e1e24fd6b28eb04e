"""Training any of the three methods on labelled pairs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ppimine.corpus import Corpus, LabelledPair, traces_of
from ppimine.errors import PpimineError
from ppimine.extras import require
from ppimine.models import MANIFEST
from ppimine.relations.pairs import Pair
from ppimine.relations.settings import DcnnSettings, DstkSettings, Settings
from ppimine.relations.validation import Rows, Trainer, TrainingSet
from ppimine.relations.vectors import PMI, SKIP_GRAM, WordVectors

DRAFT = ".ppimine-"
FEW_PAPERS = 10  # with fewer, validation keeps sentences whole but not papers


@dataclass(frozen=True)
class Method:
    """`vectors` replace the bundled ones in `dcnn` and `dstk`."""

    settings: Settings
    vectors: WordVectors | None = None
    seed: int = 0

    def trainer(self, pairs: Sequence[Pair]) -> Trainer:
        match self.settings:
            case DcnnSettings():
                from ppimine.relations.dcnn.trainer import DcnnTrainer

                return DcnnTrainer(
                    pairs, self.settings, self.vectors or WordVectors.load(SKIP_GRAM)
                )
            case DstkSettings():
                from ppimine.relations.dstk.trainer import DstkTrainer

                return DstkTrainer(pairs, self.settings, self.vectors or WordVectors.load(PMI))
        require("train", "fine-tuning onepass")
        from ppimine.training.onepass.finetuning import OnePassTrainer

        return OnePassTrainer(pairs, self.settings)

    def training_set(
        self, pairs: Sequence[LabelledPair], rows: Rows, by_pair: bool = False
    ) -> TrainingSet:
        """Validation divides the `rows` as the test does: by paper, unless `by_pair`."""
        chosen = [pairs[row] for row in rows]
        keys = [pair.paper for pair in chosen]
        if len(set(keys)) < FEW_PAPERS:
            keys = [pair.pair.text for pair in chosen]
        groups = rows if by_pair else np.unique(np.array(keys, object), return_inverse=True)[1]
        return TrainingSet(rows, np.array([p.interacts for p in chosen], bool), groups, self.seed)


def train(corpora: Sequence[Corpus], method: Method, folder: str | os.PathLike[str]) -> None:
    """Train on all the pairs and write a model `folder`, which must be new or empty."""
    target = Path(folder)
    pairs = [pair for corpus in corpora for pair in corpus.pairs]
    training = method.training_set(pairs, np.arange(len(pairs)))
    try:
        if target.exists() and not (target.is_dir() and all(map(_is_draft, target.iterdir()))):
            raise PpimineError(f"{folder}: exists already; name a new folder, or remove this one")
        target.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=DRAFT, dir=target) as draft:
            model = method.trainer([pair.pair for pair in pairs]).fit(training)
            model.save(Path(draft), traces_of(pairs))
            # Until the manifest is there, the folder is no model.
            for file in sorted(Path(draft).iterdir(), key=lambda file: file.name == MANIFEST):
                file.replace(target / file.name)
    except OSError as error:
        raise PpimineError(f"{folder}: cannot write: {error.strerror}") from error


def _is_draft(path: Path) -> bool:
    return path.name.startswith(DRAFT)
