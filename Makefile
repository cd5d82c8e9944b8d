ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
HOST ?= 127.0.0.1
PORT ?= 8000
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary -c constraints.txt

# The tests start many servers, and each would compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-tours test-operations test-engines test-js setup lint translations

run: .venv/.run
	@$(BIN)/pyramid-arena serve --host $(HOST) --port $(PORT)

test: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist worksteal -m 'not tour and not operations and not engines' $(ARGS)

test-tours: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist worksteal -m tour $(ARGS)

test-operations: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist worksteal -m operations $(ARGS)

setup: .venv/.dev

translations: .venv/.dev
	$(BIN)/python -m translating $(ARGS)

# These three need Node; nothing else does.
test-engines: .venv/.dev node_modules/.package-lock.json
	$(BIN)/python -m pytest -m engines tests/engines $(ARGS)

test-js: .venv/.run node_modules/.package-lock.json
	npm test --silent

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent lint
	npm run --silent types
	npm run --silent compatibility

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pyramid Arena needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || (rm -rf .venv; exit 1)

.venv/.run: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing Pyramid Arena into .venv. This takes a minute, once."
	@$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing Pyramid Arena and its development tools into .venv."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
