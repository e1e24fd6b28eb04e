"""A trained SVM, collapsed to one weight for each feature and one matrix for the trees."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from ppimine.models import read_manifest, undamaged, write_manifest
from ppimine.relations.dstk.distributed import Array, SmoothedTrees
from ppimine.relations.dstk.features import features
from ppimine.relations.dstk.lexicalised import lexicalise
from ppimine.relations.pairs import Pair
from ppimine.relations.parsed import ParsedPair, parse_pairs
from ppimine.relations.settings import DstkSettings
from ppimine.relations.vectors import WordVectors

FEATURES, MATRIX, VECTORS = "features.json", "matrix.npy", "vectors.npz"
AT_ONCE = 2_000  # pairs


def smoothed_trees(
    pairs: Iterable[ParsedPair], settings: DstkSettings, vectors: WordVectors
) -> SmoothedTrees:
    trees = [lexicalise(pair, settings.tree) for pair in pairs]
    return SmoothedTrees.of(trees, settings.dimension, settings.decay, vectors).normalised()


@dataclass
class DstkModel:
    """The weights are scaled so that their sum for a pair is the logit of its probability."""

    settings: DstkSettings
    vectors: WordVectors
    weights: dict[str, float]
    matrix: Array
    bias: float
    threshold: float

    def probabilities(self, pairs: Sequence[Pair]) -> Array:
        parsed = parse_pairs(pairs)
        parts = [self._logits(parsed[i : i + AT_ONCE]) for i in range(0, len(parsed), AT_ONCE)]
        return np.exp(-np.logaddexp(0, -np.concatenate(parts))).astype(np.float32)

    def _logits(self, pairs: Sequence[ParsedPair]) -> Array:
        logits = np.full(len(pairs), self.bias, np.float32)
        if self.settings.kernel != "dstk":
            for row, found in enumerate(map(features, pairs)):
                logits[row] += sum(self.weights.get(name, 0) for name in found) / len(found) ** 0.5
        if self.settings.kernel != "feature":
            logits += smoothed_trees(pairs, self.settings, self.vectors).products(self.matrix)
        return logits

    def save(self, folder: Path, documents: Iterable[str]) -> None:
        details = {
            "threshold": self.threshold,
            "bias": self.bias,
            "settings": asdict(self.settings),
        }
        write_manifest(folder, "dstk", documents, **details)
        (folder / FEATURES).write_text(json.dumps(self.weights))
        np.save(folder / MATRIX, self.matrix)
        self.vectors.save(folder / VECTORS)

    @classmethod
    def load(cls, folder: Path) -> "DstkModel":
        manifest = read_manifest(folder)
        with undamaged(folder):
            return cls(
                DstkSettings(**manifest["settings"]),
                WordVectors.load(folder / VECTORS),
                json.loads((folder / FEATURES).read_bytes()),
                np.load(folder / MATRIX),
                float(manifest["bias"]),
                float(manifest["threshold"]),
            )
