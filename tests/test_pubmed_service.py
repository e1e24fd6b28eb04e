import io
import re
import sys
import traceback
from datetime import date
from pathlib import Path

import pytest
from eutils_server import KEY, Reply, serving
from saving import Record

from ppimine import PpimineError
from ppimine.readers.pubmed import eutils, service
from ppimine.readers.pubmed.pmids import read_pmids
from ppimine.readers.pubmed.service import fetch, search

RECORDS = [
    Record(str(n), f"10.1000/{n}", f"Kinase {n}.", "It binds." if n % 2 else "It folds.", 2020)
    for n in range(1, 61)
]
PMIDS = [record.pmid for record in RECORDS]
FAILURES = {
    "429": (Reply('{"error": "API rate limit exceeded"}', 429), "HTTP 429.*rate limit"),
    "502": (Reply("<html>Bad gateway</html>", 502, "text/html"), "HTTP 502"),
    "page": (Reply("<html><p>Maintenance</html>", kind="text/html"), "a web page"),
    "page as XML": (Reply("<html><p>Maintenance</p></html>"), "the reply is no <"),
    "error": (Reply("<eSearchResult><ERROR>No backend</ERROR></eSearchResult>"), "No backend"),
    "no count": (Reply("<eSearchResult><IdList/></eSearchResult>"), "no count|is no <"),
    "JSON": (Reply('{"error": "busy"}'), "XML"),
    "empty": (Reply(""), "empty"),
    "cut": ("cut", "truncated"),
    "drop": ("drop", "closed"),
}


@pytest.fixture(autouse=True)
def server(monkeypatch):
    monkeypatch.setattr(service, "BATCH", 7)
    with serving(RECORDS, monkeypatch) as server:
        yield server


@pytest.fixture
def capped(server, monkeypatch):
    monkeypatch.setattr(service, "CAP", 9)
    server.cap = 9


def ids(documents):
    return [document.id for document in documents]


def until_error(documents):
    given = []
    with pytest.raises(PpimineError) as caught:
        for document in documents:
            given.append(document.id)
    return given, str(caught.value)


def test_search_is_lazy_and_tells_its_count(server):
    totals = []
    documents = search("kinase binds", counted=totals.append)
    assert not server.requests
    first = next(documents)
    assert (first.text, first.paper.doi) == ("Kinase 59.\n\nIt binds.", "10.1000/59")
    assert totals == [30] and len(server.requests) == 2
    assert ids(documents) == PMIDS[-4::-2]


def test_what_pubmed_left_out_of_the_query_is_told():
    with pytest.warns(UserWarning, match="PubMed did not find α&b=<c>"):
        assert len(list(search("binds α&b=<c>"))) == 30


def test_a_search_that_finds_nothing():
    told = []
    assert not list(search("binds folds", counted=told.append, warn=told.append))
    assert told == [0]
    assert "empty" in until_error(search(" "))[1]


def test_a_search_over_the_cap_is_split_by_date(capped):
    assert ids(search("kinase")) == PMIDS[::-1]


def test_a_day_over_the_cap_is_reported(server, capped):
    server.entered |= dict.fromkeys(PMIDS[:12], date(1975, 1, 1))
    given, message = until_error(search("kinase"))
    assert given == PMIDS[:2:-1]
    assert "only 57 of the query's 60 records" in message


def test_a_server_that_ignores_dates_is_not_asked_for_ever(server, capped):
    server.failures += [Reply("<eSearchResult><Count>60</Count></eSearchResult>")] * 3
    assert "by date" in until_error(search("kinase"))[1]


@pytest.mark.parametrize(("key", "rate"), [("", 3), (KEY, 10)])
def test_requests_keep_to_the_rate_and_name_the_sender(server, monkeypatch, key, rate):
    monkeypatch.setenv("NCBI_API_KEY", key)
    monkeypatch.setenv("NCBI_EMAIL", "me@example.org")
    for pmid in PMIDS[:15]:
        list(fetch([pmid]))
    seconds, _, fields = server.requests[-1]
    assert not server.refused and seconds < 1.2 * 14 / rate
    assert (fields["tool"], fields["email"]) == ("ppimine", "me@example.org")
    assert fields.get("api_key") == (key or None)


def test_fetch_keeps_the_order_and_names_the_missing_last():
    totals = []
    asked = ["9", "700", 3, "PMID: 9", *PMIDS[20:40], "800"]
    given, message = until_error(fetch(asked, counted=totals.append))
    assert given == ["9", "3", *PMIDS[20:40]] and totals == [24]
    assert message == "PubMed sent no record for PMID 700, 800"


