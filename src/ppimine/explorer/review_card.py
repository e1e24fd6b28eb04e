"""A statement that awaits its verdict, with the corrections made so far."""

from functools import partial

from nicegui import ui

from ppimine.display.labels import COLOURS, SIGNS
from ppimine.display.markup import Row, sentence_of, text
from ppimine.document import TYPES, Mention
from ppimine.errors import PpimineError
from ppimine.explorer import wording
from ppimine.explorer.curation import NO_ID, Correction
from ppimine.explorer.frame import FIELD, box, line, notice, rich

TYPE_KEYS = dict(zip("1234567890", TYPES, strict=True))
FIELD_KEYS = {"a": "x", "b": "y"}


def key_button(label: str, key: str, classes: str = "") -> ui.element:
    """A click goes the same way as its key, through the same checks."""
    with box(f"key {classes}", "button") as button:
        ui.html(key.upper(), tag="kbd", sanitize=False)
        line(label)
    return button.on("click", js_handler=f"() => ppimine.press('{key}')")


class ReviewCard:
    def __init__(self, row: Row) -> None:
        self._row, self.correction = row, Correction()
        rich(sentence_of(row), "sentence large")
        rich(f"{wording.source_of(row)} · {wording.place_and_score(row)}", "faint")
        self._claim = box("claim")
        with box("row-of verdicts"):
            key_button("Accept", "a", "accept")
            key_button("Reject", "r", "reject")
            key_button("Skip", "s")
        line("Correct it before you accept", "title")
        with box("row-of"):
            self._types = {name: key_button(name, key, "small") for key, name in TYPE_KEYS.items()}
            key_button("reverse the direction", "v", "small")
        with box("row-of fields"):
            for side, key in FIELD_KEYS.items():
                field = ui.input(f"{row[side]} is really…")
                field.props(f"{FIELD} data-key={key} spellcheck=false")
                field.props["hint"] = f"A symbol, an ID, “mouse”, “rat Tp53”, or “{NO_ID}”"
                field.on_value_change(partial(self._typed, side, field)).on("blur", self._show)
                with field.add_slot("prepend"):
                    ui.html(key.upper(), tag="kbd", sanitize=False)
        self._show()

    def press(self, key: str) -> None:
        self.correction.type = TYPE_KEYS.get(key, self.correction.type)
        self.correction.reverse ^= key == "v"
        self._show()

    def _typed(self, side: str, field: ui.input) -> None:
        setattr(self.correction, side, field.value or "")

    def _show(self) -> None:
        with self._claim.clear():
            try:
                claim = self.correction.applied(self._row)
            except PpimineError as error:
                notice(str(error))
                return
            first, second = "ba" if self.correction.reverse else "ab"
            _partner(claim.a, first)
            with box("relation").style(f"color: {COLOURS[claim.type]}"):
                line(SIGNS[claim.type], "sign")
                line(claim.type)
            _partner(claim.b, second)
        for name, button in self._types.items():
            button.props["aria-pressed"] = str(name == claim.type).lower()


def _partner(mention: Mention, side: str) -> None:
    with box("partner"):
        rich(f'<mark class="{side}">{text(mention.symbol or mention.text)}</mark>', "name")
        rich(wording.identity(mention.id, mention.uniprot, mention.taxon), "faint")
