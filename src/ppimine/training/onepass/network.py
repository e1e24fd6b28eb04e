"""The `onepass` network: a pretrained encoder, under a head that scores every pair."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from ppimine.document import PHYSICAL
from ppimine.relations.onepass.inputs import LABELS

NAME_WIDTH = 128
CONTEXT_WIDTH = 64
HIDDEN_WIDTH = 256
FAR = 16  # greater distances to a name share one position embedding

IS_PHYSICAL = torch.tensor([kind in PHYSICAL for kind, _ in LABELS])


class OnePassNetwork(nn.Module):
    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.first = nn.Linear(width, NAME_WIDTH)
        self.second = nn.Linear(width, NAME_WIDTH)
        self.context = nn.Linear(width, 3 * CONTEXT_WIDTH)
        self.from_first = nn.Embedding(2 * FAR + 1, CONTEXT_WIDTH)
        self.from_second = nn.Embedding(2 * FAR + 1, CONTEXT_WIDTH)
        self.hidden = nn.Linear(3 * NAME_WIDTH + 3 * CONTEXT_WIDTH, HIDDEN_WIDTH)
        self.types = nn.Linear(HIDDEN_WIDTH, len(LABELS))
        self.moods = nn.Linear(HIDDEN_WIDTH, 3 * (1 + len(LABELS)))
        self.guideline = nn.Linear(HIDDEN_WIDTH, 1)
        for table in (self.from_first, self.from_second):
            nn.init.normal_(table.weight, std=0.1)
        nn.init.constant_(self.types.bias, -4.0)

    def forward(self, tokens: Tensor, pairs: Tensor, from_events: Tensor | None = None) -> Tensor:
        """Log probabilities by pair, label and mood.

        Event corpora mark fewer physical interactions than the product reports. In training, the
        pairs `from_events` get an output of their own for that, added to the shared one.
        """
        return self.label_scores(self.pair_vectors(tokens, pairs), from_events)

    def pair_vectors(self, tokens: Tensor, pairs: Tensor) -> Tensor:
        encoded = self.encoder(input_ids=tokens).last_hidden_state
        row, a, b = pairs[:, 0], pairs[:, 1], pairs[:, 2]
        flat, offset = encoded.flatten(0, 1), row * tokens.shape[1]
        first = self.first(flat.index_select(0, offset + a))
        second = self.second(flat.index_select(0, offset + b))
        joined = torch.cat([first, second, first * second, *self._pooled(encoded, row, a, b)], -1)
        return torch.relu(self.hidden(nn.functional.dropout(joined, 0.1, self.training)))

    def label_scores(self, hidden: Tensor, from_events: Tensor | None = None) -> Tensor:
        types = self.types(hidden).float()
        if from_events is not None:
            types = types + self.guideline(hidden) * from_events[:, None] * IS_PHYSICAL
        moods = self.moods(hidden).float().unflatten(-1, (-1, 3))
        mood = (moods[:, :1] + moods[:, 1:]).log_softmax(-1)  # the pair's, plus each label's own
        stated = torch.stack([torch.zeros_like(types), types], -1).log_softmax(-1)
        return torch.cat([stated[..., :1], stated[..., 1:] + mood], -1)

    def _pooled(self, encoded: Tensor, row: Tensor, a: Tensor, b: Tensor) -> list[Tensor]:
        """A convolution over tokens and positions, max-pooled before, between and after the pair.

        It is linear up to the pooling, so the tokens' part is computed once for all the pairs.
        """
        left, here, right = self.context(encoded).chunk(3, -1)
        shared = left[:, :-2] + here[:, 1:-1] + right[:, 2:]
        places = torch.arange(1, encoded.shape[1] - 1)
        to_a, to_b = places - a[:, None], places - b[:, None]
        features = (
            shared.index_select(0, row)
            + self.from_first(to_a.clamp(-FAR, FAR) + FAR)
            + self.from_second(to_b.clamp(-FAR, FAR) + FAR)
        )
        segments = (to_a <= 0, (to_a >= 0) & (to_b <= 0), to_b >= 0)
        return [(features * part[..., None]).max(dim=1).values.relu() for part in segments]
