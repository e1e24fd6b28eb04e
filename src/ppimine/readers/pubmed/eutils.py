"""One request to NCBI's E-utilities: paced, tried again, and with the key kept out of messages."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from http.client import HTTPException
from threading import Lock
from time import monotonic, sleep
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

from ppimine.errors import PpimineError
from ppimine.readers.markup import Element, elements, text_of

ADDRESS = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
TIMEOUT_SECONDS = 60
WAITS = (1, 2, 4, 8, 16)  # seconds before each further try
MAX_WAIT = 120  # that the server may ask for

_MAX_CAUSE = 300  # characters

T = TypeVar("T")


class _Pace:
    """NCBI counts by user, so all of a process's searches share one."""

    def __init__(self) -> None:
        self._lock, self._next = Lock(), float("-inf")

    def wait(self, per_second: int) -> None:
        with self._lock:
            sleep(max(0, self._next - monotonic()))
            self._next = monotonic() + 1.1 / per_second  # the spare tenth is for uneven travel


_pace = _Pace()


def ask(
    utility: str, fields: dict[str, str], tags: Sequence[str], take: Callable[[Element], T]
) -> list[T]:
    """What `take` makes of each element with one of the tags, from a reply that came whole.

    The first tag is that of the reply's root, which is taken last.
    """
    key, email = (os.environ.get(name, "").strip() for name in ("NCBI_API_KEY", "NCBI_EMAIL"))
    sender = {"db": "pubmed", "tool": "ppimine", "email": email, "api_key": key}
    form = urlencode({k: v for k, v in (sender | fields).items() if v}, errors="replace").encode()
    address = os.environ.get("PPIMINE_EUTILS_URL") or ADDRESS
    url = f"{address.rstrip('/')}/{utility}.fcgi"
    for wait in (*WAITS, None):
        _pace.wait(10 if key else 3)
        try:
            return list(map(take, _reply(url, form, tags)))
        except HTTPError as error:
            cause, wait = _refusal(error, wait)
        except (OSError, HTTPException, PpimineError) as error:
            cause = str(getattr(error, "reason", error))
        except ValueError as error:
            cause, wait = f"{error}; check PPIMINE_EUTILS_URL", None
        if wait is None:
            break
        sleep(wait)
    message = f"{url}: {cause}".replace(key, "***") if key else f"{url}: {cause}"
    # Raised here, after the handlers, since the errors that they caught may hold the key.
    raise PpimineError(f"PubMed failed at {' '.join(message.split())[:_MAX_CAUSE]}")


def _reply(url: str, form: bytes, tags: Sequence[str]) -> Iterator[Element]:
    last = None
    with urlopen(url, form, TIMEOUT_SECONDS) as response:
        if response.headers.get_content_type() == "text/html":
            raise PpimineError("the reply is a web page, and no result")
        for element in elements(response, (*tags, "ERROR")):
            if (last := element.tag) == "ERROR":
                raise PpimineError(f"it reports an error: {text_of(element)}")
            yield element
    if last != tags[0]:
        raise PpimineError(f"the reply is no <{tags[0]}>")


def _refusal(error: HTTPError, wait: int | None) -> tuple[str, int | None]:
    """The cause, and how long to wait before the next try, if one can help."""
    cause = f"HTTP {error.code} {error.reason}"
    with error, suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
        cause += f" ({json.loads(error.read(10_000))['error']})"
    if wait is None or (error.code < 500 and error.code not in (408, 429)):
        return cause, None
    asked = error.headers.get("Retry-After", "")
    return cause, max(wait, min(int(asked), MAX_WAIT) if asked.isdecimal() else 0)
