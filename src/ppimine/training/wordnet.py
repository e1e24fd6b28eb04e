"""The recipe of the bundled hypernym table, from WordNet's database files (see wndb(5WN))."""

import gzip
import json
from collections.abc import Iterator
from itertools import pairwise, takewhile
from pathlib import Path

from ppimine.relations.dcnn.wordnet import HYPERNYMS

HYPERNYM_POINTERS = ("@", "@i")


def compile_hypernyms(wordnet: Path, work: Path, folder: Path) -> None:
    """`wordnet` holds index.noun, data.noun, index.verb and data.verb. Phrases are left out."""
    table = {}
    for part in ("noun", "verb"):
        parents = {fields[0]: _parent(fields) for fields in _entries(wordnet / f"data.{part}")}
        for lemma, letter, senses, *rest in _entries(wordnet / f"index.{part}"):
            if "_" not in lemma and (parent := parents[rest[-int(senses)]]):
                table[f"{lemma} {letter}"] = f"{parent}-{letter}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / HYPERNYMS.name).write_bytes(gzip.compress(json.dumps(table).encode(), mtime=0))
    notice = takewhile(_is_notice, (wordnet / "index.noun").read_text().splitlines())
    (folder / "LICENSE").write_text("".join(f"{line[4:].strip()}\n" for line in notice))


def _entries(path: Path) -> Iterator[list[str]]:
    lines = path.read_text().splitlines()
    return (line.partition("|")[0].split() for line in lines if not _is_notice(line))


def _is_notice(line: str) -> bool:
    return line.startswith(" ")


def _parent(fields: list[str]) -> str | None:
    return next(
        (target for symbol, target in pairwise(fields) if symbol in HYPERNYM_POINTERS), None
    )
