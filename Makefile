NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
# Apple's python3 is too old, and a newer one may be beside it under a longer name.
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && exit; done; echo python3)
BIN := .venv/bin
# A .venv is made again if its Python is too old or gone, or if it was left without pip.
NEW_VENV := $(shell $(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || echo new-venv)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard drappello/locale/*/LC_MESSAGES/*.po))
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
# Without bytecode, every process that a test starts would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all test-install test-windows windows lint bench bench-club messages screenshots new-venv

run: .venv/.run $(CATALOGUES)
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.dev $(CATALOGUES)
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/.dev $(CATALOGUES)
	$(PYTEST) $(ARGS)

test-install: .venv/.dev $(CATALOGUES)
	$(BIN)/pytest tests/installing/test_tools.py $(ARGS)

test-windows: windows
	$(BIN)/pytest tests/installing/test_windows.py $(ARGS)

windows: .venv/.dev $(CATALOGUES)
	$(BIN)/python installer/build_windows.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/.dev $(CATALOGUES)
	$(BIN)/python -m benchmarks $(ARGS)

bench-club: .venv/.dev $(CATALOGUES)
	$(BIN)/python -m benchmarks.club $(ARGS)

screenshots: .venv/.dev $(CATALOGUES)
	$(BIN)/python -m tests.browser.screenshots

# Finding the strings needs GNU gettext. Compiling them does not.
messages: .venv/.run
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemessages --locale it \
		--ignore tests --no-location --no-obsolete --no-wrap
	$(BIN)/python hatch_build.py

%.mo: %.po | .venv/.run
	$(BIN)/python hatch_build.py
	touch $@

new-venv:
	@$(PYTHON) -c '$(NEW_ENOUGH)' 2>/dev/null || { \
		echo "Drappello needs Python 3.11 or later. Install it, or name it: make run PYTHON=/path/to/python"; \
		echo "Drappello richiede Python 3.11 o successivo. Installalo, o indicalo: make run PYTHON=/percorso/di/python"; \
		$(PYTHON) --version; exit 1; } >&2
	$(PYTHON) -m venv --clear .venv

.venv/.run: pyproject.toml constraints.txt $(NEW_VENV)
	$(INSTALL) --editable . hatchling polib
	touch $@

.venv/.dev: .venv/.run
	$(INSTALL) --editable '.[club,dev]'
	touch $@
