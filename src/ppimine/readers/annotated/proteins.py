"""Which annotations are proteins, and the many ways in which files spell their IDs."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ppimine.document import Mention, Span
from ppimine.readers.values import string, whole
from ppimine.words import name_key

GIVEN = "given in the file"

field_key = lru_cache(1_000)(name_key)  # "NCBI Gene" and "ncbi_gene" are one field

_PROTEINS = frozenset(
    "gene protein geneorgeneproduct geneproduct geneprotein geneorprotein proteingene ggp prge "
    "geney genen generif stargene ncbigene uniprot individualprotein proteinmolecule enzyme "
    "family familyname genefamily proteinfamily proteinfamilyorgroup "
    "complex proteincomplex twocomponentsystem".split()
)
_GENE_KEYS = "ncbigene ncbigeneidentifier ncbigeneid geneid entrezid identifier cui".split()
_OTHER_KEYS = ["id", "conceptid", "type"]  # a bare number there may be the annotation's own
_ID = re.compile(
    r"(?P<database>(?:(?:ncbi|entrez)[ _]?(?:gene)?|gene)[ _]?(?:id)?:\s?)?(?P<gene>[1-9]\d{0,9})"
    r"(?:\s?\(tax:\s?(?P<taxon>\d{1,9})\))?|(?:fplx|famplex):(?P<family>\S+)",
    re.IGNORECASE | re.ASCII,
)


@lru_cache(1_000)
def is_protein(kind: str) -> bool:
    """Some corpora put the ID into the type: "NCBI gene:7157"."""
    return name_key(kind.partition(":")[0]) in _PROTEINS


def mentions_of(details: Mapping[str, Any], span: Span, text: str) -> list[Mention]:
    """One for each ID, as the linker gives for "ERK1/2"."""
    fields = {field_key(key): value for key, value in details.items()}
    keys = (key for key in _GENE_KEYS + _OTHER_KEYS if key in fields)
    ids = next(filter(None, (identifiers(fields[key], key in _GENE_KEYS) for key in keys)), {})
    bare = Mention(*span, text[slice(*span)])
    if len(ids) != 1:
        return [replace(bare, id=x, taxon=taxon, why=GIVEN) for x, taxon in ids.items()] or [bare]
    ((identifier, taxon),) = ids.items()
    symbol, uniprot, why = (string(fields.get(x)) or None for x in ("symbol", "uniprot", "why"))
    taxon = taxon or whole(fields.get("taxon"))
    return [Mention(*span, bare.text, identifier, symbol, uniprot, taxon, why or GIVEN)]


def identifiers(value: object, bare_numbers: bool = True) -> dict[str, int | None]:
    """The NCBI Gene and FamPlex IDs in a field, each with its taxon: "7157;22059(Tax:10090)"."""
    matches = filter(None, (_ID.fullmatch(x.strip()) for x in re.split("[;,|]", string(value))))
    return {
        f"fplx:{x['family']}" if x["family"] else f"ncbigene:{x['gene']}": whole(x["taxon"])
        for x in matches
        if bare_numbers or x["database"] or x["family"]
    }
