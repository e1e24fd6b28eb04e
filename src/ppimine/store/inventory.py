"""What a store holds of each input. The parts themselves tell it, so no ledger can disagree."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from ppimine.store import folder, rows
from ppimine.store.schema import TABLES

STREAM = ""  # the stamp of all that came from no regular file

_SUMS = [("place", "count"), ("place", "max"), ("last", "any"), ("added", "max")]


@dataclass(slots=True)
class _Version:
    """The rows that share a stamp."""

    units: list[str] = field(default_factory=list)
    stored: int = 0
    total: int | None = None  # known once the file's last document is stored


class Inventory:
    """As the store was when the run began."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._versions: dict[str, _Version] = defaultdict(_Version)
        self._stamps: dict[str, set[str]] = defaultdict(set)  # of each file
        self.next_added = 0
        for unit in folder.committed(path):
            columns = ["source", "stamp", "place", "last", "added"]
            table = folder.read_part(path, "documents", unit, columns)
            for row in table.group_by(columns[:2], use_threads=False).aggregate(_SUMS).to_pylist():
                version = self._versions[row["stamp"]]
                version.units.append(unit)
                version.stored += row["place_count"]
                if row["last_any"]:
                    version.total = row["place_max"] + 1
                if row["stamp"]:
                    self._stamps[row["source"]].add(row["stamp"])
                self.next_added = max(self.next_added, row["added_max"] + 1)

    def finished(self, stamp: str) -> int:
        """The number of the file's documents if all are stored, and otherwise 0."""
        version = self._versions.get(stamp)
        return version.stored if version and version.stored == version.total else 0

    def places(self, stamp: str) -> Counter[int]:
        found: Counter[int] = Counter()
        for unit in set(self._versions.get(stamp, _Version()).units):
            table = folder.read_part(self._path, "documents", unit, ["stamp", "place"])
            found.update(table.filter(pc.equal(table["stamp"], stamp))["place"].to_pylist())
        return found

    def other_stamps(self, source: str, stamp: str) -> set[str]:
        return self._stamps.get(source, set()) - {stamp}

    def drop_others(self, current: Mapping[str, str]) -> int:
        """Drop each file's content but that with its `current` stamp. Gives how many had any."""
        stale = [self.other_stamps(*file) for file in current.items()]
        in_unit = defaultdict(list)
        for stamp in set().union(*stale):
            for unit in self._versions[stamp].units:
                in_unit[unit].append(stamp)
        for unit, stamps in sorted(in_unit.items()):
            _drop(self._path, unit, stamps)
        return sum(map(bool, stale))


def _drop(path: Path, unit: str, stamps: list[str]) -> None:
    """What the unit holds of other files lives on in a revision of it."""
    documents = folder.read_part(path, "documents", unit, ["stamp", "number"])
    kept = documents["number"].filter(pc.invert(pc.is_in(documents["stamp"], pa.array(stamps))))
    if len(kept):
        base, _, revision = unit.partition(folder.REVISION)
        number = int(revision.partition("-")[0] or 0) + 1
        name = f"{base}{folder.REVISION}{number:06d}-{rows.digest(repr(kept.to_pylist()))[:8]}"
        tables = {}
        for table in TABLES:
            old = folder.read_part(path, table, unit)
            new = old.filter(pc.is_in(old["number"], kept))
            tables[table] = rows.with_columns(new, unit=[name] * len(new))
        folder.commit(path, name, tables)
    folder.remove(path, unit)
