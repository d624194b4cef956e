PYTHON ?= python3
BIN := .venv/bin
# Compiles the xwOBA evaluator now, so that the first start does not wait for it.
WARM_UP := from longball.xwoba import release, scoring; scoring.warm_up(release.load_release())

.PHONY: run setup check test installs folds bench chaos schemas lock

run: setup
	@exec $(BIN)/longball up $(ARGS)

setup: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.lock
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps --editable .
	$(BIN)/python -c "$(WARM_UP)"
	touch $@

check: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

installs: setup
	LONGBALL_TEST_INSTALLS=all $(BIN)/pytest --timeout 900 tests/deploy/test_wheel.py

folds: setup
	$(BIN)/pytest -m folds tests/xwoba

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)

chaos: setup
	LONGBALL_CHAOS_EVENTS=50000 $(BIN)/pytest --timeout 1800 -s tests/stack/test_chaos.py

schemas: setup
	$(BIN)/python -m longball.events.schemas schemas

lock:
	$(BIN)/uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
		--all-extras --group dev --no-annotate --custom-compile-command "make lock" \
		pyproject.toml --output-file requirements.lock
