# Each target installs what it needs into .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test dev lint unpinned benchmark

demo: .venv/base
	$(BIN)/ppimine extract examples/abstracts.jsonl --format table

test: .venv/test
	$(BIN)/pytest

dev: .venv/dev

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# What a user gets: the package itself, with the newest versions that pyproject.toml allows.
unpinned:
	$(PYTHON) -m venv --clear .venv/unpinned
	.venv/unpinned/bin/python -m pip install --quiet .
	.venv/unpinned/bin/ppimine extract examples/abstracts.jsonl -o .venv/unpinned/found.tsv
	grep -q MDM2 .venv/unpinned/found.tsv
	.venv/unpinned/bin/ppimine extract examples/abstracts.jsonl -o .venv/unpinned/report.html
	grep -q MDM2 .venv/unpinned/report.html

benchmark: .venv/dev
	$(BIN)/python benchmarks/speed.py "$(PPIMINE_TEST_DATA)/dev/speed.jsonl.gz"

.venv/base: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/test .venv/dev: .venv/base
	$(INSTALL) ".[$(@F)]"
	touch $@
