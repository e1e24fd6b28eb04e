"""RIS, as reference managers and databases write it."""

import re
from collections.abc import Iterator

from ppimine.document import Document
from ppimine.readers.references.records import Record
from ppimine.readers.references.tagged import Fields, Tags, read_tagged
from ppimine.readers.source import Source

_TITLES, _ABSTRACTS = ("TI", "T1", "CT", "BT", "ST"), ("AB", "N2")
_GAP = re.compile(r"\bTY(\s{1,3})-")
_MEDLINE = re.compile(r"medline|pubmed|\bnlm\b")
_NOT_MEDLINE = re.compile(r"embase|central|\bpmc\b|proquest|catalog|cinahl|psyc|scopus")
_KINDS = {"Review", "Systematic Review", "Meta-Analysis", "Retracted Publication"}


def read(source: Source) -> Iterator[Document]:
    gap = found[1] if (found := _GAP.search(source.head)) else "  "
    tags = Tags(rf"\s*+([A-Z][A-Z\d]{{1,4}})(?:{gap}|\s\s)[-–]", "TY", "ER", _TITLES + _ABSTRACTS)
    return read_tagged(source, tags, record_of)


def record_of(fields: Fields) -> Record:
    def first(*tags: str) -> str:
        return next(filter(None, map(fields.get, tags)), "")

    def every(*tags: str) -> str:
        return "".join(fields[tag] for tag in tags)

    noted_kinds = _KINDS.intersection(map(str.strip, fields["N1"].splitlines()))  # by EndNote
    return Record(
        title=first(*_TITLES),
        abstract=first(*_ABSTRACTS),
        pmid=first("PMID", "PM") or _provider_pmid(fields),
        doi=first("DO", "DOI"),
        date=every("PY", "Y1", "DA"),
        kinds=every("M3", "PT") + ";".join(noted_kinds),
        notes=every("AN", "ID", "N1", "M1", "M2", "C1", "C2", "U1", "U2"),
        links=every("UR", "L1", "L2", "L3"),
    )


def _provider_pmid(fields: Fields) -> str:
    """A bare number is a PMID only in the tag where the record's database is known to put it."""
    origin = (fields["DB"] + fields["DP"]).lower()
    if "scopus" in origin:
        tag = "C2"
    elif "embase" in origin:
        tag = "C5"
    elif not _MEDLINE.search(origin) or _NOT_MEDLINE.search(origin):
        return ""
    elif "ovid" in origin and not fields["AN"] and len(fields["ID"].strip()) >= 7:
        tag = "ID"  # a shorter one may be the number in a reference manager's library
    else:
        tag = "AN"
    return number if (number := fields[tag].strip()).isdigit() else ""
