# ruff: noqa: F811

import io
import re
import shutil
from dataclasses import replace
from itertools import combinations
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
from browsing import browser  # noqa: F401
from lxml import html

from ppimine.document import TYPES, Document, Interaction, Mention, Paper
from ppimine.explorer.neighbourhood import Shown, neighbourhood
from ppimine.store import folder, rows
from ppimine.store.store import Store
from ppimine.writers import report

GENES = {
    "JAK2": ("ncbigene:3717", "JAK2", "O60674", 9606),
    "STAT3": ("ncbigene:6774", "STAT3", "P40763", 9606),
    "Stat3": ("ncbigene:20848", "Stat3", "P42227", 10090),
    "STAT": ("fplx:STAT", "STAT"),
    "p53": ("ncbigene:7157", "TP53", "P04637", 9606),
    "MDM2": ("ncbigene:4193", "MDM2", "Q00987", 9606),
}
MARKUP = "</title></script><img src=x onerror=\"alert('&amp;')\">{{ 7 }}"


def said(a, verb, b, type="binding", pmid=None, name=None, paper=None, **flags):
    text = f"𝛂 cells: {a} {verb} {b}."
    first = Mention(9, 9 + len(a), a, *GENES.get(a, ()))
    second = Mention(len(text) - 1 - len(b), len(text) - 1, b, *GENES.get(b, ()))
    found = Interaction(0, 1, type, flags.pop("score", 0.9), (0, len(text)), **flags)
    paper = replace(paper or Paper(), pmid=pmid and str(pmid))
    return Document(name or text, text, (), (first, second), (found,), paper=paper)


def store_of(path, documents):
    folder.create(path, {})
    folder.commit(path, "unit", rows.tables(documents, "unit", 0, str(path / "input.txt")))
    return Store(path)


def written(network):
    file = io.BytesIO()
    omitted = report.write_report(network, file)
    return file.getvalue(), omitted


def parsed(network):
    return html.fromstring(written(network)[0].decode())


def texts(tree, path):
    return [" ".join(found.text_content().split()) for found in tree.xpath(path)]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    pair, kind = ("JAK2", "STAT3"), "phosphorylation"
    documents = [
        said(
            "JAK2", "phosphorylates", "STAT3", kind, 1, paper=Paper(doi="10.1/a", title="Kinases")
        ),
        said("JAK2", "acts on murine", "Stat3", kind, 2, score=0.8),
        said(pair[0], "fails to act on", pair[1], kind, 3, negated=True),
        said(pair[0], "may or may not act on", pair[1], kind, 4, speculative=True),
        said(pair[0], "surely acts on", pair[1], kind, 5, paper=Paper(retracted=True)),
        said("STAT3", "induces", "JAK2", "activation", 6),
        said("JAK2", "binds", "STAT", pmid=7),
        said("p53", "binds", "MDM2", pmid=8),
        said("p53", "pairs with", "p53", pmid=9),
    ]
    return store_of(tmp_path_factory.mktemp("store"), documents)


def test_the_headline_counts_the_network(store):
    assert texts(parsed(store.network()), "//p[@id='counts']") == [
        "5 interactions among 5 proteins, with 9 statements from 9 papers"
    ]
    page = parsed(store.network("JAK2", "nosuchname", limit=1, physical=True))
    (header,) = texts(page, "//header")
    assert header.startswith("Interactions of JAK2 1 interaction among 2 proteins")
    for part in ("strongest of 2 interactions", "no protein is called nosuchname", "physical yes"):
        assert part in header


def test_each_statement_stands_under_its_edge_and_stance(store):
    (row,) = parsed(store.network()).xpath("//tr[th/b='JAK2 → STAT3']")
    stances = {x.get("class"): texts(x, ".//li/p") for x in row.xpath("td/div")}
    assert stances == {
        "stance supporting": [
            "𝛂 cells: JAK2 phosphorylates STAT3.",
            "𝛂 cells: JAK2 acts on murine Stat3.",
        ],
        "stance negated": ["𝛂 cells: JAK2 fails to act on STAT3."],
        "stance speculative": ["𝛂 cells: JAK2 may or may not act on STAT3."],
        "stance retracted": ["𝛂 cells: JAK2 surely acts on STAT3."],
    }
    assert texts(row, ".//mark")[:4] == ["JAK2", "STAT3", "JAK2", "Stat3"]
    assert texts(row, ".//li/small")[1] == "score 0.80 · human and mouse · PubMed 2"
    assert row.xpath(".//a/@href")[:4] == [
        "https://www.uniprot.org/uniprotkb/O60674",
        "https://www.uniprot.org/uniprotkb/P40763",
        "https://pubmed.ncbi.nlm.nih.gov/1",
        "https://doi.org/10.1/a",
    ]


