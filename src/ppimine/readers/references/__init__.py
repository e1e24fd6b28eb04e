"""Exports of reference managers and databases, and tables."""

from ppimine.readers.signatures import Format

FORMATS: tuple[Format, ...] = ()
