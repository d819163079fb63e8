PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test test-slow lint bench jobs

demo: $(VENV)/.has-knobel
	@$(MAKE) --no-print-directory jobs KNOBEL=$(BIN)/knobel

# The three main jobs, with whichever command KNOBEL names.
jobs:
	$(KNOBEL) monkey solve
	$(KNOBEL) monkey check
	$(KNOBEL) hanoi hint 4 --after "1AB 2AC 1BC 3AB 1CA"

test: $(VENV)/.has-test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

test-slow: $(VENV)/.has-test
	$(BIN)/pytest -m slow

lint: $(VENV)/.has-lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p knobel -p benchmarks
	$(BIN)/lint-imports
	node_modules/.bin/eslint render web

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(ONLY)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# .has-knobel is the package alone; any other name is one of its extras.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter-out knobel,$*),[$*])"
	@$(BIN)/python -m compileall -q knobel cli engine models render web
	@touch $@
