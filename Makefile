PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint

run: .venv/.run
	$(BIN)/fourply play

test: .venv/.dev
	$(BIN)/pytest -q -n auto -m "not slow"

test-slow: .venv/.dev
	$(BIN)/pytest -q -n auto -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/.run
