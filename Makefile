PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# Bytecode is written as it is needed, which is quicker than pip's writing all of it. Many tests start a process.
unexport PYTHONDONTWRITEBYTECODE

# The folder that holds mirror/, release-notes/ and cases/, for the benchmarks.
FULL_DATA = $(or $(JUDGECALL_FULL_DATA),../shared)
BENCH = JUDGECALL_OFFLINE=1 JUDGECALL_DATA_DIR=.bench JUDGECALL_FULL_DATA=$(FULL_DATA)
BENCHMARKS ?= build names search calculators coverage questions decks languages syntax evidence

.PHONY: install chat run test lint bench bench-load bench-library bench-explain picture

install: .venv/installed

chat: .venv/installed
	@$(BIN)/judgecall chat

run: .venv/installed
	@$(BIN)/judgecall run

test: .venv/installed-test
	$(BIN)/pytest -q --numprocesses 3 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: bench-library
	@for name in $(BENCHMARKS); do echo "== $$name"; $(BENCH) $(BIN)/python -m benchmarks.$$name || exit; done

bench-load: bench-library
	@$(BENCH) $(BIN)/python -m benchmarks.load $(LOAD)

# Asks the endpoint that JUDGECALL_MODEL_URL names, with your own library, and may cost money.
bench-explain: .venv/installed-test
	@$(BIN)/python -m benchmarks.explain $(EXPLAIN)

bench-library: .venv/installed-dev
	@$(BENCH) $(BIN)/judgecall sync --from $(FULL_DATA)/mirror
	@$(BENCH) $(BIN)/judgecall import-notes $(FULL_DATA)/release-notes/*
	@$(BENCH) $(BIN)/judgecall sync --from $(FULL_DATA)/translations

picture: .venv/installed
	$(BIN)/python docs/picture.py docs/chat.svg

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "judgecall needs Python 3.11 or newer: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing judgecall into .venv ..." >&2
	@$(INSTALL) --editable . >&2
	@touch $@

.venv/installed-test: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --no-compile --editable '.[test]'
	@touch $@ .venv/installed

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --no-compile --editable '.[dev]'
	@touch $@ .venv/installed .venv/installed-test
