"""Units go to the workers a few at a time, and their results come back in order."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Protocol

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.store.units import Done, Entry, Failed, Unit, Work

Pending = Callable[[], Done | Failed]  # waits for the result

IN_FLIGHT = 3  # units for each worker, so that one slow unit does not leave the others idle
KILLED = Failed("not read: it killed its worker, perhaps for want of memory")

_HARMLESS = [Entry(Document("", "JAK2 binds STAT5A."), 0, "", "", 0, False)]


class Workers(Protocol):
    def count(self) -> int:
        """How many units can run at once just now."""

    def submit(self, job: bytes) -> Pending:
        """Have `units.in_worker` run on it. If that keeps killing workers, the result is KILLED."""


def results(
    units: Iterator[Unit], work: Work, workers: Workers
) -> Iterator[tuple[Unit, Done | Failed]]:
    """A unit that fails is halved until the fault lies with a single document."""

    def submitted(unit: Unit) -> tuple[Unit, Pending]:
        return unit, workers.submit(pickle.dumps((work, unit)))

    pending: deque[tuple[Unit, Pending]] = deque()
    while True:
        room = IN_FLIGHT * max(1, workers.count()) - len(pending)
        pending.extend(map(submitted, islice(units, max(0, room))))
        if not pending:
            return
        unit, wait = pending.popleft()
        result = wait()
        if result == KILLED and submitted(_HARMLESS)[1]() == KILLED:
            raise PpimineError("the workers die whatever they read; they may need more memory")
        if isinstance(result, Failed) and (half := len(unit) // 2):
            pending.extendleft(reversed([submitted(unit[:half]), submitted(unit[half:])]))
        else:
            yield unit, result


class NoWorkers:
    """For an input too small to pay for starting a process."""

    def __init__(self, run: Callable[[Unit], Done | Failed]) -> None:
        self._run = run

    def count(self) -> int:
        return 1

    def submit(self, job: bytes) -> Pending:
        return lambda: self._run(pickle.loads(job)[1])
