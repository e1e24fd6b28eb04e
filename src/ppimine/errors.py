"""The one error type."""

from collections.abc import Iterator
from contextlib import contextmanager


class PpimineError(Exception):
    """A fault that the user can mend. Its message is one line, with the place and the cause."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """An error within the block gets the place before its message."""
    try:
        yield
    except PpimineError as error:
        raise PpimineError(f"{place}: {error}") from error
