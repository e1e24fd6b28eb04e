"""Fine-tuning the bundled scorer on a corpus, which says of each pair only whether it interacts."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn

from ppimine.document import TYPES
from ppimine.models import trained_on
from ppimine.relations.onepass import inputs
from ppimine.relations.onepass.classifier import OnePassClassifier, Windows
from ppimine.relations.onepass.inputs import ASSERTED, LABELS, MOODS, Window
from ppimine.relations.onepass.scorer import BUNDLED, TOKENIZER, read_tokenizer
from ppimine.relations.pairs import Pair
from ppimine.relations.settings import OnePassSettings
from ppimine.relations.validation import TrainingSet
from ppimine.training.export import export, tensors
from ppimine.training.loop import fit
from ppimine.training.onepass.dequantise import bundled_network
from ppimine.training.onepass.network import HIDDEN_WIDTH, OnePassNetwork

BATCH_TOKENS = 512
NEVER = -30.0  # a log probability


class CorpusNetwork(nn.Module):
    """The odds of a pair's likeliest statement, shifted by an output for the corpus's guideline."""

    def __init__(self, shared: OnePassNetwork) -> None:
        super().__init__()
        self.shared, self.corpus = shared, nn.Linear(HIDDEN_WIDTH, 1)
        for parameter in self.corpus.parameters():
            nn.init.zeros_(parameter)

    def logits(self, tokens: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        """For each pair, the logit that it interacts, and its likeliest label."""
        hidden = self.shared.pair_vectors(tokens, pairs)
        best, label = self.shared.label_scores(hidden)[..., ASSERTED].max(-1)
        return best - torch.log(1 + 1e-6 - best.exp()) + self.corpus(hidden)[:, 0], label

    def forward(self, tokens: Tensor, pairs: Tensor) -> Tensor:
        """In the form of `OnePassNetwork`'s output, with only that label possible."""
        logit, label = self.logits(tokens, pairs)
        stated = torch.stack([torch.zeros_like(logit), logit], -1).log_softmax(-1)[:, 1:, None]
        chosen = (label[:, None] == torch.arange(len(LABELS)))[..., None]
        return torch.where(chosen & (torch.arange(len(MOODS)) == ASSERTED), stated, NEVER)


class FineTuned(OnePassClassifier):
    def __init__(self, network: CorpusNetwork, tokenizer: Tokenizer, seen: list[Window]) -> None:
        super().__init__(self._run, tokenizer, TYPES)
        self._network, self._seen = network, seen

    @torch.no_grad()
    def _run(self, arrays: dict[str, NDArray[np.int64]]) -> NDArray[np.float32]:
        return np.asarray(self._network(**tensors(arrays)))

    def save(self, folder: Path, documents: Iterable[str]) -> None:
        """The exporter takes an axis of length one for fixed, so each sample is doubled."""
        batches = inputs.same_length_batches(self._seen[:2_000], BATCH_TOKENS)
        samples = [inputs.arrays(batch * 2) for batch in batches]
        varying, seen = {"tokens": (0, 1), "pairs": (0,)}, trained_on(BUNDLED).union(documents)
        export(self._network, samples, varying, folder, "onepass", seen, types=TYPES)
        self.tokenizer.save(str(folder / TOKENIZER))


class OnePassTrainer:
    def __init__(self, pairs: Sequence[Pair], settings: OnePassSettings) -> None:
        self._pairs, self._settings = pairs, settings

    def fit(self, training: TrainingSet) -> FineTuned:
        torch.manual_seed(training.seed)
        network, tokenizer = CorpusNetwork(bundled_network()), read_tokenizer(BUNDLED)
        network.shared.encoder.get_input_embeddings().requires_grad_(False)
        windows = Windows(tokenizer, [self._pairs[row] for row in training.rows])
        labels = torch.tensor(training.labels).float()

        def batches(epoch: int) -> list[list[Window]]:
            random = Random(f"{training.seed} {epoch}")
            shuffled = random.sample(windows.all, len(windows.all))
            found = list(inputs.same_length_batches(shuffled, BATCH_TOKENS))
            return random.sample(found, len(found))

        def loss(batch: list[Window]) -> Tensor:
            rows, places = windows.answers(batch)
            logits, _ = network.logits(**tensors(inputs.arrays(batch)))
            return nn.functional.binary_cross_entropy_with_logits(logits[places], labels[rows])

        fit(network, batches, loss, epochs=self._settings.epochs, rate=self._settings.rate)
        return FineTuned(network, tokenizer, windows.all)
