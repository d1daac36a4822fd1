PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-pages test-pyodide lint bench lab notebooks gallery docs

demo: $(VENV)/.core
	$(BIN)/puzzlespace solve monocycle --example
	$(BIN)/puzzlespace solve traveling-cube --example

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m "not browser and not kernel"

test-pages: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m "browser or kernel"

test-pyodide: $(VENV)/.dev
	$(BIN)/python -m tests.pyodide

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy tests/typed.py
	$(BIN)/pyright --pythonpath $(BIN)/python tests/typed.py
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m tests.lint
	npx --yes eslint@9 analysis/explorer/web

bench: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

lab: $(VENV)/.dev
	$(BIN)/jupyter lab notebooks

notebooks: $(VENV)/.dev
	$(BIN)/python -m docs.run_notebooks

docs: $(VENV)/.dev
	$(BIN)/python -m docs.site.build

gallery: $(VENV)/.dev
	$(BIN)/python -m docs.draw_gallery

$(VENV)/.core: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.core
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
