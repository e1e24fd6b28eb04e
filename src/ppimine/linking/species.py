"""The organisms that ppimine knows, and the words that name them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ppimine.errors import PpimineError


@dataclass(frozen=True, eq=False)
class Species:
    """`taxa` has its own, then those of its strains. `table` is its gene_info file at NCBI."""

    name: str
    taxa: tuple[int, ...]
    words: str
    table: str | None = None


class Naming(NamedTuple):
    start: int
    end: int
    species: Species


_VERTEBRATES = "Non-mammalian_vertebrates"
_HUMAN_CELLS = "hela hek293 hek293t 293t hepg2 jurkat huvec huvecs a549 hct116 u2os k562"

HUMAN = Species(
    "human",
    (9606,),
    f"human humans sapiens patient patients women {_HUMAN_CELLS}",
    "Mammalia/Homo_sapiens",
)
MOUSE = Species(
    "mouse",
    (10090,),
    "mouse mice murine musculus mefs nih3t3 3t3 raw264 c2c12 c57bl balb",
    "Mammalia/Mus_musculus",
)
RAT = Species(
    "rat", (10116,), "rat rats rattus norvegicus pc12 h9c2 wistar", "Mammalia/Rattus_norvegicus"
)
YEAST = Species(
    "yeast",
    (4932, 559292),
    "yeast yeasts saccharomyces cerevisiae",
    "Fungi/Saccharomyces_cerevisiae",
)
FISSION_YEAST = Species("fission-yeast", (4896, 284812), "schizosaccharomyces pombe")
ARABIDOPSIS = Species("arabidopsis", (3702,), "arabidopsis thaliana", "Plants/Arabidopsis_thaliana")
RICE = Species("rice", (4530, 39947), "rice oryza")
SPECIES = (
    *(HUMAN, MOUSE, RAT, YEAST, FISSION_YEAST, ARABIDOPSIS, RICE),
    Species("maize", (4577,), "maize zea mays", "Plants/Zea_mays"),
    Species(
        "fly", (7227,), "drosophila melanogaster fly flies", "Invertebrates/Drosophila_melanogaster"
    ),
    Species("worm", (6239,), "caenorhabditis elegans", "Invertebrates/Caenorhabditis_elegans"),
    Species("zebrafish", (7955,), "zebrafish danio rerio", f"{_VERTEBRATES}/Danio_rerio"),
    Species("xenopus", (8355,), "xenopus laevis", f"{_VERTEBRATES}/Xenopus_laevis"),
    Species("chicken", (9031,), "chicken chickens chick gallus", f"{_VERTEBRATES}/Gallus_gallus"),
    Species("cow", (9913,), "cow cows cattle bovine taurus", "Mammalia/Bos_taurus"),
    Species("pig", (9823,), "pig pigs porcine swine scrofa", "Mammalia/Sus_scrofa"),
    Species(
        "e-coli",
        (562, 511145, 83333),
        "escherichia coli",
        "Archaea_Bacteria/Escherichia_coli_str._K-12_substr._MG1655",
    ),
)
BUNDLED_SPECIES = frozenset((HUMAN, MOUSE, RAT))

# The rest have no genes. They only tell whether a protein may be taken for a mammal's, and whose.
MAMMAL = Species(
    "mammal",
    (),
    "mammal mammals mammalian vertebrate vertebrates tumor tumors tumour tumours leukemia liver "
    "kidney lymphocytes macrophages fibroblasts syndrome clinical cytokine cytokines",
)
TUMOUR = Species(
    "tumour",
    (),
    "cancer cancers carcinoma carcinomas adenocarcinoma xenograft xenografts nude glioma melanoma "
    "glioblastoma lymphoma myeloma neuroblastoma osteosarcoma hepatoma",
)
KNOCKOUT = Species("knockout", (), "knockout deficient transgenic")
VIRUS = Species(
    "virus",
    (),
    "virus viruses viral hiv hcv hbv hpv hsv ebv htlv sars influenza adenovirus papillomavirus",
)
HINTS = (MAMMAL, TUMOUR, KNOCKOUT, VIRUS)
_OTHERS = {
    "animal": "sheep ovine canine feline equine mosquito anopheles bombyx",
    "plant": "plant plants seedlings tobacco nicotiana tomato wheat barley soybean potato medicago "
    "chlamydomonas physcomitrella chloroplast chloroplasts",
    "fungus": "candida albicans aspergillus neurospora cryptococcus fusarium pichia kluyveromyces",
    "bacterium": "bacillus subtilis pseudomonas salmonella mycobacterium streptococcus caulobacter "
    "staphylococcus vibrio synechocystis helicobacter thermus thermotoga yersinia listeria "
    "neisseria shigella streptomyces clostridium agrobacterium legionella sulfolobus archaeal",
    "protist": "plasmodium falciparum trypanosoma leishmania toxoplasma dictyostelium tetrahymena",
}

_ALL = (*SPECIES, *HINTS, *(Species(name, (), words) for name, words in _OTHERS.items()))
_BY_WORD = {word.encode(): species for species in _ALL for word in species.words.split()}
_LETTERS = bytes(
    ord(c.lower() if c.isascii() and c.isalnum() else " ") for c in map(chr, range(256))
)
# An organism as a tool of the laboratory, or its word in another sense.
_TOOL = re.compile(
    rb"yeast (?:\w+ )?(?:hybrid|interaction|screen)|hybrid (?:\w+ )?in yeast"
    rb"|bovine (?:serum|papilloma)|guinea pig|xenopus (?:laevis )?oocyte|polyposis coli"
    rb"|human (?:immunodef|papilloma|cytomegalo|herpes|adenov|t cell l)|plant homeo|tobacco smok"
    rb"|(?:mouse|murine|rat) (?:monoclonal|antibod|anti |double minute|leukemia virus|sarcoma)"
    rb"|(?:expressed|produced|purified|expression) (?:in|from) (?:escherichia|e) +coli"
)


def named_species(text: str) -> list[Naming]:
    """Each word that names an organism, in order."""
    letters = b" %b " % text.encode("ascii", "replace").translate(_LETTERS)
    words = _BY_WORD.keys() & letters.split()
    fission = b"pombe" in words or b"fission yeast" in letters
    named = []
    for word in words:
        species, at = _BY_WORD[word], -1
        while (at := letters.find(b" %b " % word, at + 1)) >= 0:
            tools = _TOOL.finditer(letters, max(at - 30, 0), at + 40)
            if not any(tool.start() <= at + 1 < tool.end() for tool in tools):
                named.append(
                    Naming(
                        at,
                        at + len(word),
                        FISSION_YEAST if fission and word == b"yeast" else species,
                    )
                )
    return sorted(named, key=lambda naming: naming.start)


def species_called(name: str | int) -> Species:
    """By its name here, its Latin name or its NCBI taxon."""
    words = re.findall(r"[a-z]+|\d+", str(name).lower())
    for species in SPECIES:
        latin = (species.table or "").partition("/")[2].lower().split("_")[:2]
        if words and words in (species.name.split("-"), latin, *([str(x)] for x in species.taxa)):
            return species
    if len(words) == 1 and words[0].isdigit():
        return Species(f"taxon {words[0]}", (int(words[0]),), "")
    choices = ", ".join(species.name for species in SPECIES)
    raise PpimineError(f"unknown species {name!r}; give one of {choices}, or an NCBI taxon number")