def test_one_string_is_one_pmid():
    assert ids(fetch("12")) == ["12"]


def test_a_bad_pmid_is_refused_before_any_request(server):
    assert until_error(fetch(["1", "2,3"])) == ([], "'2,3' is not a PMID")
    assert not server.requests


@pytest.mark.parametrize("name", FAILURES)
def test_a_passing_failure_costs_nothing_and_repeats_nothing(server, name):
    failure = FAILURES[name][0]
    server.failures += [failure, None, None, failure, failure]
    assert ids(search("binds")) == PMIDS[-2::-2]


@pytest.mark.parametrize("name", FAILURES)
@pytest.mark.parametrize("sound", [0, 2])
def test_a_lasting_failure_is_never_an_empty_result(server, name, sound):
    failure, cause = FAILURES[name]
    server.failures += [None] * sound + [failure] * 6
    given, message = until_error(search("binds"))
    assert re.search(cause, message) and "\n" not in message
    assert len(given) == (7 if sound else 0)
    assert server.clock() > 30


def test_an_error_among_the_records_is_tried_again(server):
    server.failures.append(Reply("<PubmedArticleSet><ERROR>Timeout</ERROR></PubmedArticleSet>"))
    assert ids(fetch(["1"])) == ["1"]


def test_a_stalled_reply_is_given_up(server, monkeypatch):
    monkeypatch.setattr(eutils, "TIMEOUT_SECONDS", 0.2)
    server.failures.append("stall")
    assert ids(fetch(["1"])) == ["1"]


def test_the_wait_that_the_server_asks_for_is_kept(server):
    server.failures.append(Reply("", 429, headers=(("Retry-After", "20"),)))
    assert ids(fetch(["1"])) == ["1"]
    assert server.clock() == 20


def test_a_wrong_key_is_not_tried_again(server, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "mistyped")
    message = until_error(search("binds"))[1]
    assert "API key invalid" in message and "mistyped" not in message
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "failure",
    [
        Reply(f'{{"error": "too many from {KEY}", "api-key": "{KEY}"}}', 429),
        Reply(f"<eSearchResult><ERROR>bad api_key={KEY}</ERROR></eSearchResult>"),
        Reply(f"<k{KEY}></a>"),
    ],
)
def test_the_key_is_in_no_message(server, monkeypatch, failure):
    monkeypatch.setenv("NCBI_API_KEY", f"{KEY}\n")
    server.failures += [failure] * 6
    with pytest.raises(PpimineError, match=r"\*\*\*") as caught:
        list(search("binds"))
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert caught.value.__context__ is None


def test_an_address_that_is_none(monkeypatch):
    monkeypatch.setenv("PPIMINE_EUTILS_URL", "nowhere")
    assert "check PPIMINE_EUTILS_URL" in until_error(search("binds"))[1]


@pytest.mark.parametrize(
    "content",
    [
        "11\n22\n33",
        "\ufeffPubMed ID\r\n11\r\n\r\n22\r\n33\r\n",
        "PMIDs:\n11, 22;33\n",
        "PMID: 11 pmid:22\tPMID 33",
        '"pmid"\n"11",\n"22",\n33.0,\n',
        "https://pubmed.ncbi.nlm.nih.gov/11/?from=x pubmed.gov/22\nwww.ncbi.nlm.nih.gov/pubmed/33",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_lists_of_pmids(tmp_path, content, encoding):
    (tmp_path / "ids").write_bytes(content.encode(encoding))
    assert read_pmids(tmp_path / "ids") == ["11", "22", "33"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("11\nPMC22\n", "line 2: 'PMC22' is not a PMID"),
        ("10.1000/xyz\n11\n", "line 1: '10.1000/xyz' is not"),
        ("11\nnone\n", "line 2: 'none' is not"),
        ("1.2E+07\n", "line 1: '1.2E+07' is not"),
        ("PMID,Year\n11,2020\n", "line 2: a table of several columns"),
        ("12,345,678\n", "line 1: '12,345,678' may be one PMID or three"),
        ("PMID\n", "the file holds no PMID"),
    ],
)
def test_bad_lists_of_pmids(monkeypatch, content, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    with pytest.raises(PpimineError) as caught:
        read_pmids(Path("-"))
    assert str(caught.value).startswith(f"stdin: {cause}")
