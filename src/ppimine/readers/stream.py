"""A stream whose first bytes can be looked at, even if it is a pipe."""

import io
from collections.abc import Callable
from typing import Any

HEAD_BYTES = 16_384


class Replayed(io.RawIOBase):
    """Gives all of `source`, of which `head` is the start, and tells `advance` of each read."""

    def __init__(self, source: Any, advance: Callable[[int], None] = lambda size: None) -> None:
        self.head: bytes = source.read(HEAD_BYTES)
        self.given = 0
        self._unread, self._source, self._advance = io.BytesIO(self.head), source, advance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # One read at most, so that a truncated archive gives all that it has before it fails.
        size: int = self._unread.readinto(buffer) or self._source.readinto1(buffer)
        self.given += size
        self._advance(size)
        return size
