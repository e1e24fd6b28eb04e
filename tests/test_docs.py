import re
import shutil
from pathlib import Path

import pytest
from eutils_server import serving
from saving import Record

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "src/ppimine/assets/CARD.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def run_examples(page):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(code, names)
    return names


def test_readme_example(capsys):
    run_examples("README.md")
    assert capsys.readouterr().out == "JAK2 phosphorylation STAT5A\n"


@pytest.mark.parametrize("page", ["network", "output", "store"])
def test_examples_run(page):
    assert set(run_examples(f"docs/{page}.md")) > {"__builtins__"}


def test_pubmed_example(monkeypatch, capsys):
    records = [Record(f"1000000{n}", "10.1000/a", "LKB1 and AMPK.", "", 2003) for n in (1, 2)]
    with serving(records, monkeypatch):
        run_examples("docs/pubmed.md")
    assert "10000002 2003 LKB1 and AMPK." in capsys.readouterr().out


def test_python_examples():
    names = run_examples("docs/python.md")
    assert names["document"].interactions[0].type == "binding"
    assert names["linked"].mentions[0].symbol == "Trp53"
    assert "MDM2\tp53\tbinding" in Path("interactions.tsv").read_text("utf-8")


def test_training_example():
    pytest.importorskip("sklearn", reason="needs the papers extra: make dev")
    assert run_examples("docs/training.md")["outcome"].figures()["pairs"] == 18
    assert Path("my-model/model.json").exists()


def test_parser_example(capsys):
    run_examples("docs/papers.md")
    assert f"# {capsys.readouterr().out.splitlines()[0]}" in (ROOT / "docs/papers.md").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / (path or page.name)).read_text("utf-8", "replace")
        headings = [line.lower().replace(" ", "-") for line in re.findall(r"(?m)^#+ (.*)", text)]
        assert not anchor or anchor in headings
