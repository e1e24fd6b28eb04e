"""What the `onepass` network reads and gives, in training and in use.

It reads a sentence with one placeholder token for each name, and the places of the pairs.
For each pair it gives one distribution over MOODS for each of LABELS.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ppimine.batching import batched, grouped
from ppimine.document import TYPES
from ppimine.words import plain

# A type, and whether it is the later name that acts on the earlier one.
LABELS = (("binding", False), *((kind, back) for kind in TYPES[1:] for back in (False, True)))
MOODS = ("absent", "asserted", "negated", "speculative")
ABSENT, ASSERTED, NEGATED, SPECULATIVE = range(len(MOODS))

PLACEHOLDER = "[PROTEIN]"
WINDOW = 192  # tokens
STRIDE = 48
MARGIN = 16  # tokens kept before a pair's first name
REACH = WINDOW - STRIDE - MARGIN  # names up to this far apart always share a window
PAIR_TOKENS = 64_000  # a pass takes memory in proportion to its pairs times their tokens

Pair = tuple[int, int]


def labels_of(kinds: Sequence[str]) -> list[int]:
    return [label for label, (kind, _) in enumerate(LABELS) if kind in kinds]


@dataclass(frozen=True, slots=True)
class Window:
    sentence: int
    tokens: list[int]
    pairs: list[Pair]  # which of the sentence's names
    places: list[Pair]  # where they are in `tokens`


def windows(
    tokenizer: Tokenizer, sentences: Sequence[tuple[Sequence[str], Sequence[Pair]]]
) -> Iterator[Window]:
    """Encode sentences, each given as the text around its names and the pairs to score.

    A sentence makes one window unless it is very long. Pairs that fit in none are left out.
    """
    opening, placeholder, closing = tokenizer.encode(PLACEHOLDER).ids
    texts = [_blinded(parts) for parts, _ in sentences]
    encodings = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
    for number, (encoding, (_, pairs)) in enumerate(zip(encodings, sentences, strict=True)):
        ids = encoding.ids
        at = [place for place, token in enumerate(ids) if token == placeholder]
        by_start = defaultdict(list)
        for a, b in pairs:
            start = 0 if len(ids) <= WINDOW else max(at[a] - MARGIN, 0) // STRIDE * STRIDE
            if at[b] < start + WINDOW:
                by_start[start].append((a, b))
        for start, inside in by_start.items():
            tokens = [opening, *ids[start : start + WINDOW], closing]
            most = PAIR_TOKENS // len(tokens)
            for first in range(0, len(inside), most):
                some = inside[first : first + most]
                places = [(at[a] - start + 1, at[b] - start + 1) for a, b in some]
                yield Window(number, tokens, some, places)


def _blinded(parts: Sequence[str]) -> str:
    return PLACEHOLDER.join(plain(part).replace(PLACEHOLDER, "protein") for part in parts)


def same_length_batches(items: Sequence[Window], tokens: int) -> Iterator[list[Window]]:
    """Batches that need no padding, so no window's scores depend on the others in its batch."""
    groups = grouped(items, lambda window: len(window.tokens))
    for length, group in sorted((len(group[0].tokens), group) for group in groups):
        fewest = PAIR_TOKENS / tokens  # a window counts as this many pairs at least
        yield from batched(group, lambda w: max(len(w.pairs), fewest), PAIR_TOKENS / length)  # noqa: B023


def arrays(batch: Sequence[Window]) -> dict[str, NDArray[np.int64]]:
    """`pairs` has a row for each pair: its window, and the places of its two names."""
    pairs = [(row, a, b) for row, window in enumerate(batch) for a, b in window.places]
    return {
        "tokens": np.array([window.tokens for window in batch], np.int64),
        "pairs": np.array(pairs, np.int64),
    }
