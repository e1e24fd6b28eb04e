"""The CRAFT treebank: each sentence with its constituents, dependencies and lemmas."""

import tarfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ppimine.syntax.parse import Parse
from ppimine.syntax.trees import Tree, from_brackets, from_penn

# These say where on the page a sentence stood, which its words do not tell.
LAYOUT = {"TITLE", "HEADING", "CAPTION"}


def craft_articles(data: Path, part: str) -> list[str]:
    """The PMIDs of a part: train, dev or test, as CRAFT divides its articles."""
    return _files(data)[f"ids/craft-ids-{part}.txt"].split()


def read_craft(data: Path, part: str) -> list[Parse]:
    files = _files(data)
    return [
        parse
        for pmid in craft_articles(data, part)
        for parse in _article(files[f"penn/{pmid}.tree"], files[f"conllu/{pmid}.conllu"])
    ]


@cache
def _files(data: Path) -> dict[str, str]:
    with tarfile.open(data / "treebanks/craft/craft.tar.gz") as archive:
        return {m.name: file.read().decode() for m in archive if (file := archive.extractfile(m))}


def _article(penn: str, conllu: str) -> Iterator[Parse]:
    trees = [from_penn(line)[1] for line in penn.split("\n") if line.strip()]
    for tree, block in zip(trees, conllu.strip().split("\n\n"), strict=True):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        _, words, lemmas, _, tags, _, heads, relations, *_ = zip(*rows, strict=True)
        assert tree.end == len(words)
        governors = tuple(int(head) - 1 for head in heads)
        yield Parse(words, tags, lemmas, governors, relations, _without_layout(tree, tags))


def _without_layout(tree: Tree, tags: tuple[str, ...]) -> Tree:
    brackets = tree.brackets().items()
    return from_brackets(
        tags, {span: [x for x in chain if x not in LAYOUT] for span, chain in brackets}
    )
