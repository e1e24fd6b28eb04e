"""The recipe of the bundled pair scorer: a large teacher, distilled into a small student."""

import logging
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import torch

from ppimine.batching import batched
from ppimine.document import Document
from ppimine.mentions.tagger import Tagger
from ppimine.relations.onepass import inputs
from ppimine.relations.onepass.scorer import TOKENIZER
from ppimine.training.corpora.held_out import HeldOut, pmid_of
from ppimine.training.corpora.standoff import read_standoff
from ppimine.training.corpora.unlabelled import paragraphs, records
from ppimine.training.export import export
from ppimine.training.onepass import encoders
from ppimine.training.onepass.events import ANNOTATED, event_examples
from ppimine.training.onepass.examples import Example, from_template, unlabelled
from ppimine.training.onepass.fitting import Learner
from ppimine.training.onepass.network import OnePassNetwork
from ppimine.training.onepass.regulatome import Bag, regulatome_examples, settle
from ppimine.training.templates import generate

TEACHER = "FacebookAI/roberta-base"
STUDENT = "sentence-transformers/all-MiniLM-L6-v2"
STUDENT_LAYERS, STUDENT_UNITS = 4, 768
STUDENT_EPOCHS = 5
TRANSFER = 60_000  # unlabelled sentences that the teacher labels for the student
SHARD = 5_000

_TELLING = re.compile(
    r"bind|bound|interact|associat|complex|ylat|ubiquit|cleav|substrate|recruit|precipitat|ligand"
    r"|dimer|inhibit|activat|regulat|induc|suppress|knock|deplet"
)

log = logging.getLogger(__name__)


def train_onepass(data: Path, work: Path, folder: Path) -> None:
    torch.manual_seed(0)
    tagger, held_out = Tagger(), HeldOut(data)
    gold, bags, identifiers = labelled_examples(data, tagger, held_out)
    teacher = train_teacher(gold, bags, work)
    transfer = _taught(teacher, _transfer_set(data, tagger, held_out), work)
    del teacher
    student = train_student(gold, transfer, work)
    samples = [inputs.arrays(batch) for batch in student.batches(transfer[:2_000])]
    samples.sort(key=lambda sample: -len(sample["tokens"]))
    export(
        student.network, samples, {"tokens": (0, 1), "pairs": (0,)}, folder, "onepass", identifiers
    )
    student.tokenizer.save(str(folder / TOKENIZER))


def train_teacher(gold: list[Example], bags: list[Bag], work: Path) -> Learner:
    """One epoch on the labels that are certain, which settles the bags; then two on all."""
    encoder, tokenizer = encoders.pretrained(TEACHER)
    teacher = Learner(OnePassNetwork(encoder), tokenizer)
    teacher.fit(lambda _: gold + _generated(7_000, 100), 1, 6e-5, work / "teacher-1.pt")
    settle(bags, teacher.label)
    teacher.fit(lambda epoch: gold + _generated(7_000, 101 + epoch), 2, 5e-5, work / "teacher-2.pt")
    return teacher


def train_student(gold: list[Example], transfer: list[Example], work: Path) -> Learner:
    texts = [" ".join(example.parts) for example in gold + transfer + _generated(20_000, 0)]
    encoder, tokenizer = encoders.with_vocabulary_of(texts, STUDENT, STUDENT_LAYERS)
    sample = torch.tensor(tokenizer.encode(" ".join(texts[::200])).ids[: 200 * 40]).view(-1, 40)
    encoders.narrow(encoder, sample, STUDENT_UNITS)
    student = Learner(OnePassNetwork(encoder), tokenizer)
    student.fit(
        lambda epoch: gold + transfer + _generated(25_000, epoch),
        STUDENT_EPOCHS,
        3e-4,
        work / "student.pt",
    )
    return student


def labelled_examples(
    data: Path, tagger: Tagger, held_out: HeldOut
) -> tuple[list[Example], list[Bag], list[str]]:
    """The examples, RegulaTome's unsettled bags, and the IDs of the documents."""
    examples: list[Example] = []
    bags, identifiers = [], []
    for corpus in ANNOTATED:
        for standoff in read_standoff(data / f"relations/{corpus}/{corpus}.tar.gz"):
            if (document := Document(standoff.id, standoff.text)) not in held_out:
                examples += event_examples(standoff, tagger.tag([document])[0], corpus)
                identifiers.append(document.id)
    for record in records(data / "relations/regulatome/train.jsonl.gz"):
        if (document := Document(record["id"], record["text"])) not in held_out:
            found, unsettled = regulatome_examples(tagger.tag([document])[0], record["name_pairs"])
            examples += found
            bags += unsettled
            identifiers.append(pmid_of(document))
    return examples, bags, identifiers


def _generated(count: int, seed: int) -> list[Example]:
    return [example for example in map(from_template, generate(count, seed)) if example.pairs]


def _transfer_set(data: Path, tagger: Tagger, held_out: HeldOut) -> list[Example]:
    """Sentences with two names, from abstracts first; most have a word that may state something."""
    random = Random(0)
    rest = [*paragraphs(data, "fulltext"), *paragraphs(data, "sentences")]
    texts = [*paragraphs(data, "abstracts"), *random.sample(rest, len(rest))]

    def examples() -> Iterator[Example]:
        for chunk in batched((d for d in texts if d not in held_out), lambda _: 1, 200):
            for document in tagger.tag(chunk):
                for _, example in unlabelled(document):
                    text = "".join(example.parts)
                    if len(text) < 450 and (_TELLING.search(text) or random.random() < 0.3):
                        yield example

    return random.sample(chosen := list(islice(examples(), TRANSFER)), len(chosen))


def _taught(teacher: Learner, examples: list[Example], work: Path) -> list[Example]:
    """The teacher's probabilities as targets, kept shard by shard so that a run can go on."""
    for first in range(0, len(examples), SHARD):
        shard, file = examples[first : first + SHARD], work / f"taught-{first}.npy"
        if not file.exists():
            np.save(work / "taught.part.npy", np.concatenate(teacher.label(shard)))
            (work / "taught.part.npy").replace(file)
            log.info("the teacher has labelled %d sentences", first + len(shard))
        ends = np.cumsum([len(example.pairs) for example in shard])
        for example, targets in zip(shard, np.split(np.load(file), ends[:-1]), strict=True):
            example.targets[:] = targets
    return examples
