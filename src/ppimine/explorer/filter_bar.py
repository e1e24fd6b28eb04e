"""The controls that narrow a network."""

from collections.abc import Awaitable, Callable
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from ppimine.document import SECTIONS, TYPES
from ppimine.explorer.frame import FIELD, QUIET, box
from ppimine.explorer.neighbourhood import SIZES, Shown
from ppimine.linking.species import SPECIES

_SWITCHES = {
    "physical": "Only physical interactions",
    "among": "Only among the searched proteins",
    "accepted": "Only accepted statements",
    "reviews": "Count review articles",
    "families": "Show a gene's families too",
    "orthologs": "Merge mouse and rat genes into human",
}
_MORE = (*_SWITCHES, "species", "sections", "since", "until")


class FilterBar:
    def __init__(self, change: Callable[..., Awaitable[None]]) -> None:
        self._change, self._setting = change, False
        self._controls: dict[str, ValueElement[Any]] = {}
        self._select("types", "Types", TYPES, multiple=True).classes("wide")
        self._select("min_confidence", "Confidence from", (0.0, 0.5, 0.7, 0.8, 0.9, 0.99))
        self._select("min_papers", "Papers from", (1, 2, 3, 5, 10))
        self._select("limit", "Most edges", SIZES)
        self._more = ui.button(icon="tune").props(QUIET)
        with self._more, ui.menu(), box("more"):
            for name, label in _SWITCHES.items():
                self._add(name, ui.checkbox(label).props("dense"))
            self._select("species", "Species", tuple(x.name for x in SPECIES)).props("clearable")
            self._select("sections", "Sections", SECTIONS, multiple=True)
            with box("row-of"):
                for name, label in (("since", "From year"), ("until", "Until year")):
                    self._add(name, ui.number(label, precision=0).props(f"{FIELD} debounce=700"))
            ui.button("Reset all filters", on_click=self._reset).props(QUIET)

    def set(self, shown: Shown) -> None:
        self._setting = True
        for name, control in self._controls.items():
            value = getattr(shown, name)
            if isinstance(control, ui.select) and value and not control.multiple:
                control.set_options(sorted({*control.options, value}))
            control.value = value
        self._setting = False
        used = len(shown.model_dump(include={*_MORE}, exclude_defaults=True))
        self._more.text = f"More filters ({used} on)" if used else "More filters"

    def _select(
        self, name: str, label: str, choices: tuple[Any, ...], multiple: bool = False
    ) -> ui.select:
        select = ui.select(list(choices), label=label, multiple=multiple, clearable=multiple)
        self._add(name, select.props(f"{FIELD} options-dense").classes("filter"))
        return select

    def _add(self, name: str, control: ValueElement[Any]) -> None:
        def changed() -> Awaitable[None] | None:
            value = getattr(Shown(), name) if control.value is None else control.value
            return None if self._setting else self._change(**{name: value})

        self._controls[name] = control.on_value_change(changed)

    def _reset(self) -> Awaitable[None]:
        return self._change(**Shown().model_dump(include={*self._controls}))
