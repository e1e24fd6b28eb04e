"""The signs, colours and short words that stand for proteins and their interactions."""

from ppimine.document import TYPES
from ppimine.linking.species import SPECIES

SIGNS = dict.fromkeys(TYPES, "→") | {"binding": "—", "inhibition": "⊣"}
COLOURS = {
    **{"binding": "#5d6b7c", "phosphorylation": "#1765c1", "dephosphorylation": "#0a8ca3"},
    **{"ubiquitination": "#7d45c2", "acetylation": "#c2378f", "methylation": "#77800f"},
    **{"modification": "#7c4f2c", "activation": "#17854a", "inhibition": "#cf3434"},
    "regulation": "#c47a00",
}
SPECIES_NAMES = {taxon: species.name for species in SPECIES for taxon in species.taxa}
LONGEST_LABEL = 22


def pair_of(a: str, type: str, b: str) -> str:
    return f"{a} {SIGNS[type]} {b}"


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"


def species_of(*taxa: int | None) -> str:
    names = (SPECIES_NAMES.get(taxon, f"taxon {taxon}") for taxon in taxa if taxon)
    return " and ".join(dict.fromkeys(names))


def rounded(chance: float) -> str:
    """Never to a certainty."""
    return ">0.99" if chance >= 0.995 else f"{chance:.2f}"
