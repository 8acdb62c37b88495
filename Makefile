PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test messages programs

run: .venv/run.installed
	$(BIN)/streamlit run app.py

test: .venv/test.installed programs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest

# Bring each catalogue up to date with the source. An empty file starts a new language.
messages: .venv/test.installed
	mkdir -p build
	$(BIN)/pybabel -q extract --no-default-keywords -k msg -k plural:1,2 --add-location file -o build/messages.pot dualsvm
	for file in dualsvm/text/locale/*.po; do \
	    $(BIN)/pybabel -q update --no-wrap --ignore-obsolete --ignore-pot-creation-date -i build/messages.pot -o $$file -l $$(basename $$file .po); \
	done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/test.installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

programs:
	sh tests/install-programs.sh