def test_one_sentence_may_be_for_and_against_the_same_pair(tmp_path):
    text = "p53 binds MDM2, but mutant p53 does not bind MDM2."
    names = tuple(Mention(*x.span(), x[0], *GENES[x[0]]) for x in re.finditer("p53|MDM2", text))
    claim = Interaction(0, 1, "binding", 0.8, (0, len(text)))
    claims = claim, replace(claim, a=2, b=3, score=0.9, negated=True)
    page = parsed(store_of(tmp_path, [Document("d", text, (), names, claims)]).network())
    for stance, score in (("supporting", "0.80"), ("negated", "0.90")):
        assert texts(page, f"//div[@class='stance {stance}']//small") == [
            f"score {score} · human · d"
        ]


def test_verdicts_known_pairs_and_families_are_marked(store, tmp_path):
    own = Store(shutil.copytree(store.path, tmp_path / "store"))
    best, second, *_ = own.evidence("JAK2", "STAT3", types="phosphorylation")["statement"]
    own.accept(best.as_py())
    own.reject(second.as_py())
    (known := tmp_path / "known.tsv").write_text("JAK2\tSTAT3\n")
    page = parsed(own.network("STAT3", "MDM2", known=known))
    tags = {
        texts(x, "th/b")[0]: texts(x, ".//b[contains(@class, 'tag')]")
        for x in page.xpath("//tbody/tr")
    }
    assert tags["JAK2 → STAT3"] == ["accepted", "known", "accepted", "rejected"]
    assert tags["JAK2 — STAT"] == ["known", "family of STAT3"]
    assert tags["MDM2 — TP53"] == ["not in the database"]
    assert texts(page, "//div[@class='stance rejected']//mark") == ["JAK2", "Stat3"]


def test_parallel_edges_and_loops_have_lines_of_their_own(store):
    page = parsed(store.network())
    lines = {texts(x, "title")[0]: x.xpath("path")[1] for x in page.xpath("//a[@class='edge']")}
    assert len({line.get("d") for line in lines.values()}) == 5
    assert lines["JAK2 → STAT3: phosphorylation"].get("class") == "line phosphorylation disputed"
    assert lines["STAT3 → JAK2: activation"].get("marker-end") == "url(#activation)"
    assert lines["TP53 — TP53: binding"].get("marker-end") is None


def test_a_store_gives_the_same_bytes_wherever_it_lies(store, tmp_path):
    other = Store(shutil.copytree(store.path, tmp_path / "s", ignore=lambda *_: ["index"]))
    assert written(other.network()) == (written(store.network())[0], [])


def test_what_does_not_fit_is_counted(store, monkeypatch):
    monkeypatch.setattr(report, "MOST_EDGES", 2)
    monkeypatch.setattr(report, "PER_STANCE", 1)
    content, omitted = written(store.network())
    page = html.fromstring(content.decode())
    assert [(x.number, x.what) for x in omitted] == [(3, "edge"), (4, "statement")]
    assert "2 of the 5 interactions, and 5 of the 9 statements" in texts(page, "//p[@id='cut']")[0]
    assert "strongest 2 of the 5" in texts(page, "//figcaption")[0]
    assert texts(page, "//small[@class='more']") == ["1 more statement of this kind left out"]


def test_evidence_against_is_kept_before_more_support(store, monkeypatch):
    monkeypatch.setattr(report, "MOST_STATEMENTS", 6)
    page = parsed(store.network())
    assert [len(x.xpath(".//li")) for x in page.xpath("//tbody/tr")] == [2, 1, 1, 1, 1]
    assert texts(page, "//h3") == ["Evidence against"]


@pytest.mark.parametrize("name", ["/home/ann/secret/a.txt", "C:\\ann\\secret\\a.txt"])
def test_no_folder_is_named(tmp_path, name):
    content, _ = written(store_of(tmp_path, [said("p53", "binds", "MDM2", name=name)]).network())
    assert b"<cite>a.txt</cite>" in content
    assert b"secret" not in content
    assert tmp_path.name.encode() not in content


