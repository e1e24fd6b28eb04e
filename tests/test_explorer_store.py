"""The network and the review queue in Chromium."""
# ruff: noqa: F811

import csv
import io
import re
from xml.etree import ElementTree

import pytest

pytest.importorskip("nicegui", reason="needs the web extra")

import networkx
from browsing import HOSTILE, browser, context, downloaded, page, point_at  # noqa: F401
from exploring import served
from playwright.sync_api import expect
from stocking import paper, stock

from ppimine.store.verdicts import FILE, read_verdicts

NAME = HOSTILE.lower()
PAPERS = (
    paper("1", "ATM phosphorylation TP53 0.99", "MDM2 binding TP53 0.98", title=HOSTILE, year=2001),
    paper("2", "Atm phosphorylation Trp53 0.97", "MDM2 ubiquitination MDM4 0.96", year=2010),
    paper("3", "ATM phosphorylation TP53 negated", "TP53 phosphorylation ATM 0.6"),
    paper("4", "ATM phosphorylation TP53 speculative"),
    paper("5", "ATM phosphorylation TP53", retracted=True),
    paper("6", f"x{NAME} binding JAK2 0.7", pmid=None, doi='10.1/"><img src=x>'),
    paper("7", *(f"EGFR binding factor{number} 0.55" for number in range(60))),
)
OF_TP53 = ["ATM → TP53", "MDM2 — TP53", "TP53 → ATM"]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return stock(tmp_path_factory.mktemp("explorer") / "store", *PAPERS)


@pytest.fixture(scope="module")
def server(store):
    with served(store.path, folder=store.path.parent) as process:
        yield process
    assert process.said.count("\n") == 1


@pytest.fixture
def verdicts(store):
    """Those in the store, in words. They are removed afterwards."""
    yield lambda: [
        (x.accepted, x.claim.a.symbol, x.claim.type, x.claim.b.symbol)
        for x in read_verdicts(store.path / FILE)
    ]
    (store.path / FILE).unlink(missing_ok=True)


def search(page, names):
    page.get_by_label("Proteins").fill(names)
    page.keyboard.press("Enter")


def pairs(page):
    return expect(page.locator("td.pair button"))


def seen(page, sentence):
    """Waits as someone who reads it would."""
    expect(page.locator(".turn .sentence")).to_have_text(sentence)
    page.wait_for_function("!document.querySelector('.turn').getAnimations().length")


def test_search_filter_expand_back_and_reload(page):
    page.goto("/")
    expect(page.locator(".summary")).to_have_text("The 50 strongest of 65 edges")
    search(page, "TP35")
    expect(page.locator(".notes").first).to_contain_text("no protein is called TP35; did you mean")
    page.get_by_role("button", name="TP53", exact=True).click()
    pairs(page).to_have_text(OF_TP53)

    page.mouse.click(*point_at(page, "MDM2"))
    page.get_by_role("button", name="Expand", exact=True).click()
    pairs(page).to_have_text([*OF_TP53, "MDM2 → MDM4"])
    page.get_by_label("Papers from").click()
    page.get_by_role("option", name="2", exact=True).click()
    pairs(page).to_have_text(["ATM → TP53"])
    assert page.url.endswith("?protein=TP53&min_papers=2&expand=ncbigene:4193&a=ncbigene:4193")

    page.go_back()
    pairs(page).to_have_count(4)
    expect(page.locator(".filter", has_text="Papers from")).to_contain_text("1")
    page.reload()
    pairs(page).to_have_count(4)
    point_at(page, "MDM4")

    page.get_by_role("button", name="More filters").click()
    page.get_by_label("From year").fill("2020")
    expect(page.get_by_role("alert")).to_have_text("No edge passes these filters.")
    page.get_by_role("button", name="Reset all filters").click()
    pairs(page).to_have_count(4)


