"""The rows of CSV and TSV. A quote that is never closed spoils one row at most."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ppimine.readers.source import MAX_LINE

DELIMITERS = ("\t", ",", ";", "|")

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


class Row(NamedTuple):
    number: int  # of its first line
    cells: list[str]
    misquoted: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The rows that are not blank. The delimiter may have a space after it: ", "."""
    return (row for row in _rows(iter(lines), delimiter) if any(map(str.strip, row.cells)))


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[Row]:
    def noted(again: list[str]) -> Iterator[str]:
        for line in chain(again, lines):
            taken.append(line)
            yield line

    taken: list[str] = []
    again: list[str] = []
    number = 1
    while True:
        try:
            for cells in _split(noted(again), delimiter, strict=True):
                yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Only the line where the error showed may open a long cell anew: this stays linear.
            again = [taken.pop()] if len(taken) > 1 else []
            for place, line in enumerate(taken):
                yield _single(number + place, line, delimiter, misquoted=not place)
            number += len(taken)
            taken.clear()


def _single(number: int, line: str, delimiter: str, misquoted: bool) -> Row:
    line = line.rstrip("\n")
    if delimiter == "\t" and misquoted:  # many files with tabs use no quoting at all
        return Row(number, line.split("\t"))
    return Row(number, next(_split([line], delimiter, strict=False)), misquoted)


def _split(lines: Iterable[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    spaced = delimiter.endswith(" ")
    return csv.reader(lines, delimiter=delimiter[0], skipinitialspace=spaced, strict=strict)
