"""Instances as numbers: the vocabularies of a training set, and batches without filler."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ppimine.relations.dcnn.features import Instance

SPECIAL = ("<unknown>", "<start>", "<end>")  # the last two are w_s and w_e of equation 1
UNKNOWN, START, END = range(len(SPECIAL))


class Encoded(NamedTuple):
    """`words` has half a window of padding on each side; `positions` are those of Table 2."""

    words: NDArray[np.int64]
    positions: NDArray[np.int64]  # a row for each word but the padding, a column for each partner
    features: NDArray[np.int64]


class Batch(NamedTuple):
    """The instances end to end."""

    words: Tensor
    windows: Tensor  # for each word but the padding, where its window starts in `words`
    positions: Tensor
    lengths: Tensor
    features: Tensor
    feature_starts: Tensor


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    features: list[str]
    reach: list[tuple[int, int]]  # the lowest and highest position from each partner
    padding: int

    @classmethod
    def of(cls, instances: Sequence[Instance], known: Iterable[str], window: int) -> "Vocabulary":
        """Of the training instances alone, but for the `known` words of the pretrained vectors."""
        words = dict.fromkeys([*SPECIAL, *known, *(w for i in instances for w in i.words)])
        features = dict.fromkeys(feature for i in instances for feature in i.features)
        positions, padding = np.concatenate(list(map(_positions, instances))), window // 2
        reach = [(int(p.min()) - padding, int(p.max()) + padding) for p in positions.T]
        return cls(list(words), list(features), reach, padding)

    def encode(self, instance: Instance) -> Encoded:
        """A position that training never had counts as the nearest that it had."""
        words, features = self._rows
        rows = [words.get(word, UNKNOWN) for word in instance.words]
        low, high = np.transpose(self.reach)
        return Encoded(
            np.array([START] * self.padding + rows + [END] * self.padding, np.int64),
            (_positions(instance) - low - self.padding).clip(0, high - low - 2 * self.padding),
            np.array([features[f] for f in instance.features if f in features], np.int64),
        )

    @cached_property
    def _rows(self) -> list[dict[str, int]]:
        return [{x: row for row, x in enumerate(names)} for names in (self.words, self.features)]


def _positions(instance: Instance) -> NDArray[np.int64]:
    return np.subtract.outer(np.arange(len(instance.words)), [instance.first, instance.second])


def batch(instances: Sequence[Encoded]) -> Batch:
    words, positions, features = zip(*instances, strict=True)
    lengths = np.array(list(map(len, positions)))
    padding = len(words[0]) - lengths[0]
    windows = np.arange(lengths.sum()) + padding * np.arange(len(lengths)).repeat(lengths)
    starts = np.cumsum([0, *map(len, features[:-1])])
    join = np.concatenate
    parts = join(words), windows, join(positions), lengths, join(features), starts
    return Batch(*map(torch.from_numpy, parts))
