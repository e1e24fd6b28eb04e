"""What a format could not hold."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Omitted:
    number: int
    what: str  # a noun in the singular
    why: str


def omitted(what: str, reasons: Counter[str]) -> list[Omitted]:
    return [Omitted(number, what, why) for why, number in sorted(reasons.items()) if number]