def test_evidence_is_grouped_marked_and_linked(page, verdicts):
    page.goto("/network?protein=p53")
    page.mouse.click(*point_at(page, "MDM2", "TP53"))
    expect(page.locator(".detail .heading")).to_have_text("MDM2 — TP53: binding")
    page.get_by_role("button", name="ATM → TP53").click()
    groups = ["Evidence for (2)", "Evidence against (1)", "Open questions (1)"]
    expect(page.locator(".group .title")).to_have_text([*groups, "In retracted papers (1)"])
    first, mouse = page.locator(".statement").all()[:2]
    expect(mouse.locator("mark")).to_have_text(["Atm", "Trp53"])
    expect(mouse).to_contain_text("Atm (mouse) · Trp53 (mouse)")
    expect(first.locator("cite")).to_have_text(HOSTILE)
    expect(first.get_by_role("link")).to_have_attribute("href", "https://pubmed.ncbi.nlm.nih.gov/1")
    link = page.get_by_role("link", name="UniProt P04637")
    expect(link).to_have_attribute("href", "https://www.uniprot.org/uniprotkb/P04637")
    assert downloaded(page, "TSV", ".detail")[1].count(b"\n") == 1 + 5

    mouse.get_by_role("button", name="Reject").dblclick()
    expect(page.locator(".group", has_text="Rejected (1)")).to_contain_text("Trp53")
    assert verdicts() == [(False, "Atm", "phosphorylation", "Trp53")]
    page.get_by_role("button", name="Undo the last").click()
    expect(page.locator(".group .title").first).to_have_text(groups[0])
    assert verdicts() == []


def test_downloads_hold_what_is_shown(page):
    page.goto("/network?protein=p53&types=binding&types=ubiquitination&expand=ncbigene:4193")
    pairs(page).to_have_count(2)
    rows = csv.DictReader(io.StringIO(downloaded(page, "CSV")[1].decode("utf-8-sig")))
    graph = networkx.parse_graphml(downloaded(page, "GraphML")[1])
    shown = {("MDM2", "TP53"), ("MDM2", "MDM4")}
    assert {(row["a"], row["b"]) for row in rows} == {edge[:2] for edge in graph.edges} == shown
    words = set(ElementTree.fromstring(downloaded(page, "SVG")[1]).itertext())
    assert {"MDM4", "TP53", "ubiquitination"} <= words
    name, picture = downloaded(page, "PNG")
    assert (name, picture[:4]) == ("network.png", b"\x89PNG")


def test_names_stay_text_everywhere(page):
    page.goto("/network?protein=JAK2")
    pairs(page).to_have_text([f"JAK2 — x{NAME}"])
    assert page.locator("td.pair").evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    label = f"x{NAME}"[:21] + "…"
    page.mouse.move(*point_at(page, label))
    expect(page.locator(".tip")).to_have_text(f"x{NAME}")
    page.mouse.click(*point_at(page, "JAK2", label))
    expect(page.locator(".sentence mark.b")).to_have_text(f"x{NAME}")
    link = page.locator(".statement a")
    expect(link).to_have_attribute("href", "https://doi.org/10.1/%22%3E%3Cimg%20src%3Dx%3E")
    ElementTree.fromstring(downloaded(page, "SVG")[1])
    assert not page.locator("main img").count()
    search(page, f"y{HOSTILE}z")
    expect(page.locator(".notes").first).to_contain_text(f"no protein is called y{HOSTILE}z")


def test_a_wrong_url_is_explained(page):
    page.goto("/network?types=friendship")
    expect(page.get_by_role("alert")).to_contain_text("'friendship' is none of the types")
    search(page, "p53")
    pairs(page).to_have_text(OF_TP53)


