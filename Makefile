PYTHON ?= python3
BIN := .venv/bin
KIT ?= $(wildcard kit)
# Where tools/provide puts the programs that a machine lacks.
TOOLS := PATH="$$PATH:$(CURDIR)/.tools/npm/bin:$(CURDIR)/.tools/wasm-ld/bin:$(CURDIR)/.tools/actionlint/bin"

.PHONY: run site test test-slow test-site test-long test-bounds test-lowest lint lint-page lint-workflow peers

run: .venv/.run
	$(BIN)/fourply lab

# The lab as a static site. `make site KIT=hw3` puts that kit's assignments in it.
site: .venv/.run
	$(TOOLS) sh tools/provide npm wasm-ld
	$(TOOLS) $(BIN)/fourply site site --force $(if $(KIT),--kit "$(KIT)")

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m "not slow"

test-slow: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m "slow and not site and not long"

test-site: .venv/.dev site
	$(BIN)/pytest -q -n auto --dist worksteal -m "site and not long"

# What takes too long for CI.
test-long: .venv/.dev site
	$(BIN)/pytest -q -n auto --dist worksteal -m long

# Kernels index arrays unchecked, so their tests run once more with Numba's checks on.
test-bounds: .venv/.dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q -m "not slow" tests/engine tests/search/test_agreement.py

# The quick tests again, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: .venv-lowest/.installed
	.venv-lowest/bin/pytest -q -n auto --dist worksteal -m "not slow" --ignore=tests/adapters

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page:
	npm install --no-package-lock --no-audit --no-fund
	npm run lint

lint-workflow:
	$(TOOLS) sh tools/provide actionlint
	$(TOOLS) actionlint .github/workflows/*.yml

# The packages that the adapters are tested against. ConnectX needs none of Kaggle's dependencies.
peers: .venv/.dev
	$(BIN)/pip install --quiet jsonschema requests open-spiel==2.0.2 pettingzoo==1.28.0 pygame-ce
	$(BIN)/pip install --quiet --no-deps kaggle-environments==1.33.2

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/.run

.venv-lowest/.installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) .ci/lowest_versions.py > .venv-lowest/lowest.txt
	.venv-lowest/bin/pip install --quiet --requirement .venv-lowest/lowest.txt --editable ".[test]"
	touch $@
