import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

COMMAND = [sys.executable, "-m", "ppimine", "extract"]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("KEAP1 binds NRF2.")
    (tmp_path / "old.jsonl").write_text('{"id": "old", "text": ""}\n')


def run(*arguments, **options):
    result = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, **options)
    assert "Traceback" not in result.stderr
    return result


def identifiers():
    with open("old.jsonl") as lines:
        return [json.loads(line)["id"] for line in lines]


def test_a_pipe_gets_tsv_and_nothing_else():
    result = run("-", input="KEAP1 binds NRF2.")
    header, row = result.stdout.splitlines()
    assert header.startswith("document\ta\tb\ttype") and row.startswith("stdin\tKEAP1\tNRF2\tbind")
    assert result.returncode == 0 and "1 interaction in 1 document" in result.stderr


def test_json_lines_through_pipes():
    result = run("-", "--format", "jsonl", input='{"id": "a", "text": "KEAP1 binds NRF2."}')
    assert json.loads(result.stdout)["interactions"][0]["type"] == "binding"


def test_a_terminal_gets_a_table():
    screen, terminal = pty.openpty()
    process = subprocess.Popen([*COMMAND, "in.txt"], stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as file:
        while chunk := file.read(4096):
            shown += chunk
    assert process.wait() == 0
    assert b"evidence" in shown and b"\t" not in shown


def test_bad_input_gets_a_line_and_the_rest_is_written():
    result = run("missing.txt", "in.txt", "-o", "old.jsonl")
    assert result.returncode == 1 and identifiers() == ["in.txt"]
    assert result.stderr.splitlines()[0] == "error: missing.txt: No such file or directory"


def test_output_stays_when_no_input_could_be_read():
    assert run("missing.txt", "-o", "old.jsonl").returncode == 1
    assert identifiers() == ["old"] and sorted(os.listdir()) == ["in.txt", "old.jsonl"]


@pytest.mark.parametrize("source", ["old.jsonl", ".", "link.jsonl", "-"])
def test_output_is_never_an_input(source):
    os.link("old.jsonl", "link.jsonl")
    with open("old.jsonl") as stdin:
        result = run(source, "-o", "./old.jsonl", stdin=stdin)
    assert result.returncode == 2 and "also an input" in result.stderr


@pytest.mark.parametrize(
    "options",
    [["-o", "x.doc"], ["-o", "no/x.tsv"], ["--min-score", "2"], ["--jobs", "0"], ["--model", "."]],
)
def test_wrong_call(options):
    result = run("in.txt", *options)
    assert result.returncode == 2 and len(result.stderr.splitlines()) == 1


def test_a_run_leaves_no_telemetry_id(tmp_path):
    (home := tmp_path / "home").mkdir()
    assert run("in.txt", env={"HOME": str(home)}).returncode == 0
    assert not list(home.iterdir())


def test_import_loads_no_heavy_library():
    code = "import sys, ppimine.cli; print({'torch', 'onnxruntime', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_linking_options_reach_the_table():
    with open("own.tsv", "w") as file:
        file.write("NRF2\tncbigene:7157\n")
    result = run("in.txt", "--species", "rat", "--dictionary", "own.tsv")
    ids = "ncbigene:117519\tKeap1\t\t10116\tncbigene:7157\tTP53\tP04637\t9606\t"
    assert ids in result.stdout
    assert "also an input" in run("in.txt", "--block", "own.tsv", "-o", "own.tsv").stderr
    assert run("in.txt", "--species", "dodo").returncode == 2
