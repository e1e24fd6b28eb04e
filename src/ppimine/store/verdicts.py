"""A curator's verdicts: a file of JSON lines that only grows, and that stands without its store."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ppimine.document import Mention, Span
from ppimine.errors import PpimineError

FILE = "verdicts.jsonl"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Claim:
    """The offsets of the two mentions count from the start of the sentence."""

    type: str
    a: Mention
    b: Mention


@dataclass(frozen=True)
class Verdict:
    """`found` is what the model stated, and `claim` the same with the curator's corrections."""

    serial: str
    time: str
    accepted: bool
    paper: dict[str, str | None]  # pmid, doi, title_key, text_key, source and document
    sentence: str
    sentence_start: int
    section: str
    names: tuple[Span, ...]  # all those in the sentence
    score: float
    negated: bool
    speculative: bool
    found: Claim
    claim: Claim


def read_verdicts(file: Path) -> list[Verdict]:
    """Those that were not undone, the oldest first."""
    verdicts: dict[str, Verdict] = {}
    for number, line in _lines(file):
        try:
            record = json.loads(line.decode("utf-8-sig"))
            if (version := record.pop("format_version")) != FORMAT_VERSION:
                raise PpimineError(f"{file}: verdicts of format {version!r}; upgrade ppimine")
            if "undo" in record:
                verdicts.pop(record["undo"], None)
            else:
                verdicts[record["serial"]] = _verdict(record)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            if line.endswith(b"\n"):  # or else it is being written, or a crash cut it short
                raise PpimineError(f"{file}: line {number}: no verdict; mend it") from error
    return list(verdicts.values())


def save(file: Path, verdict: Verdict) -> None:
    _append(file, asdict(verdict))


def undo(file: Path, serial: str) -> None:
    _append(file, {"undo": serial})


def _lines(file: Path) -> Iterator[tuple[int, bytes]]:
    lines = file.read_bytes().splitlines(keepends=True) if file.exists() else []
    return ((number, line) for number, line in enumerate(lines, start=1) if line.strip())


def _verdict(record: dict[str, Any]) -> Verdict:
    for key in ("found", "claim"):
        claim = record[key]
        record[key] = Claim(claim["type"], Mention(**claim["a"]), Mention(**claim["b"]))
    record["names"] = tuple(map(tuple, record["names"]))
    return Verdict(**record)


def _append(path: Path, record: dict[str, Any]) -> None:
    from filelock import FileLock  # which takes longer to load than `--help` may

    line = json.dumps({"format_version": FORMAT_VERSION, **record}).encode() + b"\n"
    try:
        with FileLock(path.with_suffix(".lock")), path.open("a+b") as file:
            file.seek(0)
            whole, _, last = file.read().rpartition(b"\n")
            if last and _is_json(last):  # an editor dropped the line feed
                line = b"\n" + line
            elif last:
                file.truncate(len(whole) + bool(whole))
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise PpimineError(f"{path}: cannot write: {error.strerror}") from error


def _is_json(line: bytes) -> bool:
    try:
        return bool(json.loads(line))
    except ValueError:
        return False
