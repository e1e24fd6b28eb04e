"""All the verdicts in a store, to find one again and take it back."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from nicegui import ui

from ppimine.display.labels import pair_of
from ppimine.errors import PpimineError
from ppimine.explorer.frame import FIELD
from ppimine.store.store import Store
from ppimine.store.verdicts import Verdict
from ppimine.writers.printable import encodable

_COLUMNS = [
    {"name": name, "field": name, "label": name.title(), "align": "left", "classes": f"of-{name}"}
    for name in ("day", "verdict", "statement", "sentence")
]
_VERDICT_CELL = """
<q-td :props="props" class="text-no-wrap">
    <span :class="'q-mr-sm tag ' + props.value">{{ props.value }}</span>
    <q-btn flat dense no-caps color="primary" label="Take back"
        @click="x => x.detail < 2 && $parent.$emit('withdraw', props.key)" />
</q-td>
"""


class VerdictList:
    def __init__(self, store: Store, withdraw: Callable[[str], Awaitable[None]]) -> None:
        self._store = store
        with ui.expansion("All verdicts", on_value_change=self.refresh) as self._fold:
            field = ui.input("Find a verdict").props(FIELD)
            self._table = ui.table(rows=[], columns=_COLUMNS, row_key="serial", pagination=10)
        self._fold.classes("card given")
        field.on_value_change(lambda event: self._table.set_filter(event.value))
        self._table.props('dense flat wrap-cells no-data-label="There are none yet"')
        self._table.add_slot("body-cell-verdict", _VERDICT_CELL)
        self._table.on("withdraw", lambda event: withdraw(event.args))

    async def refresh(self) -> None:
        if self._fold.value:
            with suppress(PpimineError):  # the queue tells of it
                view = await asyncio.to_thread(self._store.view)
                self._table.rows = list(map(_row, reversed(view.verdicts)))


def _row(verdict: Verdict) -> dict[str, str]:
    claim = verdict.claim
    pair = pair_of(claim.a.symbol or claim.a.text, claim.type, claim.b.symbol or claim.b.text)
    return {
        "serial": verdict.serial,
        "day": verdict.time[:10],
        "verdict": "accepted" if verdict.accepted else "rejected",
        "statement": encodable(f"{pair}: {claim.type}"),
        "sentence": encodable(verdict.sentence),
    }
