"""Training a DCNN as in Choi's section 4.2."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy  # equation 7

from ppimine.relations.dcnn.features import instance
from ppimine.relations.dcnn.inputs import SPECIAL, Encoded, Vocabulary, batch
from ppimine.relations.dcnn.model import DcnnModel
from ppimine.relations.dcnn.network import Dcnn
from ppimine.relations.dcnn.rmsprop import RmsProp
from ppimine.relations.pairs import Pair
from ppimine.relations.parsed import parse_pairs
from ppimine.relations.settings import DcnnSettings
from ppimine.relations.validation import TrainingSet, calibrate
from ppimine.relations.vectors import WordVectors

BATCH = 64
VALIDATION_PARTS = 8


class DcnnTrainer:
    def __init__(self, pairs: Sequence[Pair], settings: DcnnSettings, vectors: WordVectors) -> None:
        self._settings, self._vectors = settings, vectors
        self._instances = [instance(pair, settings.features) for pair in parse_pairs(pairs)]

    def fit(self, training: TrainingSet) -> DcnnModel:
        """Stop when the watched loss has not fallen for `patience` epochs."""
        settings = self._settings
        torch.manual_seed(training.seed)
        learned = watched = np.arange(len(training.rows))
        if validating := settings.stop_on == "validation":
            learned, watched = training.splits(VALIDATION_PARTS)[0]
        instances = [self._instances[row] for row in training.rows]
        seen = [instances[i] for i in learned]
        model = self._untrained(Vocabulary.of(seen, self._vectors.words, settings.window))
        encoded = list(map(model.vocabulary.encode, instances))
        labels, sample = torch.tensor(training.labels).float(), [encoded[i] for i in watched]

        optimizer = RmsProp(model.network.parameters(), settings.rate)
        losses: list[float] = []
        for epoch in range(settings.epochs):
            loss = _epoch(model.network, optimizer, encoded, labels, torch.tensor(learned))
            if validating:
                loss = cross_entropy(model.logits(sample), labels[watched]).item()
            losses.append(loss)
            if epoch - np.argmin(losses) == settings.patience:
                break
        if validating:
            logits, output = model.logits(sample).numpy(), model.network.w3
            slope, intercept, model.threshold = calibrate(training.labels[watched], logits)
            output.weight.data.mul_(slope)
            output.bias.data.mul_(slope).add_(intercept)
        return model

    def _untrained(self, vocabulary: Vocabulary) -> DcnnModel:
        """The padding starts at zero. Words start at their vectors or at random, of variance 1."""
        known = torch.tensor(self._vectors.table)
        network = Dcnn(vocabulary, known.shape[1], self._settings)
        table = network.words.weight.data
        table[: len(SPECIAL)] = 0
        table[len(SPECIAL) : len(SPECIAL) + len(known)] = known * known.shape[1] ** 0.5
        return DcnnModel(self._settings, vocabulary, network)


def _epoch(
    network: Dcnn, optimizer: RmsProp, encoded: list[Encoded], labels: Tensor, learned: Tensor
) -> float:
    """Go once through the `learned` instances, and return their mean loss."""
    network.train()
    total = 0.0
    for chosen in learned[torch.randperm(len(learned))].split(BATCH):
        loss = cross_entropy(network(batch([encoded[i] for i in chosen.tolist()])), labels[chosen])
        torch.autograd.backward(loss)
        optimizer.step()
        total += loss.item() * len(chosen)
    return total / len(learned)
