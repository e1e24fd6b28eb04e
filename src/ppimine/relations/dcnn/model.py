"""A trained DCNN, and its folder."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ppimine.models import read_manifest, undamaged, write_manifest
from ppimine.relations.dcnn.features import instance
from ppimine.relations.dcnn.inputs import Encoded, Vocabulary, batch
from ppimine.relations.dcnn.network import Dcnn
from ppimine.relations.pairs import Pair
from ppimine.relations.parsed import parse_pairs
from ppimine.relations.settings import DcnnSettings

VOCABULARY, WEIGHTS = "vocabulary.json", "weights.npz"
AT_ONCE = 256  # pairs


@dataclass
class DcnnModel:
    settings: DcnnSettings
    vocabulary: Vocabulary
    network: Dcnn
    threshold: float = 0.5

    def probabilities(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        instances = (instance(pair, self.settings.features) for pair in parse_pairs(pairs))
        return self.logits(list(map(self.vocabulary.encode, instances))).sigmoid().numpy()

    @torch.no_grad()
    def logits(self, encoded: Sequence[Encoded]) -> Tensor:
        self.network.eval()
        starts = range(0, len(encoded), AT_ONCE)
        return torch.cat([self.network(batch(encoded[i : i + AT_ONCE])) for i in starts])

    def save(self, folder: Path, documents: Iterable[str]) -> None:
        settings = asdict(self.settings)
        write_manifest(folder, "dcnn", documents, threshold=self.threshold, settings=settings)
        (folder / VOCABULARY).write_text(json.dumps(asdict(self.vocabulary)))
        np.savez(folder / WEIGHTS, **{k: v.numpy() for k, v in self.network.state_dict().items()})

    @classmethod
    def load(cls, folder: Path) -> "DcnnModel":
        manifest = read_manifest(folder)
        with undamaged(folder), np.load(folder / WEIGHTS) as saved:
            settings = DcnnSettings(**manifest["settings"])
            vocabulary = Vocabulary(**json.loads((folder / VOCABULARY).read_bytes()))
            weights = {name: torch.from_numpy(saved[name]) for name in saved}
            network = Dcnn(vocabulary, weights["words.weight"].shape[1], settings)
            network.load_state_dict(weights)
            return cls(settings, vocabulary, network, float(manifest["threshold"]))
