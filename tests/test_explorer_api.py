"""`ppimine serve` over HTTP: its API, whom it refuses, and how it starts and ends."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

pytest.importorskip("nicegui", reason="needs the web extra")

from exploring import served
from stocking import paper, stock
from typer.testing import CliRunner

from ppimine.cli import app
from ppimine.errors import PpimineError
from ppimine.explorer import limits
from ppimine.explorer.address import TOKEN, access_for, url_of
from ppimine.writers.jsonl import record

JSON = {"Content-Type": "application/json"}
SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
UPGRADE["Sec-WebSocket-Key"] = "AAAAAAAAAAAAAAAAAAAAAA=="
WAYS_IN = [
    ("/network", {}),
    ("/api/counts", {}),
    (f"{SOCKET}polling", {}),
    (f"{SOCKET}websocket", UPGRADE),
]
SECRET = "a-token-for-these-tests"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    papers = (
        paper("1", "ATM phosphorylation TP53", "MDM2 binding TP53 0.9"),
        paper("2", "ATM phosphorylation TP53 negated"),
    )
    return stock(tmp_path_factory.mktemp("api") / "store", *papers)


@pytest.fixture(scope="module")
def server(store, tmp_path_factory):
    """Ctrl-C ends it without a word, and it leaves no file and opens no browser."""
    work = tmp_path_factory.mktemp("work")
    environment = {"TMPDIR": str(work), "BROWSER": f"touch {work}/opened %s"}
    with served(store.path, folder=work, **environment) as process:
        yield process
    assert (process.returncode, process.said.count("\n"), list(work.iterdir())) == (0, 1, [])


def ask(server, path, body=None, headers=JSON):
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=60)
    content = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, content, headers)
    answer = connection.getresponse()
    if "json" in answer.getheader("content-type", ""):
        answer.json = json.loads(answer.read())
    connection.close()
    return answer


def test_extract_gives_the_output_record(server, extractor):
    text = "𝛂: JAK2 phosphorylates STAT5A.\r\nSOCS3 did not bind STAT5A."
    expected = json.loads(json.dumps(record(next(extractor.extract(text)))))
    assert ask(server, "/api/extract", {"text": text}).json == expected
    more = ask(server, "/api/extract", {"text": text, "negated": True}).json
    assert [found["negated"] for found in more["interactions"]] == [False, True]


@pytest.mark.parametrize("text", ["", "\0", "\ud800 MDM2 binds p53."])
def test_odd_text_comes_back_unchanged(server, text):
    assert ask(server, "/api/extract", {"text": text}).json["text"] == text


def test_network_and_evidence_are_those_of_the_store(server, store):
    found = ask(server, "/api/network?protein=p53&protein=TP35&limit=1").json
    assert found["edges"] == store.network("p53", limit=1).edges.to_pylist()
    assert found["total"] == 2
    assert [(x["matched"], x["suggestions"]) for x in found["matches"]] == [
        (True, []),
        (False, ["TP53"]),
    ]
    found = ask(server, "/api/evidence?a=p53&b=ATM").json
    assert found["statements"] == store.evidence("p53", "ATM").to_pylist()
    assert (len(found["statements"]), found["complete"]) == (2, True)
    assert not ask(server, "/api/evidence?a=p53&b=ATM&limit=1").json["complete"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/extract", {}, 422, "text: Field required"),
        ("/api/extract", {"text": 5}, 422, "text: Input should be a valid string"),
        ("/api/extract", '{"text": ', 422, "JSON"),
        ("/api/extract", b'{"text": "\xff"}', 400, "parsing the body"),
        ("/api/extract", None, 405, "Not Allowed"),
        ("/api/network?min_paper=2", None, 422, "min_paper: Extra"),
        ("/api/network?min_confidence=nan", None, 422, "from 0 to 1"),
        ("/api/network?types=friendship", None, 422, "none of the types"),
        ("/api/network?species=dragon", None, 422, "unknown species"),
        ("/api/evidence?a=p53", None, 422, "b: Field required"),
        ("/api/nothing", None, 404, "Not Found"),
    ],
)
def test_wrong_calls(server, path, body, status, cause):
    answer = ask(server, path, body)
    assert answer.status == status
    assert cause in answer.json["detail"]


def test_a_body_must_be_declared_as_json(server):
    answer = ask(server, "/api/extract", {"text": "a"}, {"Content-Type": "text/plain"})
    assert answer.status == 415


def test_a_large_body_is_refused_before_it_is_sent(server):
    for path, size, limit in (
        ("/api/extract", limits.REQUEST_BYTES + 1, "2 MB"),
        ("/_nicegui/client/1/upload/1", 2 * limits.UPLOAD_BYTES, "50 MB"),
    ):
        answer = ask(server, path, b"", {"Content-Length": str(size)})
        assert answer.status == 413
        assert answer.json["detail"] == f"the request is over the limit of {limit}"
    assert ask(server, "/api/extract", iter([b" " * (limits.REQUEST_BYTES + 1)])).status == 413


@pytest.mark.parametrize(("path", "headers"), WAYS_IN)
def test_other_sites_are_refused(server, path, headers):
    def status(**more):
        named = {name.replace("_", "-"): value for name, value in more.items()}
        return ask(server, path, headers=headers | named).status

    assert status(Origin=server.url) in (101, 200)
    assert status(Host="localhost:9", Origin="http://localhost:9") in (101, 200)  # a tunnel
    for host in ("other.example", "localhost.other.example", "127.0.0.1:80@other.example", ""):
        assert status(Host=host, Origin=f"http://{host}") == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:9", f"{server.url}.example"):
        assert status(Origin=origin) == 403
    assert status(Sec_Fetch_Site="same-site", Sec_Fetch_Dest="iframe") == 403


def test_a_link_from_another_site_opens_a_page_that_cannot_be_framed(server):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    answer = ask(server, "/network", headers=link)
    assert answer.status == 200
    assert "frame-ancestors 'none'" in answer.getheader("content-security-policy")
    assert answer.getheader("access-control-allow-origin") is None
    assert ask(server, "/api/extract", {"text": "a"}, JSON | link).status == 403


def test_twenty_clients_at_once(server):
    def client(number):
        text = f"JAK2 phosphorylates STAT5A in {number} cells."
        echo = ask(server, "/api/extract", {"text": text}).json["text"]
        return echo == text, ask(server, "/api/network?protein=p53").json["total"]

    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(client, range(20))) == {(True, 2)}


def test_a_token_guards_every_way_in(store, tmp_path):
    with served(store.path, folder=tmp_path, **{TOKEN: SECRET}) as server:
        bearer = {"Authorization": f"Bearer {SECRET}"}
        cookie = ask(server, "/sign-in", b"", bearer).getheader("set-cookie")
        assert "HttpOnly" in cookie
        cookie = {"Cookie": cookie.partition(";")[0]}
        wrong = ({}, {"Authorization": "Bearer é"}, {"Cookie": cookie["Cookie"][:-1]})
        for path, headers in WAYS_IN:
            for given in wrong:
                assert ask(server, path, headers=headers | given).status in (401, 403)
            for given in (bearer, cookie | {"Host": "lab.example"}):
                assert ask(server, path, headers=headers | given).status in (101, 200)
            foreign = cookie | {"Origin": "http://other.example"}
            assert ask(server, path, headers=headers | foreign).status == 403
    assert SECRET not in server.said


def test_any_address_but_the_loopback_gets_a_token(monkeypatch):
    monkeypatch.delenv(TOKEN, raising=False)
    assert [access_for(x).token for x in ("127.0.0.1", "127.0.0.2", "::1")] == [None] * 3
    tokens = {access_for(x).token for x in ("0.0.0.0", "::", "192.0.2.1", "192.0.2.1")}
    assert [len(token) for token in tokens] == [32] * 4
    access = access_for("2001:db8::1")
    assert url_of("2001:db8::1", 80, access) == f"http://[2001:db8::1]:80/#token={access.token}"

    monkeypatch.setenv(TOKEN, SECRET)
    assert url_of("192.0.2.1", 80, access_for("192.0.2.1")) == "http://192.0.2.1:80/"
    monkeypatch.setenv(TOKEN, "short")
    with pytest.raises(PpimineError, match="16 or more"):
        access_for("192.0.2.1")


def test_a_wrong_start_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for arguments, cause in (
            ([], f"port {port} is in use"),
            ([tmp_path / "missing"], "no such store"),
            ([tmp_path], "not a store"),
        ):
            result = CliRunner().invoke(app, ["serve", *map(str, arguments), "--port", str(port)])
            assert (result.exit_code, result.output.count("\n")) == (2, 1)
            assert cause in result.output
    assert not list(tmp_path.iterdir())
