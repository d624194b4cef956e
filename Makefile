PYTHON ?= python3
EVENTS ?= 50000
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
LOCKED := --constraints requirements.lock --requirements pyproject.toml
GET_UV := test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet uv

.PHONY: run setup dev check test image installs folds bench chaos schemas lock

run: setup
	@exec $(BIN)/longball up $(ARGS)

setup: .venv/installed $(if $(LONGBALL_ALERT_URLS),.venv/installed-alerts)

dev: .venv/installed-dev

.venv/installed: pyproject.toml requirements.lock
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(GET_UV)
	$(INSTALL) $(LOCKED) --extra mysql
	$(INSTALL) --no-deps --editable .
	test -e $@-dev || $(BIN)/uv pip uninstall --quiet --python $(BIN)/python uv setuptools
	$(BIN)/python deploy/finish_install.py
	touch $@

.venv/installed-alerts: .venv/installed
	$(GET_UV)
	$(INSTALL) $(LOCKED) --compile-bytecode --extra alerts
	touch $@

.venv/installed-dev: .venv/installed
	$(GET_UV)
	$(INSTALL) $(LOCKED) --compile-bytecode --all-extras --group dev
	touch $@

check: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test: dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

image: dev
	$(BIN)/pytest --timeout 900 -m image tests/deploy/test_image.py

installs: dev
	LONGBALL_TEST_INSTALLS=all $(BIN)/pytest --timeout 900 tests/deploy/test_wheel.py

folds: dev
	$(BIN)/pytest -m folds tests/xwoba

bench: dev
	$(BIN)/python -m benchmarks $(ARGS)

chaos: dev
	LONGBALL_CHAOS_EVENTS=$(EVENTS) $(BIN)/pytest --timeout 7200 -s \
		tests/stack/test_chaos.py tests/stack/test_damaged_home.py $(ARGS)

schemas: setup
	$(BIN)/python -m longball.events.schemas schemas
	$(BIN)/python -m longball.documents.schemas schemas

lock:
	$(GET_UV)
	$(BIN)/uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
		--all-extras --group dev --no-annotate --custom-compile-command "make lock" \
		pyproject.toml --output-file requirements.lock
