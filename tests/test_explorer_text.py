"""The explorer in Chromium without a store, and with a token."""
# ruff: noqa: F811

import json
from pathlib import Path

import pytest

pytest.importorskip("nicegui", reason="needs the web extra")

from browsing import HOSTILE, browser, context, downloaded, page, point_at  # noqa: F401
from exploring import served
from playwright.sync_api import expect

from ppimine.explorer import limits

TOKEN = "a-token-for-these-tests"
ABSTRACTS = Path(__file__).parents[1] / "examples/abstracts.jsonl"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(folder=tmp_path_factory.mktemp("work"), PPIMINE_TOKEN=TOKEN) as process:
        yield process
    assert process.said.count("\n") == 1
    assert TOKEN not in process.said


@pytest.fixture
def text(page):
    page.request.post("/sign-in", headers={"Authorization": f"Bearer {TOKEN}"})
    page.goto("/")
    page.wait_for_function("window.did_handshake")
    return page


def paste(page, content):
    page.get_by_label("Text").fill(content)
    page.get_by_role("button", name="Find interactions").click()


def drop(page, *files):
    given = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files]
    page.locator("input[type=file]").set_input_files(given)


def test_signing_in_by_form_and_by_link(page, context):
    context.clear_cookies()
    page.goto("/text")
    page.get_by_label("token").fill("a-wrong-token")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("The token was not accepted.")

    sent = []
    page.on(
        "request", lambda request: sent.append(request.url + request.headers.get("referer", ""))
    )
    page.goto(f"/#token={TOKEN}")
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator(".summary")).to_contain_text("7 interactions")
    assert TOKEN not in "".join([page.url, *sent, *(x["value"] for x in context.cookies())])


def test_pasted_text_is_marked_drawn_and_downloaded(text):
    content = f"𝛂 {HOSTILE} was seen.\nJAK2 phosphorylates STAT5A. SOCS3 did not bind STAT5A."
    paste(text, content)
    assert text.locator(".document").text_content() == content
    expect(text.locator(".document .partner")).to_have_text(["JAK2", "STAT5A"])
    expect(text.locator(".document .partner").first).to_have_attribute(
        "title", "JAK2, human, ncbigene:3717"
    )
    expect(text.locator("tr", has_text="SOCS3 — STAT5A")).to_contain_text("negated")

    text.mouse.click(*point_at(text, "JAK2", "STAT5A"))
    expect(text.locator("mark.b")).to_have_text("STAT5A")

    name, data = downloaded(text, "JSON Lines")
    record = json.loads(data)
    assert (name, record["text"]) == ("interactions.jsonl", content)
    assert [found["type"] for found in record["interactions"]] == ["phosphorylation"]
    assert downloaded(text, "SIF")[1] == b"JAK2\tphosphorylation\tSTAT5A\n"


def test_on_a_small_screen_the_findings_come_into_view(text):
    text.set_viewport_size({"width": 1280, "height": 680})
    drop(text, ("a.txt", b"Mdm-2 binds p53."), ("empty.txt", b""))
    expect(text.locator("td.pair")).to_have_text("Mdm-2 — p53 (TP53)")
    for part in (".chart", ".edges", ".notice"):
        expect(text.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(text.get_by_role("progressbar")).to_have_count(0)


def test_empty_overlong_and_plain_text(text):
    paste(text, " \n")
    expect(text.get_by_role("alert")).to_contain_text("There is no text yet")
    paste(text, "word " * (limits.PASTED_CHARACTERS // 5 + 1))
    expect(text.get_by_role("alert")).to_contain_text("over the limit of 100,000 characters")
    paste(text, "The weather was fine.")
    expect(text.locator(".summary")).to_have_text("0 interactions and 0 names in 1 document")
    expect(text.get_by_role("alert")).to_have_count(0)


def test_a_bad_file_does_not_cost_the_others(text):
    name = "<img src=x onerror=window.broken=1>{{7*7}}"
    odd = rb'{"id": "odd\ud800", "text": "\ud800 MDM2 binds p53."}'
    files = [(f"{name}.txt", b"LKB1 phosphorylates AMPK."), (f"{name}.bin", b"\0\1\2")]
    files += ("odd.jsonl", odd), ("empty.txt", b""), ("four.jsonl", ABSTRACTS.read_bytes())
    drop(text, *files)
    expect(text.get_by_role("alert")).to_have_text(
        [
            f"{name}.bin: a binary file, of no format that ppimine reads",
            "empty.txt: the file is empty",
        ]
    )
    expect(text.locator(".summary")).to_contain_text("in 6 documents")
    expect(text.locator(".reading .faint")).to_have_text(f"document {name}.txt")
    text.get_by_role("button", name="Next page").click()
    expect(text.locator(".document")).to_have_text("\ufffd MDM2 binds p53.")
    table = downloaded(text, "TSV")[1].decode()
    assert f"\n{name}.txt\tLKB1\tAMPK\t" in table
    assert "\nexample-4\t" in table

    drop(text, files[0])
    expect(text.locator(".summary")).to_have_text("1 interaction and 2 names in 1 document")


def test_files_over_the_limit_are_refused_together(text, tmp_path):
    with (tmp_path / "large.txt").open("wb") as file:
        file.truncate(limits.UPLOAD_BYTES)
    text.locator("input[type=file]").set_input_files([ABSTRACTS, tmp_path / "large.txt"])
    expect(text.get_by_role("alert")).to_contain_text("Nothing was read: the limit is 50 MB")


def test_a_long_job_shows_progress_and_stops(text):
    drop(text, ("many.jsonl", ABSTRACTS.read_bytes() * 1500))
    expect(text.locator(".progress")).to_contain_text("documents")
    text.get_by_role("button", name="Stop").click()
    expect(text.get_by_role("alert")).to_contain_text("Stopped after")
    expect(text.locator(".document")).to_contain_text("MDM2")


def test_pages_that_need_a_store_say_so(text):
    text.get_by_role("link", name="Review").click()
    expect(text.get_by_text("No store is open")).to_be_visible()
    answer = text.request.get("/api/network")
    assert (answer.status, answer.json()["detail"][:16]) == (404, "no store is open")


def test_the_openapi_page_works_offline(text):
    text.get_by_role("link", name="API").click()
    text.get_by_text("/api/extract", exact=True).click()
    text.get_by_role("button", name="Try it out").click()
    text.get_by_role("button", name="Execute").click()
    expect(text.locator(".live-responses-table")).to_contain_text("ncbigene:3717")
