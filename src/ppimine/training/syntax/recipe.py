"""The recipe of the bundled parser."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from ppimine.batching import batched, grouped
from ppimine.relations.vectors import SKIP_GRAM, WordVectors
from ppimine.syntax.features import Features
from ppimine.syntax.lemmas import lemma_rule
from ppimine.syntax.parse import Parse
from ppimine.syntax.parser import LABELS
from ppimine.training.export import export, tensors
from ppimine.training.loop import fit
from ppimine.training.syntax.network import ParserNetwork
from ppimine.training.syntax.treebank import craft_articles, read_craft

EPOCHS = 24
BATCH_WORDS = 1_000
LONGEST = 100  # words; few sentences are longer, and each would make a batch of its own
RAREST = 4  # a label seen less often is not learned
IGNORED = -100


def train_parser(data: Path, work: Path, folder: Path) -> None:
    torch.manual_seed(0)
    parses, vectors = read_craft(data, "train"), WordVectors.load(SKIP_GRAM)
    targets, features = Targets(parses), Features(vectors.words)
    table = torch.from_numpy(vectors.table) * vectors.table.shape[1] ** 0.5
    sizes = {kind: len(labels) for kind, labels in targets.labels.items()}
    network = ParserNetwork(nn.functional.pad(table, (0, 0, 1, 0)), **sizes)
    batches, loss = partial(_batches, parses), partial(targets.loss, network, features)
    fit(network, batches, loss, epochs=EPOCHS, rate=3e-3, checkpoint=work / "parser.pt")

    samples = [features.pack([parse.words for parse in batch]) for batch in batches(0)[:40]]
    varying = {"words": (0,), "letters": (0,), "tokens": (0, 1)}
    export(network, samples, varying, folder, "parser", craft_articles(data, "train"))
    (folder / LABELS).write_text(json.dumps({**targets.labels, "words": vectors.words}))


def _word_labels(parse: Parse) -> dict[str, Iterable[str]]:
    return {
        "tags": parse.tags,
        "rules": map(lemma_rule, parse.words, parse.lemmas),
        "relations": parse.relations,
        "phrases": (" ".join(chain) for chain in parse.tree.brackets().values()),
    }


class Targets:
    """The labels that the network knows, by kind, and the loss against true parses."""

    def __init__(self, parses: list[Parse]) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for parse in parses:
            for kind, labels in _word_labels(parse).items():
                counts[kind].update(labels)
        self.labels = {
            kind: [label for label, count in found.most_common() if count >= RAREST]
            for kind, found in counts.items()
        }
        self._numbers = {k: {x: i for i, x in enumerate(v)} for k, v in self.labels.items()}

    def loss(self, network: ParserNetwork, features: Features, batch: list[Parse]) -> Tensor:
        true: dict[str, list[int]] = defaultdict(list)
        for parse in batch:
            for kind, labels in _word_labels(parse).items():
                true[kind] += [self._numbers[kind].get(label, IGNORED) for label in labels]
        arcs = torch.tensor(
            [(n, i + 1, g + 1) for n, p in enumerate(batch) for i, g in enumerate(p.governors)]
        ).T
        brackets = [(n, *span) for n, p in enumerate(batch) for span in p.tree.brackets()]
        spans = torch.tensor(brackets, dtype=torch.long).view(-1, 3).T
        inputs = tensors(features.pack([parse.words for parse in batch]))
        tags, rules, governors, relations, present, phrases = network(
            **inputs, arcs=arcs, spans=spans
        )
        entropy = partial(nn.functional.cross_entropy, reduction="sum", ignore_index=IGNORED)
        scores = {"tags": tags, "rules": rules, "relations": relations, "phrases": phrases}
        total = entropy(governors[:, 1:].flatten(0, 1), arcs[2])
        for kind, score in scores.items():
            total += entropy(score.flatten(0, -2), torch.tensor(true[kind], dtype=torch.long))
        is_phrase = torch.zeros_like(present).index_put_(tuple(spans), torch.ones(()))
        total += nn.functional.binary_cross_entropy_with_logits(
            present, is_phrase, torch.ones_like(present[0]).triu(1), reduction="sum"
        )
        return total / BATCH_WORDS


def _batches(parses: list[Parse], epoch: int) -> list[list[Parse]]:
    random = Random(epoch)
    shuffled = random.sample(parses, len(parses))
    batches = [
        batch
        for group in grouped(shuffled, lambda parse: len(parse.words))
        if len(group[0].words) <= LONGEST
        for batch in batched(group, lambda parse: len(parse.words) + 2, BATCH_WORDS)
    ]
    return random.sample(batches, len(batches))
