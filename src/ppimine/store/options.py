"""All that decides a store's results, and how it is compared: files by content, not by path."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.linking.species import species_called
from ppimine.models import ASSETS
from ppimine.relations.onepass.scorer import BUNDLED

Settings = Mapping[str, object]


@dataclass(frozen=True)
class Options:
    model: Path | None
    min_score: float
    physical: bool
    species: str | int | None
    genes: tuple[Path, ...]
    dictionary: Path | None
    block: Path | None
    given_mentions: bool

    def extractor(self, jobs: int | None) -> Extractor:
        return Extractor(
            self.model,
            min_score=self.min_score,
            physical=self.physical,
            negated=True,
            speculative=True,
            species=self.species,
            genes=self.genes,
            dictionary=self.dictionary,
            block=self.block,
            jobs=jobs,
        )

    def settings(self) -> Settings:
        return {
            "model": _content(_files_in(self.model or BUNDLED)),
            "tagger": _content(_files_in(ASSETS / "tagger")),
            "gene index": _content(_files_in(ASSETS / "genes")),
            "--min-score": float(self.min_score),
            "--physical": bool(self.physical),
            "--species": None if self.species is None else species_called(self.species).name,
            "--genes": _content(self.genes),
            "--dictionary": self.dictionary and _content([self.dictionary]),
            "--block": self.block and _content([self.block]),
            "--given-mentions": bool(self.given_mentions),
        }

    def absolute(self) -> "Options":
        """For a worker, whose working directory may be another."""
        model, dictionary, block = (
            path and path.resolve() for path in (self.model, self.dictionary, self.block)
        )
        genes = tuple(path.resolve() for path in self.genes)
        return replace(self, model=model, genes=genes, dictionary=dictionary, block=block)


def differences(theirs: Settings, ours: Settings) -> str:
    """Empty if there are none."""
    return "; ".join(
        f"{name} ({_shown(theirs.get(name))} there, {_shown(ours.get(name))} here)"
        for name in {**ours, **theirs}
        if theirs.get(name) != ours.get(name)
    )


def file_hash(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise PpimineError(f"{path}: {error.strerror}") from error


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.is_file())


def _content(files: Iterable[Path]) -> str | None:
    hashes = ""
    for path in files:
        if os.path.exists(path) and not os.path.isfile(path):
            raise PpimineError(
                f"{path}: a store needs a regular file here, since it reads it twice"
            )
        hashes += file_hash(path)
    return f"content {hashlib.sha256(hashes.encode()).hexdigest()[:16]}" if hashes else None


def _shown(value: object) -> str:
    return (
        "not given" if value is None or value is False else "given" if value is True else f"{value}"
    )
