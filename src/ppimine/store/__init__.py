"""Findings kept on disk as Parquet parts, and the work units that fill them."""

import os
from pathlib import Path

MANIFEST = "store.json"


def is_store(path: Path) -> bool:
    return os.path.isfile(path / MANIFEST) and os.path.isdir(path / "statements")
