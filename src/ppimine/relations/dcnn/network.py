"""The network of Choi's section 3, equation by equation."""

import torch
from torch import Tensor, nn

from ppimine.relations.dcnn.inputs import Batch, Vocabulary
from ppimine.relations.settings import DcnnSettings


class PositionConvolution(nn.Module):
    """One partner's position embedding, and its share of equation 3.

    A window's positions follow from its first, so the table is convolved once for a whole batch.
    The embedding is as wide as the number of distinct positions (equation 2).
    """

    def __init__(self, positions: int, settings: DcnnSettings) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.empty(positions, positions).uniform_(-0.05, 0.05))
        self.dropout = nn.Dropout(settings.dropout)
        self.w1 = nn.Linear(positions, settings.window * settings.h1, bias=False)
        self.window = settings.window

    def forward(self, positions: Tensor) -> Tensor:
        low, high = map(int, positions.aminmax())
        shares = self.w1(self.dropout(self.table[low : high + self.window])).chunk(self.window, -1)
        convolved = torch.stack([s[k : k + high - low + 1] for k, s in enumerate(shares)]).sum(0)
        return convolved.index_select(0, positions - low)


class Dcnn(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int, settings: DcnnSettings) -> None:
        super().__init__()
        self.window = settings.window
        self.words = nn.Embedding(len(vocabulary.words), width, sparse=True)
        self.w1 = nn.Linear(settings.window * width, settings.h1)
        self.positions = nn.ModuleList(
            PositionConvolution(high - low + 1, settings) for low, high in vocabulary.reach
        )
        h2 = settings.h2 if settings.features else 0
        self.w2 = nn.EmbeddingBag(len(vocabulary.features), h2, mode="sum", sparse=True)
        self.w3 = nn.Linear(settings.h1 + h2, 1)
        self.dropout = nn.Dropout(settings.dropout)
        nn.init.uniform_(self.w2.weight, -0.01, 0.01)

    def forward(self, batch: Batch) -> Tensor:
        """The logit of the output o (equation 6)."""
        e = self.dropout(self.words(batch.words))  # equation 1
        c = self.w1(e.unfold(0, self.window, 1).transpose(1, 2).flatten(1))  # equation 3
        c = c.index_select(0, batch.windows)
        for convolution, positions in zip(self.positions, batch.positions.T, strict=True):
            c = c + convolution(positions)
        parts = [torch.segment_reduce(c, "max", lengths=batch.lengths).relu()]  # s, equation 4
        if self.w2.embedding_dim:
            parts.append(self.w2(batch.features, batch.feature_starts).sigmoid())  # f, equation 5
        logits: Tensor = self.w3(self.dropout(torch.cat(parts, -1)))
        return logits[:, 0]
