PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard drappello/locale/*/LC_MESSAGES/*.po))
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
# Without bytecode, every process that a test starts would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint bench bench-club messages screenshots

run: .venv/.run $(CATALOGUES)
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.dev $(CATALOGUES)
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/.dev $(CATALOGUES)
	$(PYTEST) $(ARGS)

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

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable . hatchling polib
	touch $@

.venv/.dev: .venv/.run
	$(INSTALL) --editable '.[club,dev]'
	touch $@
