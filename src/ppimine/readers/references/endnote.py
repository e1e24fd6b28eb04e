"""EndNote's tagged export (.enw): the fields of RIS under other tags."""

from collections import defaultdict
from collections.abc import Iterator

from ppimine.document import Document
from ppimine.readers.references import ris
from ppimine.readers.references.records import Record
from ppimine.readers.references.tagged import Fields, Tags, read_tagged
from ppimine.readers.source import Source

_TAGS = Tags(r"%(\S)(?=\s|$)", "0", None, ("T", "X"))
_IN_RIS = {
    **{"T": "TI", "X": "AB", "D": "PY", "R": "DO", "9": "M3", "Z": "N1", "U": "UR"},
    **{"M": "AN", "~": "DB", "W": "DP", "2": "C2"},
}


def read(source: Source) -> Iterator[Document]:
    return read_tagged(source, _TAGS, _record)


def _record(fields: Fields) -> Record:
    return ris.record_of(defaultdict(str, {name: fields[tag] for tag, name in _IN_RIS.items()}))
