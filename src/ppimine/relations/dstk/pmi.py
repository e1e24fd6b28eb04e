"""Distributional vectors: co-occurrence counts, weighted by PMI and reduced by SVD."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import coo_array, csr_array
from sklearn.utils.extmath import randomized_svd

from ppimine.relations.dstk.keywords import keyword
from ppimine.relations.pairs import Pair
from ppimine.relations.vectors import WordVectors
from ppimine.syntax.tokens import TOKEN, normal
from ppimine.words import name_key

WIDTH = 100
WINDOW = 2  # words to each side
CONJUNCTIONS = frozenset("and or but nor with between while whereas".split())


def window_vectors(paragraphs: Sequence[Sequence[str]], size: int) -> WordVectors:
    """The commonest words, each by the words near it."""
    counted = Counter(word for paragraph in paragraphs for word in paragraph)
    rows = {word: row for row, (word, _) in enumerate(counted.most_common(size))}
    gap = [""] * WINDOW
    text = np.fromiter((rows.get(w, -1) for p in paragraphs for w in (*p, *gap)), np.int32)
    counts = csr_array((len(rows), len(rows)))
    for distance in range(1, WINDOW + 1):
        near = np.stack([text[:-distance], text[distance:]])
        near = near[:, near.min(0) >= 0]
        counts += coo_array((np.ones(near.shape[1]), tuple(near)), counts.shape)
    return reduced(list(rows), counts + counts.T)


def corpus_vectors(pairs: Iterable[Pair]) -> WordVectors:
    """The paper's own: each word of the corpora by the proteins, interaction keywords and
    conjunctions that share a sentence with it. No label is read.
    """
    rows: dict[str, int] = {}
    columns: dict[str, int] = {}
    cells = []
    for text, names in dict.fromkeys((pair.text, pair.names) for pair in pairs):
        words = list(dict.fromkeys(map(normal, TOKEN.findall(text))))
        contexts = [f"protein {name_key(text[start:end])}" for start, end in names]
        contexts += [
            keyword(word) or word for word in words if keyword(word) or word in CONJUNCTIONS
        ]
        for word in words:
            row = rows.setdefault(word, len(rows))
            cells += [(row, columns.setdefault(context, len(columns))) for context in contexts]
    return reduced(list(rows), coo_array((np.ones(len(cells)), tuple(np.transpose(cells)))).tocsr())


def reduced(words: list[str], counts: csr_array) -> WordVectors:
    """Negative PMI, which mostly tells of missing data, counts as zero."""
    cells = counts.tocoo()
    expected = counts.sum(1)[cells.row] * counts.sum(0)[cells.col] / counts.sum()
    cells.data = np.log(cells.data / expected).clip(0)
    left, values, _ = randomized_svd(cells.tocsr(), WIDTH, random_state=0)
    return WordVectors.of(words, (left * np.sqrt(values)).astype(np.float32))
