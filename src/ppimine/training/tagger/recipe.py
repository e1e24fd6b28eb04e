"""The recipe of the bundled tagger."""

from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from ppimine.batching import batched
from ppimine.document import Document
from ppimine.mentions.features import GAP, Features
from ppimine.mentions.tagger import VOCABULARY
from ppimine.training.corpora.held_out import HeldOut
from ppimine.training.corpora.names import name_corpora
from ppimine.training.corpora.unlabelled import paragraphs
from ppimine.training.export import export, tensors
from ppimine.training.loop import fit
from ppimine.training.tagger.examples import Tagged, excerpts, renamed, separated, tagged
from ppimine.training.tagger.network import TaggerNetwork
from ppimine.training.tagger.stock import Stock
from ppimine.training.templates import generate
from ppimine.training.vectors import skip_gram
from ppimine.words import WORD, vocabulary_key

WIDTH = 192
WORDS, WORD_WIDTH = 60_000, 96
EPOCHS = 12
BATCH_WORDS = 3_000
GENERATED = 9_000  # sentences an epoch
# How many times an epoch goes through each guideline's documents.
PASSES = {"ncbi": 2, "pathways": 1, "genia": 0.5, "bc2gm": 0.7, "jnlpba": 0.2, "craft": 0.2}
IGNORED = -100


def train_tagger(data: Path, work: Path, folder: Path) -> None:
    torch.manual_seed(0)
    held_out = HeldOut(data)
    vocabulary, vectors = _vectors(data, work / "vectors.npz", held_out)
    features, corpora = Features(vocabulary), name_corpora(data, held_out)
    stock = Stock(data, corpora["ncbi"] + corpora["pathways"], held_out)
    familiar = {name for name, documents in stock.seen.items() if documents > 1}
    familiar -= {name for name in familiar if name.isalpha() and name.islower()}  # "Rho-kinase"
    texts = {
        guideline: [part for d in documents for part in excerpts(separated(d, familiar), 20)]
        for guideline, documents in corpora.items()
    }
    network = TaggerNetwork(vectors, len(PASSES), WIDTH)
    batches = partial(_batches, texts, stock)
    loss = partial(_loss, network, features)
    fit(network, batches, loss, epochs=EPOCHS, rate=2.5e-3, checkpoint=work / "tagger.pt")

    network.keep_first_guideline()
    samples = [features.pack([run.pieces for run in batch]) for batch in batches(0)[:30]]
    identifiers = (document.id for documents in corpora.values() for document in documents)
    export(network, samples, dict.fromkeys(samples[0], (0,)), folder, "tagger", identifiers)
    (folder / VOCABULARY).write_text("\n".join(vocabulary), "utf-8")


def _vectors(data: Path, file: Path, held_out: HeldOut) -> tuple[list[str], Tensor]:
    """Centred, of equal length, and with a first row of zeros for unknown words."""
    if not file.exists():
        key = cache(vocabulary_key)
        texts = (
            map(key, WORD.findall(d.text)) for d in paragraphs(data) if d.id not in held_out.pmids
        )
        trained = skip_gram(texts, WORD_WIDTH, WORDS)
        np.savez(file.with_suffix(".part.npz"), words=trained[0], vectors=trained[1])
        file.with_suffix(".part.npz").replace(file)
    with np.load(file) as saved:
        words, vectors = saved["words"].tolist(), torch.from_numpy(saved["vectors"])
    vectors = nn.functional.normalize(vectors - vectors.mean(0)) * vectors.shape[1] ** 0.5
    return words, nn.functional.pad(vectors, (0, 0, 1, 0))


def _batches(texts: dict[str, list[Document]], stock: Stock, epoch: int) -> list[list[Tagged]]:
    random = Random(epoch)
    runs = [tagged(stock.sentence(item, random), 0) for item in generate(GENERATED, epoch)]
    for guideline, (name, passes) in enumerate(PASSES.items()):
        for document in random.sample(texts[name] * 2, int(passes * len(texts[name]))):
            if random.random() < 0.4:
                document = renamed(document, partial(stock.symbol, random), random)
            parts = excerpts(document, 1) if random.random() < 0.2 else [document]
            runs += [tagged(part, guideline) for part in parts]
    random.shuffle(runs)
    return list(batched(runs, lambda run: len(run.pieces) + GAP, BATCH_WORDS))


def _loss(network: TaggerNetwork, features: Features, batch: list[Tagged]) -> Tensor:
    scores = network(**tensors(features.pack([run.pieces for run in batch])))
    tags = torch.tensor([tag for run in batch for tag in run.tags + [IGNORED] * GAP])
    guidelines = [run.guideline for run in batch for _ in range(len(run.tags) + GAP)]
    return nn.functional.nll_loss(scores[range(len(tags)), guidelines], tags, ignore_index=IGNORED)
