PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test golden sample benchmark

demo: $(VENV)/installed
	$(BIN)/martians-sim run dust-season --report demo/report.pdf --report demo/summary.png

test: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2

golden: $(VENV)/installed-dev
	$(BIN)/python -m tests.golden

sample: $(VENV)/installed
	$(BIN)/martians-sim run dust-season --games 100000 --seed 1 \
		--report reports/dust-season.pdf --report reports/dust-season.png

benchmark: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks

$(VENV)/installed: pyproject.toml setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
