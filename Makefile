# Each target makes its own environment in .venv, so Python 3.11 or newer and make are enough.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: lab test lint notebooks site

# The lessons are copied to belzebub-course/, so that your edits never meet a `git pull`.
lab: .venv/for-lab
	$(BIN)/belzebub lab $(ARGS)

test: .venv/for-development
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/for-development node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	npm run --silent lint

notebooks: .venv/for-development
	$(BIN)/python -m tools.refresh_notebooks $(ARGS)

site: .venv/for-lab
	$(BIN)/python -m tools.build_site $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Belzebub needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/for-lab: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	touch $@

.venv/for-development: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e ".[dev]"
	touch $@ .venv/for-lab

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	touch $@
