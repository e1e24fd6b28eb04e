"""What a format could not hold."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Omitted:
    number: int
    what: str  # a noun in the singular
    why: str


def statements_left_out(reasons: Counter[str]) -> list[Omitted]:
    return [Omitted(number, "statement", why) for why, number in sorted(reasons.items())]
