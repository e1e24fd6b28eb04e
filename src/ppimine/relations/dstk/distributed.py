"""Distributed trees (Zanzotto and Dell'Arciprete, 2012), smoothed (Ferrone and Zanzotto, 2014).

With v a label's random vector and * shuffled circular convolution, a node n with children
c1..cm has the vector

    s(n) = sqrt(lambda) v(n) * v(END) * (v(c1) + s(c1)) * ... * (v(cm) + s(cm)),   s(leaf) = 0,

the sum of all the tree fragments that start at n. The distributed smoothed tree is the matrix

    DST = sum over n of outer(s(n), w(head word of n)).
"""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from ppimine.errors import PpimineError
from ppimine.relations.vectors import WordVectors, unit
from ppimine.syntax.trees import Tree

Array = NDArray[np.float32]

END = "<end>"
BLOCK = 400  # trees, in building a Gram matrix


def _stream(key: str, size: int) -> NDArray[np.uint32]:
    """Random numbers that no version of any library changes, since saved models rest on them."""
    return np.frombuffer(hashlib.shake_128(key.encode()).digest(4 * size), "<u4")


@lru_cache(maxsize=4_096)
def random_vector(label: str, size: int) -> Array:
    """Values from N(0, 1/size), by the Box-Muller transform."""
    radius, angle = (_stream(label, 2 * size).reshape(2, size) + 0.5) / 2**32
    values: NDArray[np.float64] = np.sqrt(-2 * np.log(radius) / size) * np.cos(2 * np.pi * angle)
    return values.astype(np.float32)


class Fragments:
    """Gives s(n). It remembers each subtree's, so keep one for a bounded number of trees."""

    def __init__(self, dimension: int, decay: float) -> None:
        self._dimension, self._weight = dimension, decay**0.5
        self._shuffles = [_stream(side, dimension).argsort(stable=True) for side in "<>"]
        self._numbers: dict[tuple[object, ...], int] = {}
        self._sums = [np.zeros(dimension, np.float32)]  # number 0 is for every leaf

    def convolve(self, a: Array, b: Array) -> Array:
        """Neither commutative nor associative, so the result tells the order of its parts."""
        spectrum = np.fft.rfft(a[self._shuffles[0]]) * np.fft.rfft(b[self._shuffles[1]])
        return np.fft.irfft(spectrum, self._dimension).astype(np.float32, copy=False)

    def by_head(self, tree: Tree) -> dict[str, Array]:
        """The sum of s(n) over the nodes of each head word. All these add up to DT(tree)."""
        sums: dict[str, Array] = {}

        def numbered(node: Tree, children: list[int]) -> int:
            if not children:
                return 0
            parts = [(child.label, n) for child, n in zip(node.children, children, strict=True)]
            if (key := (node.label, *parts)) not in self._numbers:
                self._numbers[key] = len(self._sums)
                self._sums.append(self._fragments(node.label, parts))
            sums[node.head] = self._sums[self._numbers[key]] + sums.get(node.head, 0)
            return self._numbers[key]

        tree.fold(numbered)
        return sums

    def _fragments(self, label: str, children: Iterable[tuple[str, int]]) -> Array:
        parts = [(label, 0), (END, 0), *children]
        terms = (random_vector(x, self._dimension) + self._sums[number] for x, number in parts)
        return reduce(self.convolve, terms) * np.float32(self._weight)


@dataclass(frozen=True)
class SmoothedTrees:
    """DSTs as their factors, a row for each head word, which is far smaller than the matrices.

    Tree i is structure[rows].T @ meaning[rows], for the rows from borders[i] to borders[i + 1].
    """

    structure: Array
    meaning: Array
    borders: NDArray[np.intp]

    @classmethod
    def of(
        cls, trees: Sequence[Tree], dimension: int, decay: float, vectors: WordVectors
    ) -> "SmoothedTrees":
        fragments = Fragments(dimension, decay)
        sums = list(map(fragments.by_head, trees))
        structure = np.array([row for tree in sums for row in tree.values()])
        meaning = np.array([_meaning(head, vectors) for tree in sums for head in tree])
        return cls(structure, meaning, np.cumsum([0, *map(len, sums)]))

    def __len__(self) -> int:
        return len(self.borders) - 1

    def __getitem__(self, trees: slice) -> "SmoothedTrees":
        start, stop, _ = trees.indices(len(self))
        borders = self.borders[start : stop + 1]
        rows = slice(borders[0], borders[-1])
        return SmoothedTrees(self.structure[rows], self.meaning[rows], borders - borders[0])

    def kernel(self, other: "SmoothedTrees") -> Array:
        """The Frobenius product of each tree with each of the others."""
        products = self.structure @ other.structure.T
        products *= self.meaning @ other.meaning.T
        by_row = np.array([part.sum(0) for part in np.split(products, self.borders[1:-1])])
        return np.add.reduceat(by_row, other.borders[:-1], axis=1)

    def normalised(self) -> "SmoothedTrees":
        trees = (self[i : i + 1] for i in range(len(self)))
        norms = np.sqrt([tree.kernel(tree)[0, 0] for tree in trees], dtype=np.float32)
        if not np.isfinite(norms).all():
            raise PpimineError("a tree has too many fragments to add up; lower the decay")
        return SmoothedTrees(self.structure, self._scaled(np.reciprocal(norms)), self.borders)

    def gram(self) -> Array:
        gram = np.empty((len(self), len(self)), np.float32)
        blocks = [slice(first, first + BLOCK) for first in range(0, len(self), BLOCK)]
        for number, rows in enumerate(blocks):
            for columns in blocks[number:]:
                gram[rows, columns] = block = self[rows].kernel(self[columns])
                gram[columns, rows] = block.T
        return gram

    def weighted_sum(self, weights: Array) -> Array:
        """One matrix, whose product with a tree is the weighted sum of its kernels with these."""
        return self.structure.T @ self._scaled(weights)

    def products(self, matrix: Array) -> Array:
        return np.add.reduceat((self.structure @ matrix * self.meaning).sum(1), self.borders[:-1])

    def _scaled(self, factors: Array) -> Array:
        return self.meaning * factors.repeat(np.diff(self.borders))[:, None]


def _meaning(word: str, vectors: WordVectors) -> Array:
    """A word without a vector, such as PROT1, is like itself and hardly like any other."""
    row = vectors.rows.get(word)
    return unit(random_vector(word, vectors.table.shape[1])) if row is None else vectors.table[row]
