PYTHON ?= python3
BIN := .venv/bin

LOWEST := .venv/lowest
# A process that runs out of tests takes a run of neighbours, which share a browser and a server.
PARALLEL := -n 2 --dist worksteal
LIBRARY_TESTS := $(addprefix tests/,api checking core experiments figures files solvers test_docs.py test_install.py)

# The Pythons that cvxopt has a wheel for.
MAC := $(shell sw_vers -productVersion 2>/dev/null | cut -d. -f1)
ifeq ($(filter 10 11 12 13 14,$(MAC)),)
PYTHONS := 3.11 3.12 3.13 3.14
else
PYTHONS := 3.11 3.12 $(if $(filter 14-x86_64,$(MAC)-$(shell uname -m)),3.13)
endif

.PHONY: run test test-lowest messages programs python

run: .venv/run.installed
	$(BIN)/streamlit run app.py

test: .venv/test.installed programs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest $(PARALLEL)
	$(MAKE) --no-print-directory test-lowest

# Each version of Numba would overwrite the other's machine code, so this one has its own folder.
test-lowest: $(LOWEST)/installed
	NUMBA_CACHE_DIR=$(abspath $(LOWEST))/numba $(LOWEST)/bin/pytest $(PARALLEL) $(LIBRARY_TESTS)

# Bring each catalogue up to date with the source. An empty file starts a new language.
messages: .venv/test.installed
	mkdir -p build
	$(BIN)/pybabel -q extract --no-default-keywords -k msg -k plural:1,2 --add-location file -o build/messages.pot dualsvm
	for file in dualsvm/text/locale/*.po; do \
	    $(BIN)/pybabel -q update --no-wrap --ignore-obsolete --ignore-pot-creation-date -i build/messages.pot -o $$file -l $$(basename $$file .po); \
	done

python: USED = $(or $(wildcard $(BIN)/python),$(PYTHON))
python: FOUND = $(shell $(USED) -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null)
python:
	@: $(if $(filter $(PYTHONS),$(FOUND)),,$(error \
	    dualsvm needs one of Python $(strip $(PYTHONS))$(if $(MAC), on macOS $(MAC)), but $(USED) is $(or $(FOUND),missing). \
	    Install one$(if $(wildcard $(BIN)/python), and delete .venv), then name it: make run PYTHON=python3.12))

$(BIN)/pip: | python
	$(PYTHON) -m venv .venv

.venv/run.installed: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/test.installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --prefer-binary --editable ".[dev]"
	touch $@

# The oldest version of each dependency that requirements.txt allows and this Python has a wheel for.
$(LOWEST)/installed: UV = $(BIN)/uv pip install --quiet --system-certs --python $(LOWEST)
$(LOWEST)/installed: .venv/test.installed
	$(BIN)/python -m venv --clear --without-pip $(LOWEST)
	$(UV) --resolution lowest-direct --only-binary :all: --no-binary liac-arff --no-binary dualsvm \
	    --editable ".[sklearn]"
	$(BIN)/uv pip freeze --quiet --exclude-editable --python $(LOWEST) > $(LOWEST)/versions.txt
	$(UV) --constraints $(LOWEST)/versions.txt pytest pytest-xdist nbclient ipykernel playwright
	touch $@

programs:
	sh tests/install-programs.sh