def test_an_empty_network_says_so(tmp_path):
    network = store_of(tmp_path, []).network("TP53")
    page = parsed(network)
    assert texts(page, "//main")[0].startswith("No interactions were found.")
    assert "which no statement names" in texts(page, "//header")[0]
    assert written(network)[1] == []


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report. It must ask for nothing but itself, and log no error."""
    file, events = tmp_path / "report.html", []

    def open_report(network, **options):
        file.write_bytes(written(network)[0])
        page = browser.new_page(offline=True, **options)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, events.append)
        page.on("request", lambda request: events.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_report
    for context in browser.contexts:
        context.close()
    assert events == [file.as_uri()]


def claims(page):
    return sorted(page.locator("tbody tr:visible .claim").all_text_contents())


def test_searching_and_clicking_filter_the_table(store, opened):
    page = opened(store.network())
    page.fill("#search", "MOUSE stat3")
    assert claims(page) == ["JAK2 → STAT3"]
    assert page.locator("tbody li:visible").count() == 1
    page.fill("#search", "(nothing")
    assert page.text_content("#status") == "0 of 5 for “(nothing”"
    page.click(".node:has-text('TP53')")
    assert claims(page) == ["MDM2 — TP53", "TP53 — TP53"]
    assert page.locator(".node:not(.faded) text").count() == 2
    page.click("#reset")
    assert len(claims(page)) == 5
    line = page.locator(".edge:has-text('MDM2') .grip")
    line.evaluate("x => x.scrollIntoView({block: 'center'})")
    box = line.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert claims(page) == ["MDM2 — TP53"]


def test_without_javascript_the_picture_leads_to_the_rows(store, opened):
    page = opened(store.network(), java_script_enabled=False)
    assert len(claims(page)) == 5
    assert page.is_hidden("#search")
    page.click(".node:has-text('MDM2')")
    assert page.text_content("tr:target .claim") == "MDM2 — TP53"


def test_markup_in_documents_stays_text(tmp_path, opened):
    doi = '10.1/../a"><b>?x=1#y'
    documents = [
        said(MARKUP, MARKUP, "p53", paper=Paper(doi=doi, title=MARKUP)),
        said("MDM2", "binds\x00", "p53", name="<i>a.txt"),
    ]
    page = opened(store_of(tmp_path / "store", documents).network("p53", MARKUP))
    assert page.locator("img, script").count() == 1
    assert page.title() == f"Interactions of p53, {MARKUP}"
    assert sorted(page.locator("cite").all_text_contents()) == [MARKUP, "<i>a.txt"]
    assert sorted(page.locator("li p").all_text_contents()) == [
        documents[0].text,
        "𝛂 cells: MDM2 binds  p53.",
    ]
    assert MARKUP in page.locator(".node title").all_text_contents()
    address = urlsplit(page.locator("a:has-text('DOI')").evaluate("link => link.href"))
    assert (address.netloc, unquote(address.path)) == ("doi.org", f"/{doi}")


def test_a_big_network_is_drawn_in_part_and_stays_legible(tmp_path, opened):
    names = [
        f"{stem}{n}" for n in range(40) for stem in ("WMW-", "il", "β-factor of the long kind ")
    ]
    ends = np.random.default_rng(0).integers(len(names), size=(200, 2)) // (10, 1)
    documents = [
        said(names[a], "meets", names[b], TYPES[n % len(TYPES)], n + 1, score=1 - n / 500)
        for n, (a, b) in enumerate(ends)
    ]
    network = store_of(tmp_path / "store", documents).network()
    page = opened(network)
    assert f"strongest 120 of the {network.total} interactions" in page.text_content("figcaption")
    assert len(claims(page)) == network.total
    measure = """all => all.map(x => x.getBoundingClientRect())
        .map(x => [x.left, x.top, x.right, x.bottom])"""
    boxes, labels = (
        np.array(page.locator(f".node {x}").evaluate_all(measure)) for x in ("rect", "text")
    )
    assert ((labels - boxes) * (1, 1, -1, -1) > 0).all()
    assert (labels[:, 3] - labels[:, 1]).min() >= 11
    assert all((a[2:] < b[:2]).any() or (b[2:] < a[:2]).any() for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("name", ["JAK2", "Foo9"])
def test_the_protein_asked_for_stands_out_in_both_pictures_with_or_without_an_id(tmp_path, name):
    store = store_of(tmp_path / "store", [said("JAK2", "binds", "Foo9", pmid=1)])
    in_report = parsed(store.network(name))
    assert texts(in_report, "//a[contains(@class, 'asked')]//text") == [name]
    nodes = neighbourhood(store, Shown(protein=[name])).picture["series"][0]["data"]
    assert [node["tip"] for node in nodes if "fontWeight" in node.get("label", ())] == [name]
