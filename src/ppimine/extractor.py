"""The stages put together: documents in, the same documents with their findings out."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol

from ppimine.batching import batched
from ppimine.document import MAX_CHARACTERS, Document, Interaction
from ppimine.errors import PpimineError
from ppimine.relations.statements import distinct

File = str | os.PathLike[str]

CHUNK_CHARACTERS = 150_000  # about a hundred abstracts: enough sentences to batch by length
CHARACTERS_AT_ONCE = MAX_CHARACTERS  # in all workers together, which bounds their memory
DOCUMENT_OVERHEAD = 100  # what even an empty document adds to a chunk


class MentionTagger(Protocol):
    def tag(self, documents: Sequence[Document]) -> Sequence[Document]:
        """The documents, in order, with their mentions. Several threads call this at once."""


class PairScorer(Protocol):
    def score(self, documents: Sequence[Document], min_score: float) -> Sequence[Document]:
        """The documents, in order, with their interactions. Several threads call this at once."""


class Extractor:
    """Finds mentions and interactions, with the bundled models unless others are given.

    `model` is a model folder or a pair scorer. Statements under `min_score` are left out; so are
    negated ones and open questions unless asked for, and regulatory ones if `physical` is set.
    `species`, `genes`, `dictionary` and `block` steer the linking of names to IDs.
    `jobs` is the number of threads, by default one for each core.
    """

    def __init__(
        self,
        model: File | PairScorer | None = None,
        *,
        tagger: MentionTagger | None = None,
        min_score: float = 0.5,
        physical: bool = False,
        negated: bool = False,
        speculative: bool = False,
        species: str | int | None = None,
        genes: File | Iterable[File] = (),
        dictionary: File | None = None,
        block: File | None = None,
        jobs: int | None = None,
    ) -> None:
        # Imported here, so that `import ppimine` and `--help` do not wait for ONNX Runtime.
        from ppimine.linking.linker import Linker
        from ppimine.mentions.tagger import Tagger
        from ppimine.relations.folders import open_scorer

        if not 0 <= min_score <= 1:
            raise PpimineError(f"the minimum score must be from 0 to 1, not {min_score}")
        if jobs is not None and jobs < 1:
            raise PpimineError(f"the number of jobs must be 1 or more, not {jobs}")
        if model is None or isinstance(model, str | os.PathLike):
            model = open_scorer(model)
        self._scorer = model
        self._tagger = tagger or Tagger()
        self._linker = Linker(species, genes, dictionary, block)
        self._min_score = min_score
        self._physical, self._negated, self._speculative = physical, negated, speculative
        self._jobs = jobs or cores()

    def extract(self, documents: Iterable[Document | str] | Document | str) -> Iterator[Document]:
        """Yield every document with its findings, in order, reading only a little ahead.

        A string is a text, and its ID is its number, from 1. A document that comes with mentions
        keeps them as they are. An `annotated` one keeps its spans, and they are linked.
        If `documents` raises an error, all that it gave before is yielded first.
        """
        source = [documents] if isinstance(documents, str | Document) else documents
        failure: Exception | None = None

        def until_failure() -> Iterator[Document]:
            nonlocal failure
            try:
                for number, item in enumerate(source, start=1):
                    yield Document(str(number), item) if isinstance(item, str) else item
            except Exception as error:
                failure = error

        pool = ThreadPoolExecutor(self._jobs)
        pending: deque[tuple[int, Future[list[Document]]]] = deque()  # each with its chunk's size
        try:
            for chunk in batched(until_failure(), _size, CHUNK_CHARACTERS):
                size = sum(map(_size, chunk))
                while pending and size + sum(held for held, _ in pending) > CHARACTERS_AT_ONCE:
                    yield from pending.popleft()[1].result()
                pending.append((size, pool.submit(self._process, chunk)))
                if len(pending) > self._jobs:
                    yield from pending.popleft()[1].result()
            while pending:
                yield from pending.popleft()[1].result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if failure:
            raise failure

    def _process(self, chunk: list[Document]) -> list[Document]:
        if (size := len(chunk[0].text)) > MAX_CHARACTERS:  # so large that it is alone in its chunk
            note = f"not read: it has {size:,} characters, and the limit is {MAX_CHARACTERS:,}"
            return [replace(chunk[0], interactions=(), skipped=(note,))]
        bare = [document for document in chunk if _is_bare(document)]
        tagged = map(self._linker.link, self._tagger.tag(bare))
        named = [next(tagged) if _is_bare(x) else self._as_given(x) for x in chunk]
        return list(map(self._reported, self._scorer.score(named, self._min_score)))

    def _as_given(self, document: Document) -> Document:
        return self._linker.link(document) if document.annotated else document

    def _reported(self, document: Document) -> Document:
        statements = distinct(document.interactions, document.mentions)
        return replace(document, interactions=tuple(filter(self._wanted, statements)))

    def _wanted(self, interaction: Interaction) -> bool:
        return (
            (self._negated or not interaction.negated)
            and (self._speculative or not interaction.speculative)
            and (interaction.physical or not self._physical)
        )


def _is_bare(document: Document) -> bool:
    return not (document.mentions or document.annotated)


def _size(document: Document) -> int:
    return len(document.text) + DOCUMENT_OVERHEAD


def cores() -> int:
    """The cores that this process may use, which on a cluster are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
