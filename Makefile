PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-windows lint bench pyodide

play: .venv/.play
	@$(BIN)/psioncrib play

test: .venv/.dev
	$(BIN)/pytest -n auto

test-windows: .venv/.dev .venv-windows/.installed
	WINDOWS_PYTHON=.venv-windows $(BIN)/pytest tests/windows/under_wine.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

bench: .venv/.dev
	$(BIN)/python -m benchmarks

# The player's tests and benchmarks use npm's package of the version that sites load.
pyodide: .venv/.dev
	rm -rf .venv/pyodide && mkdir .venv/pyodide
	version=$$($(BIN)/python -c 'from psioncrib.catalogue.player import PYODIDE_VERSION as v; print(v)') && \
	  cd .venv/pyodide && npm pack --silent pyodide@$$version && tar -xzf pyodide-*.tgz --strip-components=1

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	  "psioncrib needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv-windows/.installed: pyproject.toml tests/windows/install.sh | $(BIN)/python
	tests/windows/install.sh "$(CURDIR)/.venv-windows" $(BIN)/python
	@touch $@

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.play
