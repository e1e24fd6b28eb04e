"""Files as labelled corpora, for `train` and `evaluate`."""

import os
from pathlib import Path

from ppimine.corpus import Corpus, LabelledPair
from ppimine.errors import PpimineError
from ppimine.readers.annotated import corpus
from ppimine.readers.source import extension, opened


def read_corpora(*inputs: str | os.PathLike[str]) -> list[Corpus]:
    """The labelled corpora of XML files, or of those directly in a folder.

    Files with one `source`, such as a train and a test file, join into one corpus.
    """
    joined: dict[str, tuple[LabelledPair, ...]] = {}
    for path in (file for given in inputs for file in _corpus_files(Path(given))):
        try:
            with opened(path) as source:
                part = corpus.read_labels(source.file, path.name.partition(".")[0])
        except PpimineError as error:
            raise PpimineError(f"{path}: {error}") from error
        if not part.pairs:
            raise PpimineError(f"{path}: no sentence has a labelled pair of entities")
        earlier = joined.get(part.name, ())
        if twice := {pair.document for pair in earlier} & {pair.document for pair in part.pairs}:
            raise PpimineError(f"{path}: document {min(twice)} of {part.name} was given before")
        joined[part.name] = earlier + part.pairs
    return [Corpus(name, pairs) for name, pairs in joined.items()]


def _corpus_files(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    if files := sorted(file for file in path.glob("[!.]*") if extension(file.name) == ".xml"):
        return files
    raise PpimineError(f"{path}: the folder has no corpus (.xml or .xml.gz)")
