PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

# Succeeds on the Pythons that pyproject.toml allows.
IS_SUPPORTED = -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'
VENV_OPTIONS = $(if $(wildcard $(VENV)/pyvenv.cfg),--clear)

.PHONY: demo test test-slow lint bench jobs venv

demo: $(VENV)/.has-knobel
	@$(MAKE) --no-print-directory jobs KNOBEL=$(BIN)/knobel

# The three main jobs, with whichever command KNOBEL names.
jobs:
	$(KNOBEL) monkey solve
	$(KNOBEL) monkey check
	$(KNOBEL) hanoi hint 4 --after "1AB 2AC 1BC 3AB 1CA"

# Three workers keep two cores busy, since many tests wait for a browser or another process.
test: $(VENV)/.has-test
	$(BIN)/pytest -n 3 --dist worksteal

test-slow: $(VENV)/.has-test
	$(BIN)/pytest -m slow

lint: $(VENV)/.has-lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p knobel -p benchmarks
	$(BIN)/lint-imports
	node_modules/.bin/eslint render web
	node_modules/.bin/tsc

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(ONLY)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

# Makes the environment, and replaces one that an unsupported Python has left behind.
venv:
	@if ! $(BIN)/python $(IS_SUPPORTED) 2>/dev/null; then \
	    $(PYTHON) $(IS_SUPPORTED) || { \
	        echo "Knobel needs Python 3.11 to 3.14, and $(PYTHON) is not one of them." >&2; \
	        echo "Install one and name it, as in: make demo PYTHON=python3.13" >&2; \
	        exit 1; }; \
	    $(PYTHON) -m venv $(VENV_OPTIONS) $(VENV) || { rm -f $(BIN)/python; exit 1; }; \
	fi

# .has-knobel is the package alone; any other name is one of its extras.
$(VENV)/.has-%: pyproject.toml | venv
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter-out knobel,$*),[$*])"
	@$(BIN)/python -m compileall -q knobel cli engine models render web
	@touch $@
