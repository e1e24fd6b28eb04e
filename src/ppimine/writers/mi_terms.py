"""The terms of the PSI-MI ontology that stand for a statement, as MITAB spells them."""

from typing import NamedTuple


def _term(number: int, name: str) -> str:
    return f'psi-mi:"MI:{number:04}"({name})'


TEXT_MINING = _term(87, "predictive text mining")
PROTEIN = _term(326, "protein")
MOLECULE_SET = _term(1304, "molecule set")
NO_ROLE = _term(499, "unspecified role")


class Terms(NamedTuple):
    type: str
    roles: tuple[str, str] = (NO_ROLE, NO_ROLE)
    mechanism: str = ""
    effect: str = ""


def _reaction(number: int, name: str) -> Terms:
    roles = _term(501, "enzyme"), _term(502, "enzyme target")
    return Terms(_term(number, f"{name} reaction"), roles)


def _regulation(effect: str = "") -> Terms:
    """MITAB demands a mechanism with this type; the text gives none, so it is the most general."""
    roles = _term(2274, "regulator"), _term(2275, "regulator target")
    mechanism = _term(2245, "causal regulatory mechanism")
    return Terms(_term(2286, "functional association"), roles, mechanism, effect)


TERMS = {
    "binding": Terms(_term(915, "physical association")),
    "phosphorylation": _reaction(217, "phosphorylation"),
    "dephosphorylation": _reaction(203, "dephosphorylation"),
    "ubiquitination": _reaction(220, "ubiquitination"),
    "acetylation": _reaction(192, "acetylation"),
    "methylation": _reaction(213, "methylation"),
    "modification": _reaction(414, "enzymatic"),
    "activation": _regulation(_term(2235, "up-regulates")),
    "inhibition": _regulation(_term(2240, "down-regulates")),
    "regulation": _regulation(),
}
