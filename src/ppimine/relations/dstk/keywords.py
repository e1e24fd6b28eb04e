"""Interaction keywords. The paper lists none, so this list is the project's own."""

import re

_STEMS = """
    abolish abrogat acetylat activat affect affinit agonis anchor antagoni assembl associat attach
    attenuat augment bind block bound cataly cleav cofactor colocali complex conjugat contact
    control convert coupl crosslink deacetylat decreas degrad demethylat depend dephosphorylat
    destabili dimer diminish disrupt dissociat dock downregulat effect elevat elicit engag enhanc
    evok glycosylat heterodimer homodimer hydroly immunoprecipitat impair inactivat increas induc
    influenc inhibit initiat interact interfere ligand ligat link mediat methylat modif modulat
    oligomeri partner phosphorylat potentiat precipitat prevent promot recogni recruit reduc regulat
    releas repress requir respon sequest stabili stimulat substrate sumoylat suppress target tether
    transactivat transcribe trigger ubiquitinat ubiquitylat upregulat
""".split()
_LOOKALIKES = "boundar|complexit|effective|promoter|reductase|stabilit"
_KEYWORD = re.compile(rf"(?:co-?|auto)?(?!{_LOOKALIKES})({'|'.join(_STEMS)})[a-z]*")


def keyword(word: str) -> str | None:
    """The stem of a word in normal form, if it is a keyword: "interact" for "interactions"."""
    found = _KEYWORD.fullmatch(word)
    return found[1] if found else None
