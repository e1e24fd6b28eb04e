"""The usual pipeline: BERT-base in PyTorch fp32, one pass a sentence and one a candidate pair.

    python benchmarks/baseline.py            print the seconds that all the frozen passes take
    python benchmarks/baseline.py INPUT      count INPUT's passes anew, into passes.json

The passes are frozen so that a change to ppimine's tagger cannot move its own yardstick. Only the
encoder is timed, not loading, reading or tokenizing. Its weights are random, which costs the same.
"""

import hashlib
import json
import sys
import time
from collections import Counter
from itertools import combinations
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel

from ppimine import Extractor, read
from ppimine.sentences import split_sentences

PASSES = Path(__file__).with_name("passes.json")
BATCH = 16
SAMPLE = 50  # batches, evenly spread from the shortest to the longest


def freeze(source: Path) -> None:
    """A pair's pass reads its sentence with one token in place of each of the two names."""
    tokenizer = Tokenizer.from_pretrained("google-bert/bert-base-uncased")
    lengths = {"sentences": Counter(), "pairs": Counter()}
    documents = list(Extractor().extract(read(source)))
    for document in documents:
        for start, end in split_sentences(document.text):
            tokens = len(tokenizer.encode(document.text[start:end]))
            names = [m.text for m in document.mentions if start <= m.start < end]
            saved = [len(tokenizer.encode(name, add_special_tokens=False)) - 1 for name in names]
            lengths["sentences"][tokens] += 1
            lengths["pairs"].update(tokens - a - b for a, b in combinations(saved, 2))
    frozen = {
        "sha256": hashlib.sha256(source.read_bytes()).hexdigest(),
        "abstracts": len(documents),
    }
    frozen |= {kind: sorted(counts.items()) for kind, counts in lengths.items()}
    PASSES.write_text(json.dumps(frozen) + "\n")


def seconds() -> float:
    frozen = json.loads(PASSES.read_text())
    counts = frozen["sentences"] + frozen["pairs"]
    return timed_passes([length for length, count in counts for _ in range(count)])


@torch.inference_mode()
def timed_passes(lengths: list[int]) -> float:
    lengths = sorted(min(length, 512) for length in lengths)
    batches = lengths[BATCH - 1 :: BATCH]  # each is padded to its longest
    sample = [batches[int((i + 0.5) * len(batches) / SAMPLE)] for i in range(SAMPLE)]
    model = BertModel(BertConfig()).eval()
    inputs = [torch.randint(1_000, 30_000, (BATCH, length)) for length in sample]
    model(inputs[0])
    started = time.perf_counter()
    for tokens in inputs:
        model(tokens)
    return (time.perf_counter() - started) * len(batches) / SAMPLE


if __name__ == "__main__":
    if sys.argv[1:]:
        freeze(Path(sys.argv[1]))
    else:
        print(seconds())
