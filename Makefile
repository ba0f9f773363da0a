PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Without cached bytecode, each process that a test starts takes two seconds longer.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test quick lint compiled golden sample benchmark

demo: $(VENV)/installed
	$(BIN)/martians-sim run dust-season --report demo/report.pdf --report demo/summary.png

# The rules are compiled first, or each of pytest's workers would do it.
test: $(VENV)/installed-dev
	$(MAKE) -j 2 lint compiled
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal -r fEs

# The rules, the files and the manual. Crews, studies, reports and the other games take minutes.
quick: $(VENV)/installed-dev
	$(MAKE) -j 2 lint compiled
	$(BIN)/pytest -n 2 tests/rules tests/files tests/test_manual.py --ignore tests/files/test_fuzz.py

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

compiled: $(VENV)/installed
	MARTIANS_SIM_CACHE=.test-cache $(BIN)/martians-sim run famine --crew idle --games 1 > /dev/null

golden: $(VENV)/installed-dev
	$(BIN)/python -m tests.golden

sample: $(VENV)/installed-dev
	rm -f reports/dust-season.pdf reports/dust-season.png
	$(BIN)/martians-sim run dust-season --games 100000 --seed 1 \
		--report reports/dust-season.pdf --report reports/dust-season.png
	$(BIN)/python -m tests.workbench.pictures

benchmark: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks

$(VENV)/installed: pyproject.toml setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --no-compile --editable ".[dev]"
	touch $(VENV)/installed $@
