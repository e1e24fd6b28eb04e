"""Word vectors, as the two papers' systems use and keep them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ppimine.models import ASSETS

SKIP_GRAM = ASSETS / "vectors/skip-gram.npz"
PMI = ASSETS / "vectors/pmi.npz"


@dataclass(frozen=True)
class WordVectors:
    """A row of `table` for each of `words`, which are in their normal form (see `normal`)."""

    words: list[str]
    table: NDArray[np.float32]

    @classmethod
    def of(cls, words: Iterable[str], table: NDArray[np.float32]) -> "WordVectors":
        """Centred and of unit length, so that one setting suits vectors from any source."""
        return cls(list(words), unit(_as_bytes(table - table.mean(0)).astype(np.float32)))

    @classmethod
    def load(cls, path: Path) -> "WordVectors":
        with np.load(path) as saved:
            words = saved["words"].tobytes().decode().split("\n")
            return cls(words, unit(saved["table"].astype(np.float32)))

    def save(self, path: Path) -> None:
        words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        np.savez_compressed(path, words=words, table=_as_bytes(self.table))

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-9))


def _as_bytes(table: NDArray[np.float32]) -> NDArray[np.int8]:
    """A byte a value is enough, since only a vector's direction counts."""
    scaled: NDArray[np.float32] = 127 * table / np.abs(table).max(1, keepdims=True).clip(1e-9)
    return scaled.round().astype(np.int8)