def test_review_from_the_keyboard(page, verdicts):
    page.goto("/review")
    seen(page, "ATM phosphorylation TP53 0.99.")
    page.keyboard.press("a")
    seen(page, "MDM2 binding TP53 0.98.")
    page.keyboard.press("s")
    seen(page, "Atm phosphorylation Trp53 0.97.")
    page.keyboard.press("r")
    seen(page, "MDM2 ubiquitination MDM4 0.96.")
    first = (True, "ATM", "phosphorylation", "TP53")
    assert verdicts() == [first, (False, "Atm", "phosphorylation", "Trp53")]
    page.keyboard.press("u")
    seen(page, "Atm phosphorylation Trp53 0.97.")
    assert verdicts() == [first]

    page.keyboard.type("9vxrat\nyno such protein\na")
    expect(page.get_by_text("Not saved: no gene for 'no such protein'")).to_be_visible()
    page.get_by_label("Trp53 is really").fill("CHK2")
    page.keyboard.press("Enter")
    expect(page.locator(".claim")).to_contain_text(re.compile("CHEK2.*inhibition.*Atm.*rat"))
    assert verdicts() == [first]
    page.wait_for_function("performance.now() - lastVerdict > VERDICT_PAUSE")
    page.get_by_role("button", name="Accept").click()
    expect(page.locator(".counts")).to_contain_text("2 accepted and 0 rejected")
    assert verdicts() == [first, (True, "CHEK2", "inhibition", "Atm")]


def test_an_earlier_verdict_is_found_and_taken_back(page, store, verdicts):
    store.reject(store.queue("JAK2")["statement"][0].as_py())
    store.accept(store.queue("MDM4")["statement"][0].as_py())
    page.goto("/review?protein=JAK2")
    expect(page.get_by_text("Nothing is left to review")).to_be_visible()
    page.get_by_text("All verdicts").click()
    listed = expect(page.locator(".given td.of-statement"))
    listed.to_have_text(["MDM2 → MDM4: ubiquitination", f"x{NAME} — JAK2: binding"])
    page.get_by_label("Find a verdict").press_sequentially("jak2")
    listed.to_have_count(1)
    page.get_by_role("button", name="Take back").dblclick()
    seen(page, f"x{NAME} binding JAK2 0.7.")
    listed.to_have_count(0)
    assert verdicts() == [(True, "MDM2", "ubiquitination", "MDM4")]


def test_hasty_keys_judge_only_what_was_seen(page, verdicts):
    page.goto("/review")
    seen(page, "ATM phosphorylation TP53 0.99.")
    page.get_by_label("Proteins").press_sequentially("ars")
    page.get_by_label("Proteins").blur()
    page.keyboard.type("mouse or rat")
    for key in ("Escape", "Control+a"):
        page.keyboard.press(key)
    page.evaluate(
        """async () => {
            const press = (key) => document.body.dispatchEvent(
                new KeyboardEvent("keydown", { key, bubbles: true }));
            const card = document.querySelector(".turn");
            [..."rraa"].forEach(press);
            while (card.isConnected) await new Promise(requestAnimationFrame);
            lastVerdict = -Infinity;
            press("a");
            emitEvent("pressed", "a", Number(card.dataset.turn));
        }"""
    )
    seen(page, "MDM2 binding TP53 0.98.")
    page.keyboard.press("s")
    seen(page, "Atm phosphorylation Trp53 0.97.")
    assert verdicts() == [(False, "ATM", "phosphorylation", "TP53")]


def test_a_failed_save_is_shown_and_loses_nothing(page, store, verdicts):
    page.goto("/review?protein=JAK2")
    seen(page, f"x{NAME} binding JAK2 0.7.")
    (store.path / FILE).symlink_to(store.path / "missing/file")
    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Not saved: .*cannot write"))
    (store.path / FILE).unlink()
    page.wait_for_function("performance.now() - lastVerdict > VERDICT_PAUSE")
    page.keyboard.press("a")
    expect(page.get_by_text("Nothing is left to review")).to_be_visible()
    assert verdicts() == [(True, None, "binding", "JAK2")]
