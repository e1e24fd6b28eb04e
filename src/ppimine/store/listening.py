"""How a run tells its caller what happens."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ppimine.store.tally import Tally


class Listener:
    """This one keeps the counts and the faults, and shows nothing."""

    def __init__(self) -> None:
        self.tally = Tally()
        self.faults: list[str] = []
        self._log: Callable[[str], None] | None = None

    def expect(self, files: Sequence[Path]) -> None:
        pass

    def advance(self, size: int) -> None:
        """So many more bytes of the files are read."""

    def include(self, tally: Tally) -> None:
        self.tally.include(tally)

    def say(self, line: str) -> None:
        pass

    def warn(self, line: str) -> None:
        self._problem(f"warning: {line}")

    def fault(self, line: str) -> None:
        self.faults.append(line)
        self._problem(f"error: {line}")

    @contextmanager
    def logging(self, log: Callable[[str], None]) -> Iterator[None]:
        """Within the block, `log` gets each warning and fault too."""
        self._log = log
        try:
            yield
        finally:
            self._log = None

    def _problem(self, line: str) -> None:
        self.say(line)
        if self._log:
            self._log(line)
