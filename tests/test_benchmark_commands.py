import json
from pathlib import Path

import pytest
from labelling import write_corpus
from typer.testing import CliRunner

from ppimine import extras
from ppimine.cli import app

pytest.importorskip("torch", reason="needs the papers extra: make dev")


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ppimine.evaluation.folds.FOLDS", 3)
    write_corpus("toy.xml")
    write_corpus("other.xml", "other", seed=1)


def run(line, status=0):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def written():
    return json.loads(Path("out.json").read_text())


def test_evaluate_writes_figures_curves_and_mistakes():
    result = run("evaluate toy.xml --method dstk --jobs 1 -o out.json --plot p.png --errors e.tsv")
    (figures,) = written()
    assert [figures[key] for key in ("corpus", "method", "split", "pairs")] == [
        "toy",
        "dstk",
        "document",
        84,
    ]
    assert all(0.9 < figures[key] <= 1 for key in ("precision", "recall", "f1", "auc"))
    assert "folds by document" in result.stdout and "inflated" not in result.output
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert Path("e.tsv").read_text().startswith("corpus\tdocument\tfold\terror")


def test_the_split_by_pair_is_labelled_as_inflated():
    result = run(
        "evaluate toy.xml --method dstk --kernel feature --split pair --jobs 1 -o out.json"
    )
    assert "inflated" in result.stdout and written()[0]["inflated"]


def test_cross_corpus_gives_an_object_for_each_corpus():
    run("evaluate . --method dstk --vectors corpus --split cross-corpus --jobs 1 -o out.json")
    assert [(x["corpus"], x["pairs"], x["f1_sd_of_folds"]) for x in written()] == [
        ("other", 84, None),
        ("toy", 84, None),
    ]


def test_the_bundled_model_as_it_is():
    run("evaluate toy.xml -o out.json")
    assert written()[0]["method"] == "onepass" and written()[0]["f1"] > 0.9


def test_train_with_own_vectors_then_evaluate_and_extract():
    Path("glove.txt").write_text("binds 1 0 0\nand 0 1 0\nor 0 1 1\n")
    run("train toy.xml --method dcnn --vectors glove.txt --features lexical,entity --h1 9 -o m")
    assert json.loads(Path("m/model.json").read_text())["settings"]["h1"] == 9
    run("evaluate other.xml --model m -o out.json")
    assert written()[0]["auc"] > 0.9
    assert "\tbinding\t" in run("extract other.xml --model m").stdout


def test_sweep_covers_its_grid():
    run(
        "sweep toy.xml --window 1,3 --h1 4 --h2 2,3 --features none --features parse "
        "--epochs 1 --jobs 1 -o out.json --plot s.svg"
    )
    assert len({json.dumps(figures["settings"]) for figures in written()}) == 8
    assert "window 3" in Path("s.svg").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate toy.xml --method svm", "not one of onepass, dcnn, dstk"),
        ("evaluate toy.xml --method dstk --window 3", "--window is no setting of dstk"),
        ("evaluate toy.xml --method onepass --vectors v", "--vectors is no setting of onepass"),
        ("evaluate toy.xml --method dcnn --features lexical,colour", "'colour' is not one of"),
        ("evaluate toy.xml --method dcnn --window 4", "4 is not one of 1, 3"),
        ("evaluate toy.xml --method dcnn --vectors v.txt", "v.txt: No such file"),
        ("evaluate toy.xml --method dstk --model m", "not both"),
        ("evaluate toy.xml --split pair", "add --method"),
        ("evaluate toy.xml --method dstk --split pair --folds .", "listed folds are by document"),
        ("evaluate toy.xml --method dstk --split cross-corpus", "two corpora"),
        ("evaluate toy.xml --plot toy.xml", "end the name in .png"),
        ("evaluate toy.xml --errors nowhere/e.tsv", "cannot write"),
        ("evaluate missing.xml", "missing.xml: No such file"),
        ("sweep toy.xml --h1 many", "whole numbers"),
    ],
)
def test_a_wrong_call_gets_one_line_and_replaces_nothing(line, message):
    Path("out.json").write_text("earlier")
    (said,) = run(f"{line} -o out.json", status=2).stderr.splitlines()
    assert message in said and Path("out.json").read_text() == "earlier"


def test_a_missing_extra_gives_the_pip_command(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: name != "torch")
    assert 'pip install ".[papers]"' in run("train toy.xml --method dcnn -o m", status=2).stderr
