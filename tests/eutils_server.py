"""A stand-in for NCBI's E-utilities on the loopback address, with its limits and its failures."""

import json
import time
from collections import deque
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import parse_qsl
from xml.sax.saxutils import escape

from saving.pubmed import save_xml

from ppimine.readers.pubmed import eutils

KEY = "0123456789abcdef0123456789abcdef0123"
_FIRST_DAY = date(1990, 1, 1)


class Reply(NamedTuple):
    body: str | bytes
    status: int = 200
    kind: str = "text/xml"
    headers: tuple[tuple[str, str], ...] = ()


class Clock:
    """Time that passes only by sleeping, and at once."""

    now = 0.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Eutils(ThreadingHTTPServer):
    """A query finds the records whose text has all its words, but for those that none has.

    The next requests get `failures` in turn: a Reply, None for a sound one, "cut" for half of a
    sound one, "drop" for none at all, or "stall". `requests` keeps (time, utility, fields).
    """

    def __init__(self, records, clock):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/entrez/eutils"
        self.records = {record.pmid: record for record in records}
        self.entered = {p: _FIRST_DAY + timedelta(n // 3) for n, p in enumerate(self.records)}
        self.clock, self.cap, self.closing = clock, 9_999, Event()
        self.failures, self.requests, self.refused = deque(), [], 0

    def answer(self, utility, fields):
        key, now = fields.get("api_key"), self.clock()
        self.requests.append((now, utility, fields))
        if key not in (None, KEY):
            return _refusal(400, "API key invalid", key)
        if sum(now - then < 1 for then, *_ in self.requests[-11:]) > (10 if key else 3):
            self.refused += 1
            return _refusal(429, "API rate limit exceeded", key)
        if fields.get("db") != "pubmed" or utility not in ("esearch", "efetch"):
            return Reply("<html><body>Not found</body></html>", 404, "text/html")
        return self._search(fields) if utility == "esearch" else self._fetch(fields)

    def _fetch(self, fields):
        pmids = sorted(fields["id"].split(","), key=int)
        return Reply(save_xml([self.records[pmid] for pmid in pmids if pmid in self.records]))

    def _search(self, fields):
        texts = {pmid: f"{r.title} {r.abstract}".lower() for pmid, r in self.records.items()}
        words = fields["term"].lower().split()
        known = [word for word in words if any(word in text for text in texts.values())]
        found = [p for p in reversed(texts) if known and all(word in texts[p] for word in known)]
        if fields.get("datetype") == "edat":
            first, last = (date(*map(int, fields[k].split("/"))) for k in ("mindate", "maxdate"))
            found = [pmid for pmid in found if first <= self.entered[pmid] <= last]
        listed = found[: min(int(fields.get("retmax", 20)), self.cap)]
        ids = "".join(f"<Id>{pmid}</Id>" for pmid in listed)
        errors = "".join(
            f"<PhraseNotFound>{escape(word)}</PhraseNotFound>"
            for word in words
            if word not in known
        )
        notes = "" if found else "<OutputMessage>No items found.</OutputMessage>"
        return Reply(
            f'<?xml version="1.0" encoding="UTF-8" ?>\n<eSearchResult><Count>{len(found)}</Count>'
            f"<RetMax>{len(listed)}</RetMax><RetStart>0</RetStart><IdList>{ids}</IdList>"
            f"<ErrorList>{errors}</ErrorList><WarningList>{notes}</WarningList></eSearchResult>"
        )


def _refusal(status, error, key):
    return Reply(json.dumps({"error": error, "api-key": key}), status, "application/json")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fields = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        reply = self.server.answer(self.path.rpartition("/")[2].removesuffix(".fcgi"), fields)
        failure = self.server.failures.popleft() if self.server.failures else None
        if failure == "stall":
            self.server.closing.wait()
        if failure in ("drop", "stall"):
            return
        body, status, kind, headers = failure if isinstance(failure, Reply) else reply
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for header in (("Content-Type", kind), ("Content-Length", str(len(body))), *headers):
            self.send_header(*header)
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if failure == "cut" else body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(records, monkeypatch, real_time=False):
    """The client is sent here, and its waits take no time. A subprocess needs `real_time`."""
    clock = time.monotonic if real_time else Clock()
    if not real_time:
        monkeypatch.setattr(eutils, "monotonic", clock)
        monkeypatch.setattr(eutils, "sleep", clock.sleep)
    monkeypatch.setattr(eutils, "_pace", eutils._Pace())
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    monkeypatch.delenv("NCBI_EMAIL", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Eutils(records, clock) as server:
        monkeypatch.setenv("PPIMINE_EUTILS_URL", server.url)
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
