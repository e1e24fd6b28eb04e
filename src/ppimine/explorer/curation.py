"""One curator's way through a store's queue. Everything here waits for the store."""

from dataclasses import dataclass, field
from typing import Any

from ppimine.display.markup import Row
from ppimine.document import Mention
from ppimine.explorer.parameters import Search
from ppimine.explorer.wording import claim_of
from ppimine.store.judging import corrected
from ppimine.store.store import Store
from ppimine.store.verdicts import Claim

BATCH = 50
NO_ID = "none"


@dataclass
class Correction:
    """`a` and `b` are as typed, and empty where the partner is right."""

    type: str | None = None
    a: str = ""
    b: str = ""
    reverse: bool = False

    def options(self) -> dict[str, Any]:
        typed = {"a": self.a.strip(), "b": self.b.strip()}
        partners = {x: "" if text.lower() == NO_ID else text or None for x, text in typed.items()}
        return {"type": self.type, "reverse": self.reverse, **partners}

    def applied(self, row: Row) -> Claim:
        keys = ("_start", "_end", "", "_id", "_symbol", "_uniprot", "_taxon")
        a, b = (Mention(*(row[x + key] for key in keys)) for x in "ab")
        return corrected(Claim(row["type"], a, b), **self.options())


@dataclass(frozen=True)
class Step:
    action: str  # accepted, rejected or skipped
    row: Row
    serial: str | None
    claim: str


@dataclass
class Curation:
    store: Store
    search: Search
    steps: list[Step] = field(default_factory=list)
    waiting: list[Row] = field(default_factory=list)

    def refill(self) -> None:
        if not self.waiting:
            skipped = {step.row["statement"] for step in self.steps if not step.serial}
            options = self.search.options(limit=BATCH + 2 * len(skipped))
            rows = self.store.queue(*self.search.protein, **options).to_pylist()
            distinct = {row["statement"]: row for row in rows if row["statement"] not in skipped}
            self.waiting = list(distinct.values())

    def accept(self, correction: Correction) -> None:
        claim = correction.applied(self.waiting[0])
        serial = self.store.accept(self.waiting[0]["statement"], **correction.options())
        self._pass("accepted", serial, {"a": claim.a.text, "b": claim.b.text, "type": claim.type})

    def reject(self) -> None:
        self._pass("rejected", self.store.reject(self.waiting[0]["statement"]))

    def skip(self) -> None:
        self._pass("skipped", None)

    def undo(self) -> None:
        if serial := self.steps[-1].serial:
            self.store.undo(serial)
        self.waiting.insert(0, self.steps.pop().row)

    def withdraw(self, serial: str) -> None:
        """Any verdict in the store. Its statement goes back to its place in the queue."""
        self.store.undo(serial)
        self.steps = [step for step in self.steps if step.serial != serial]
        self.waiting = []

    def _pass(self, action: str, serial: str | None, claim: Row | None = None) -> None:
        row = self.waiting.pop(0)
        self.steps.append(Step(action, row, serial, claim_of(claim or row)))
