"""The parser's network: one BiLSTM under a tagger, a dependency parser and a span parser.

Arcs (Dozat and Manning, 2017) and spans (Zhang, Zhou and Li, 2020) get biaffine scores. Their
labels are scored apart from them, so that training needs those of the true ones only.
"""

import torch
from torch import Tensor, nn

from ppimine.syntax.features import UNKNOWN
from ppimine.training.tagger.network import drop, neighbours

LEARNED_WORDS = 12_000  # the commonest have a trained vector beside the fixed one
LEARNED_WIDTH = 46
LETTER_WIDTH = 24
SPELLING_WIDTH = 96
WIDTH = 192  # of each direction
LAYERS = 3
PAIR_WIDTH = 160
LABEL_WIDTH = 96
DROPOUT = 0.25


class PairScores(nn.Module):
    """Scores every (row, column) of a sentence's places, and the labels that it may have."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.views = nn.Linear(2 * WIDTH, 2 * PAIR_WIDTH + 2 * LABEL_WIDTH)
        self.match = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.labels = nn.Linear(2 * LABEL_WIDTH, labels)
        nn.init.zeros_(self.match.weight)

    def forward(self, x: Tensor, chosen: Tensor | None) -> tuple[Tensor, Tensor]:
        """With `chosen` (sentence, row, column), the labels' scores there; else the best labels."""
        views = self.views(x).split([PAIR_WIDTH, PAIR_WIDTH, LABEL_WIDTH, LABEL_WIDTH], -1)
        rows, columns = (drop(nn.functional.gelu(v), 0.15, self.training) for v in views[:2])
        scores = (self.match(rows) @ columns.transpose(1, 2)).float()
        if chosen is None:
            return scores, self._labels(views[2][:, :, None], views[3][:, None]).argmax(-1)
        sentence, row, column = chosen
        return scores, self._labels(views[2][sentence, row], views[3][sentence, column])

    def _labels(self, row: Tensor, column: Tensor) -> Tensor:
        labels: Tensor = self.labels(torch.cat([(row + column).relu(), row * column], -1))
        return labels.float()


class ParserNetwork(nn.Module):
    def __init__(
        self, vectors: Tensor, tags: int, rules: int, relations: int, phrases: int
    ) -> None:
        super().__init__()
        self.fixed = nn.Embedding.from_pretrained(vectors)
        self.learned = nn.Embedding(LEARNED_WORDS, LEARNED_WIDTH)
        self.letters = nn.Embedding(128, LETTER_WIDTH)
        self.spell = nn.Linear(3 * LETTER_WIDTH, SPELLING_WIDTH)
        nn.init.zeros_(self.learned.weight)
        widths = [vectors.shape[1] + LEARNED_WIDTH + SPELLING_WIDTH] + [2 * WIDTH] * (LAYERS - 1)
        self.layers = nn.ModuleList(nn.LSTM(width, WIDTH, bidirectional=True) for width in widths)
        self.norms = nn.ModuleList(nn.LayerNorm(2 * WIDTH) for _ in widths)
        self.word = nn.Linear(widths[0] + 2 * WIDTH, 128)
        self.tags = nn.Linear(128, tags)
        self.rules = nn.Linear(128, rules)
        self.arcs = PairScores(relations)
        self.spans = PairScores(phrases)

    def forward(
        self,
        words: Tensor,
        letters: Tensor,
        tokens: Tensor,
        arcs: Tensor | None = None,
        spans: Tensor | None = None,
    ) -> tuple[Tensor, ...]:
        """Scores of tags and lemma rules; arcs and their labels; spans and their labels.

        Arcs run from a dependent (row) to its governor (column), with the root at place 0. Spans
        run from border to border, and border i lies before word i.
        """
        if self.training:  # forget some words, the rare ones most, to learn about unseen ones
            chance = 0.03 + 0.25 * (words / 10_000).clamp(max=1)
            words = words.masked_fill(torch.rand(words.shape) < chance, UNKNOWN)
        spelling = self.spell(neighbours(self.letters(letters), 1)).max(dim=1).values.relu()
        learned = self.learned(words * (words < LEARNED_WORDS))
        known = torch.cat([self.fixed(words), learned, spelling], -1)
        x = embedded = drop(nn.functional.embedding(tokens.T, known), 0.15, self.training)
        for depth, (layer, norm) in enumerate(zip(self.layers, self.norms, strict=True)):
            read = drop(layer(x)[0], DROPOUT, self.training)
            x = norm(x + read if depth else read)

        x, embedded = x.transpose(0, 1), embedded.transpose(0, 1)
        word = self.word(torch.cat([embedded, x], -1)[:, 1:-1]).relu()
        borders = torch.cat([x[:, :-1, :WIDTH], x[:, 1:, WIDTH:]], -1)
        return (
            self.tags(word).float(),
            self.rules(word).float(),
            *self.arcs(x[:, :-1], arcs),
            *self.spans(borders, spans),
        )
