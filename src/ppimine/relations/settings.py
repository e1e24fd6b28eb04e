"""The settings of each method. Those of the papers are the defaults."""

from dataclasses import dataclass
from typing import ClassVar

from ppimine.errors import PpimineError

FEATURE_GROUPS = ("lexical", "dependency", "parse", "semantic", "entity")
STOPS = ("validation", "training")
KERNELS = ("composite", "feature", "dstk")
TREES = ("dependency", "path", "phrase", "sentence")


@dataclass(frozen=True)
class OnePassSettings:
    method: ClassVar[str] = "onepass"

    epochs: int = 5
    rate: float = 7e-5

    def __post_init__(self) -> None:
        _within("epochs", self.epochs, 1, 1_000)


@dataclass(frozen=True)
class DcnnSettings:
    """Choi's Table 5 and section 4.2."""

    method: ClassVar[str] = "dcnn"

    window: int = 5
    h1: int = 100
    h2: int = 100
    features: tuple[str, ...] = FEATURE_GROUPS[:4]
    rate: float = 0.001
    dropout: float = 0.2
    patience: int = 5
    epochs: int = 50
    stop_on: str = STOPS[0]

    def __post_init__(self) -> None:
        check_choice("window", self.window, (1, 3, 5, 7, 9, 11, 13, 15))
        _within("h1", self.h1, 1, 2_000)
        _within("h2", self.h2, 1, 2_000)
        _within("epochs", self.epochs, 1, 1_000)
        check_choice("stop-on", self.stop_on, STOPS)
        for group in self.features:
            check_choice("features", group, FEATURE_GROUPS)


@dataclass(frozen=True)
class DstkSettings:
    method: ClassVar[str] = "dstk"

    kernel: str = KERNELS[0]
    dimension: int = 1024
    decay: float = 0.4  # the paper's lambda
    tree: str = TREES[0]

    def __post_init__(self) -> None:
        check_choice("kernel", self.kernel, KERNELS)
        _within("dimension", self.dimension, 16, 8_192)
        _within("decay", self.decay, 0.01, 1)
        check_choice("tree", self.tree, TREES)


Settings = OnePassSettings | DcnnSettings | DstkSettings

METHODS: dict[str, type[Settings]] = {
    kind.method: kind for kind in (OnePassSettings, DcnnSettings, DstkSettings)
}


def check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise PpimineError(f"{name}: {value!r} is not one of {', '.join(map(str, choices))}")


def _within(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise PpimineError(f"{name} must be from {low} to {high}, not {value}")
