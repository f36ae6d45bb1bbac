# Each target installs what it needs into .venv, at the versions in constraints.txt.
PYTHON ?= python3
TESTS ?= -n auto --dist worksteal
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Installing compiles these, so a change to one installs again.
COMPILED := hatch_build.py $(wildcard src/playbench/engine/model/copying.p* src/playbench/bots/core.pyx \
	src/playbench/bots/*.h src/playbench/bots/*/*.pxi)

.PHONY: lowest newest demo test quick lint bytecode browser bench strength findings transcripts release keep constraints

demo: .venv/installed
	$(BIN)/playbench report granny-squares

# Compiling Playbench, linting and fetching a browser each keep only one core busy.
test: .venv/libraries
	$(MAKE) -j3 browser lint bytecode
	$(BIN)/python -m pytest -n auto --dist worksteal

quick: .venv/installed-dev bytecode
	$(BIN)/python -m pytest -n auto --dist worksteal tests/engine tests/workers tests/cli \
		tests/sheets tests/store tests/released tests/games -k "not (conformance or secrecy or strategies or json_key)"

# These two ignore constraints.txt, and start afresh in build/lowest and build/newest.
lowest newest: OWN = build/$@/$(SCRIPTS)/python
lowest newest: ADD = $(OWN) -m uv pip install --quiet --python $(OWN)
lowest: RESOLUTION = lowest-direct
newest: RESOLUTION = highest
lowest newest:
	$(PYTHON) -m venv --clear build/$@
	$(OWN) -m pip install --quiet --disable-pip-version-check uv
	$(ADD) --resolution $(RESOLUTION) -r pyproject.toml --extra cluster --extra tune --extra pettingzoo
	$(ADD) --resolution $(RESOLUTION) -r pyproject.toml --extra openspiel --only-binary open_spiel \
		|| echo "OpenSpiel is not ready for this Python, so its tests will be skipped."
	$(ADD) -e ".[test]"
	$(OWN) tests/support/install_browser.py
	$(OWN) -m pytest $(TESTS)

lint: export PYTHONPATH = src
lint: .venv/libraries
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python tests/support/check_rules_types.py
	$(BIN)/lint-imports

# Where Python may not write its own, each of the tests' many processes would compile afresh.
bytecode: .venv/libraries
	-$(BIN)/python -m compileall -qq -x "tests|games|starters" src .venv

browser: .venv/installed-dev
	$(BIN)/python tests/support/install_browser.py

bench: .venv/installed-dev
	$(BIN)/python benchmarks/speed.py

strength: .venv/installed
	$(BIN)/python benchmarks/strength.py

findings: .venv/installed
	$(BIN)/python benchmarks/findings.py

transcripts: .venv/installed-dev
	$(BIN)/python tests/support/transcripts.py

release: browser
	cd tests && ../$(BIN)/python -m support.release

keep: .venv/installed-dev
	$(BIN)/python tests/support/keep.py $(GAME) $(FROM)

constraints:
	$(BIN)/python -m pip freeze --exclude-editable --exclude uv > constraints.txt

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt $(COMPILED) | .venv/pyvenv.cfg
	$(INSTALL) -e .
	@echo > $@

.venv/libraries: constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) --no-compile --no-deps -r constraints.txt
	@echo > $@

.venv/installed-dev: pyproject.toml .venv/libraries $(COMPILED)
	$(INSTALL) -e ".[dev]"
	@echo > $@
