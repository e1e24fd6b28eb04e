"""Web of Science's tagged plain text (.txt, .ciw). Its other exports are tables."""

from collections.abc import Iterator

from ppimine.document import Document
from ppimine.readers.references.records import Record
from ppimine.readers.references.tagged import Fields, Tags, read_tagged
from ppimine.readers.source import Source

_TAGS = Tags(r"([A-Z][A-Z\d])(?=\s|$)", "PT", "ER", ("TI", "AB"))


def read(source: Source) -> Iterator[Document]:
    return read_tagged(source, _TAGS, _record)


def _record(fields: Fields) -> Record:
    return Record(
        title=fields["TI"],
        abstract=fields["AB"],
        pmid=fields["PM"],
        doi=fields["DI"],
        date=fields["PY"] + fields["PD"] + fields["EA"],
        kinds=fields["DT"],
        notes=fields["UT"],
    )
