"""Model folders: a manifest with a format version, the weights, and what they trained on."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ppimine.errors import PpimineError

# Unless told so before it is imported, ONNX Runtime keeps a device ID and reports to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

ASSETS = Path(__file__).parent / "assets"
FORMAT_VERSION = 1
MANIFEST = "model.json"
NETWORK = "model.onnx"
TRAINED_ON = "documents.txt"


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        version, _ = manifest["format_version"], manifest["method"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise PpimineError(f"{folder}: not a model folder: no readable {MANIFEST}") from error
    if version != FORMAT_VERSION:
        raise PpimineError(
            f"{folder}: model format {version!r}, but this ppimine reads format {FORMAT_VERSION}; "
            "upgrade ppimine"
        )
    return manifest


def write_manifest(folder: Path, method: str, documents: Iterable[str], **details: object) -> None:
    """`documents` tell what the model trained on, so that it is never scored on the same."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / TRAINED_ON).write_text("\n".join(sorted(set(documents))) + "\n", "utf-8")
    manifest = {"format_version": FORMAT_VERSION, "method": method, **details}
    (folder / MANIFEST).write_text(json.dumps(manifest) + "\n")


def trained_on(folder: Path) -> set[str]:
    with undamaged(folder / TRAINED_ON):
        return set((folder / TRAINED_ON).read_text("utf-8").splitlines())


@contextmanager
def undamaged(path: Path) -> Iterator[None]:
    """For loading: ONNX Runtime, tokenizers and NumPy have no narrower base class for errors."""
    try:
        yield
    except Exception as error:
        raise PpimineError(f"{path}: missing or damaged") from error


def open_model(folder: Path, method: str) -> onnxruntime.InferenceSession:
    """A session that runs on the calling thread, so that each worker thread keeps one core busy."""
    if (found := read_manifest(folder)["method"]) != method:
        raise PpimineError(f"{folder}: holds a {found!r} model, not a {method!r} model")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every input shape
    with undamaged(folder / NETWORK):
        return onnxruntime.InferenceSession(
            folder / NETWORK,
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is several times slower
        )
