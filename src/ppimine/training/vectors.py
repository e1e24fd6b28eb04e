"""Word vectors from unlabelled text, and the recipe of the two bundled sets."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray

from ppimine.relations.dstk.pmi import window_vectors
from ppimine.relations.vectors import PMI, SKIP_GRAM, WordVectors
from ppimine.syntax.tokens import TOKEN, normal
from ppimine.training.corpora.held_out import HeldOut
from ppimine.training.corpora.unlabelled import paragraphs


def train_vectors(data: Path, work: Path, folder: Path) -> None:
    """CRAFT's articles are left out, since the parser starts from these and is tested there."""
    held_out, key = HeldOut(data).pmids, cache(normal)
    documents = (d for d in paragraphs(data, without="craft") if d.id not in held_out)
    texts = [list(map(key, TOKEN.findall(document.text))) for document in documents]
    folder.mkdir(parents=True, exist_ok=True)
    window_vectors(texts, 20_000).save(folder / PMI.name)
    WordVectors.of(*skip_gram(texts, 50, 30_000)).save(folder / SKIP_GRAM.name)


def skip_gram(
    texts: Iterable[Iterable[str]], width: int, words: int
) -> tuple[list[str], NDArray[np.float32]]:
    """The commonest words, most frequent first, and their vectors."""
    with TemporaryDirectory() as folder:
        tokens = Path(folder, "tokens.txt")
        with tokens.open("w", encoding="utf-8") as out:
            out.writelines(" ".join(text) + "\n" for text in texts)
        model = Word2Vec(
            corpus_file=str(tokens),
            vector_size=width,
            sg=1,
            window=3,
            min_count=3,
            sample=1e-4,
            epochs=5,
            workers=2,
        )
    return model.wv.index_to_key[:words], model.wv.vectors[:words]
