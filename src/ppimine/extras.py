"""The optional dependencies."""

from importlib.util import find_spec

from ppimine.errors import PpimineError

_PAPERS = ("joblib", "matplotlib", "platformdirs", "scipy", "sklearn", "threadpoolctl", "torch")
_MODULES = {
    "papers": _PAPERS,
    "train": (*_PAPERS, "gensim", "onnxscript", "transformers"),
    "cluster": ("distributed",),
    "pandas": ("pandas",),
    "web": ("fastapi_offline", "nicegui"),
}


def require(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise PpimineError(
            f'{purpose} needs an extra: run pip install ".[{extra}]" in a clone of ppimine'
        )
