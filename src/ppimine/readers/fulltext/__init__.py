"""Whole papers."""

from ppimine.readers.signatures import Format

FORMATS: tuple[Format, ...] = ()
