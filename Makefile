PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-windows lint bench pyodide animations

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

animations: .venv/.play
	$(BIN)/psioncrib play --seed 29 --record docs/game.gif --keys \
	  "wait:1 $$(printf '%s wait:0.6 ' enter enter h wait:1.5 enter enter enter enter enter enter enter \
	  enter enter enter enter enter w right e)"
	drive=$$(mktemp -d) && $(BIN)/psioncrib run examples/SKUNK.OPL --drive M=$$drive --record docs/skunk.gif --keys \
	  wait:4,enter,wait:1.4,hold:left,wait:1.1,release:left,wait:1.3,hold:right,wait:1.6,release:right,wait:1 && \
	  rm -r $$drive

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
