"""The parser's accuracy on CRAFT's test articles, and its speed beside a BERT-base pass.

python benchmarks/parser.py DATA [dev]
"""

import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from baseline import timed_passes
from tokenizers import Tokenizer

from ppimine.syntax.parser import MAX_TOKENS, Parser
from ppimine.training.syntax.treebank import read_craft

CHUNK = 1_000  # sentences that a thread parses at once


def labelled_brackets(parse):
    return Counter((span, x) for span, chain in parse.tree.brackets().items() for x in chain)


def accuracy(true, found):
    """Punctuation counts everywhere. `found` has None for a sentence over the parser's limit."""
    right, words, brackets = Counter(), 0, 0
    for gold, parse in zip(true, found, strict=True):
        words += len(gold.words)
        brackets += labelled_brackets(gold).total()
        if parse is None:
            continue
        for i in range(len(gold.words)):
            attached = gold.governors[i] == parse.governors[i]
            right["tags"] += gold.tags[i] == parse.tags[i]
            right["lemmas"] += gold.lemmas[i].lower() == parse.lemmas[i]
            right["unlabelled attachment"] += attached
            right["labelled attachment"] += attached and gold.relations[i] == parse.relations[i]
        brackets += labelled_brackets(parse).total()
        right["bracket F1"] += (labelled_brackets(gold) & labelled_brackets(parse)).total()
    return {k: n / (brackets / 2 if k == "bracket F1" else words) for k, n in right.items()}


def main(data, part="test"):
    true = read_craft(Path(data), part)
    sentences = [parse.words for parse in true if len(parse.words) <= MAX_TOKENS]
    chunks = [sentences[first : first + CHUNK] for first in range(0, len(sentences), CHUNK)]
    parser, started = Parser(), time.perf_counter()
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        found = {parse.words: parse for chunk in pool.map(parser.parse, chunks) for parse in chunk}
    seconds = time.perf_counter() - started
    print(f"{len(true):,} sentences, {len(true) - len(sentences)} over the limit")
    for name, value in accuracy(true, [found.get(parse.words) for parse in true]).items():
        print(f"{name}: {100 * value:.1f}")

    tokenizer = Tokenizer.from_pretrained("google-bert/bert-base-uncased")
    bert = timed_passes([len(tokenizer.encode(" ".join(words))) for words in sentences])
    rates = f"{len(sentences) / seconds:.0f}, BERT-base {len(sentences) / bert:.1f}"
    print(f"sentences a second: {rates}: {bert / seconds:.0f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
