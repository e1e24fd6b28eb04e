"""Gene tables as users download them: NCBI's gene_info, and HGNC's complete set or custom table."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from ppimine.errors import PpimineError
from ppimine.linking.index import MAX_GENES, Gene, GeneIndex, Kind, Named

HUMAN = 9606
Row = dict[str, str]

# HGNC's custom downloads have other headings than its complete set.
_HEADINGS = {
    "approved symbol": "symbol",
    "approved name": "name",
    "alias symbols": "alias_symbol",
    "alias names": "alias_name",
    "previous symbols": "prev_symbol",
    "previous name": "prev_name",
    "ncbi gene id": "entrez_id",
    "uniprot id": "uniprot_ids",
    "locus type": "locus_type",
}
_NO_PRODUCT = re.compile("pseudo|biological-region|unknown|tRNA|fragile|region")


@contextmanager
def opened_text(path: Path) -> Iterator[TextIO]:
    """Every fault within the block gets the file's name."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            yield file
    except UnicodeError as error:
        raise PpimineError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, zlib.error, csv.Error, PpimineError) as error:
        raise PpimineError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def rows_of(file: TextIO) -> Iterator[Row]:
    """By lower-case heading. Lines above the headings, such as a note on the source, are passed."""
    lines = enumerate(file, start=1)
    for _, line in islice(lines, 20):
        names = [re.sub(r'[#"]|\(.*', "", cell).strip().lower() for cell in line.split("\t")]
        headings = [_HEADINGS.get(name, name) for name in names]
        if {"tax_id", "geneid", "symbol"} <= {*headings} or {"symbol", "entrez_id"} <= {*headings}:
            break
    else:
        raise PpimineError(
            "not a gene table: expected the tab-separated columns tax_id, GeneID and Symbol of "
            "NCBI's gene_info, or symbol and entrez_id (Approved symbol, NCBI Gene ID) of HGNC"
        )
    for number, line in lines:
        if line.strip():
            cells = [cell.strip().strip('"') for cell in line.split("\t")]
            if len(cells) != len(headings):
                raise PpimineError(f"line {number}: {len(cells)} columns, not {len(headings)}")
            row = {name: x for name, x in zip(headings, cells, strict=True) if x not in ("", "-")}
            for name in row.keys() & ("tax_id", "geneid", "entrez_id"):
                if not re.fullmatch("[0-9]{1,10}", row[name]):
                    raise PpimineError(f"line {number}: {name} is {row[name]!r}, not a number")
            yield row


def read_table(path: Path, bundled: GeneIndex) -> list[Named]:
    """A gene that is bundled too keeps what the table does not say of it."""
    with opened_text(path) as file:
        genes = list(islice(filter(None, map(gene_in, rows_of(file))), MAX_GENES + 1))
        if not 0 < len(genes) <= MAX_GENES:
            raise PpimineError(f"a table must have 1 to {MAX_GENES:,} genes; give one organism's")
    for named in genes:
        if old := bundled.gene(named.gene.id):
            named.gene = old._replace(
                symbol=named.gene.symbol, uniprot=named.gene.uniprot or old.uniprot
            )
    return genes


def gene_in(row: Row) -> Named | None:
    """None for a pseudogene, a region or a withdrawn entry."""
    number, kind = (
        row.get("geneid") or row.get("entrez_id"),
        row.get("type_of_gene") or row.get("locus_type", ""),
    )
    if (
        not (number and "symbol" in row)
        or _NO_PRODUCT.search(kind)
        or "ithdrawn" in row.get("status", "")
    ):
        return None

    def listed(separator: str, *columns: str) -> list[str]:
        return [x for column in columns for x in re.split(separator, row.get(column, "")) if x]

    symbols = listed(r"\||, ", "alias_symbol", "prev_symbol") + listed(
        r"\|", "synonyms", "locustag"
    )
    others = listed(r'\||", "', "alias_name", "prev_name", "other_designations")
    accessions = listed(r"\||, ", "uniprot_ids")
    gene = Gene(
        f"ncbigene:{number}",
        row["symbol"],
        int(row.get("tax_id", HUMAN)),
        accessions[0] if len(accessions) == 1 else None,
    )
    names = [
        (gene.symbol, Kind.SYMBOL),
        *((x, Kind.NAME) for x in listed(r"\|", "name", "description")),
    ]
    return Named(gene, names + [(name, Kind.ALIAS) for name in symbols + others])
