"""A store's folder: its manifest, and the parts of its units, which come and go atomically."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from ppimine.errors import PpimineError
from ppimine.store import MANIFEST
from ppimine.store.schema import FORMAT_VERSION, TABLES

DRAFTS = ".drafts"
REVISION = "+"  # a unit named NAME+MORE takes the place of NAME, and of an earlier NAME+MORE


def read_manifest(path: Path) -> dict[str, Any]:
    """It has the keys `format_version` and `settings`."""
    if not os.path.lexists(path):
        raise PpimineError(f"{path}: no such store; make one with ppimine extract --store")
    try:
        manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
        if (version := manifest["format_version"]) == FORMAT_VERSION:
            return manifest | {"settings": dict(manifest["settings"])}
    except PermissionError as error:
        raise PpimineError(f"{path}: cannot read: {error.strerror}") from error
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise PpimineError(f"{path}: not a store: it has no readable {MANIFEST}") from error
    raise PpimineError(
        f"{path}: store format {version!r}, but this ppimine reads format {FORMAT_VERSION}; "
        "upgrade ppimine"
    )


def create(path: Path, settings: Mapping[str, object]) -> None:
    manifest = {"format_version": FORMAT_VERSION, "settings": settings}
    with writing(path):
        with _draft(path, MANIFEST) as file:
            file.write(json.dumps(manifest, indent=2).encode() + b"\n")
        (path / DRAFTS / MANIFEST).replace(path / MANIFEST)
        for table in TABLES:
            (path / table).mkdir(exist_ok=True)


def committed(path: Path) -> list[str]:
    """The names of the units that count, in order."""
    names = sorted(_units_in(path / "documents"))
    return list({name.partition(REVISION)[0]: name for name in names}.values())


def part(path: Path, table: str, unit: str) -> Path:
    return path / table / f"{unit}.parquet"


def read_part(path: Path, table: str, unit: str, columns: Sequence[str] | None = None) -> pa.Table:
    import pyarrow.parquet as pq  # which is slow to load, and of no use to a query

    try:
        with part(path, table, unit).open("rb") as file:
            return pq.ParquetFile(file).read(columns, use_threads=False)
    except (OSError, pa.ArrowException) as error:
        remedy = f"delete {part(path, 'documents', unit)} and add its inputs again"
        raise PpimineError(f"{part(path, table, unit)}: missing or damaged; {remedy}") from error


def commit(path: Path, unit: str, tables: Mapping[str, pa.Table]) -> None:
    """All that can take time or fill the disk comes before the first part is moved in."""
    import pyarrow.parquet as pq

    with writing(path):
        for table in TABLES:
            with _draft(path, table) as file:
                pq.write_table(tables[table], file, compression="zstd")
        for table in TABLES:
            (path / DRAFTS / table).replace(part(path, table, unit))


def remove(path: Path, unit: str) -> None:
    with writing(path):
        for table in reversed(TABLES):
            part(path, table, unit).unlink(missing_ok=True)


def clear_leftovers(path: Path) -> None:
    """For the one writer alone."""
    shutil.rmtree(path / DRAFTS, ignore_errors=True)
    present = {unit for table in TABLES for unit in _units_in(path / table)}
    for unit in sorted(present - set(committed(path))):
        remove(path, unit)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PpimineError(f"{path}: cannot write: {error.strerror or error}") from error


def _units_in(folder: Path) -> list[str]:
    """A listing that fails must never pass for an empty one."""
    try:
        names = os.listdir(folder)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise PpimineError(f"{folder}: cannot read: {error.strerror}") from error
    parts = (name for name in names if name.endswith(".parquet") and not name.startswith("."))
    return [name.removesuffix(".parquet") for name in parts]


@contextmanager
def _draft(path: Path, name: str) -> Iterator[IO[bytes]]:
    (path / DRAFTS).mkdir(parents=True, exist_ok=True)
    with (path / DRAFTS / name).open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
