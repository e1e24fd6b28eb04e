"""Files of many records, where a bad one does not cost the others."""

from dataclasses import dataclass, field

from ppimine.errors import PpimineError

LISTED = 10


@dataclass
class Faults:
    """The bad lines or records of a file, to be named in one error after the rest is read."""

    unit: str
    _cause: str = ""
    _first: list[int] = field(default_factory=list)
    _count: int = 0

    def add(self, number: int, cause: object) -> None:
        self._cause, self._count = self._cause or str(cause), self._count + 1
        self._first = [*self._first, number][: LISTED + 1]

    def check(self) -> None:
        if self._count:
            others = ", ".join(map(str, self._first[1:])) + ", ..." * (self._count > LISTED + 1)
            also = f"; {self._count} bad {self.unit}s, also {others}" if others else ""
            raise PpimineError(f"{self.unit} {self._first[0]}: {self._cause}{also}")
