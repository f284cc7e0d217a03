PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
export PIP_DISABLE_PIP_VERSION_CHECK := 1

ifneq ($(wildcard ../shared/data),)
export FIREREPORT_MIRROR ?= $(abspath ../shared/data)
endif

# The status with which firereport says that the study's file cannot be had.
NO_DATA := 69

.PHONY: report demo cases france test bench setup pins clean

report: setup
	@"$(BIN)/firereport" build; status=$$?; \
	if [ $$status = 0 ]; then quarto render && echo "Open _book/index.html or _book/report.pdf."; \
	elif [ $$status = $(NO_DATA) ]; then \
	    echo "Rendering the simulated study instead." && quarto render --profile demo && \
	    echo "The real data could not be had (see above). _demo/ holds a report on SIMULATED data."; \
	else exit $$status; fi

demo: setup
	@quarto render --profile $@ && echo "Open _$@/index.html or _$@/report.pdf."

# An ordinary project, whose chapters and settings are renewed each time; its downloads are kept.
FRANCE := _results/france
france: setup
	@rm -rf $(FRANCE)/*.yml $(FRANCE)/*.qmd $(FRANCE)/*.bib $(FRANCE)/report $(FRANCE)/data/*.*
	@"$(BIN)/firereport" init $(FRANCE) --example france 2>/dev/null
	@cd $(FRANCE) && quarto render
	@rm -rf _france && cp -R $(FRANCE)/_book _france && echo "Open _france/index.html or _france/report.pdf."

# examples/cases as a project that keeps its cache and reads this folder's data/.
cases: setup
	@mkdir -p _results/cases data/raw
	@find _results/cases -mindepth 1 -maxdepth 1 ! -name _results -exec rm -rf {} +
	@mkdir _results/cases/data && ln -s ../../../data/raw ../../../data/cases.toml _results/cases/data
	@"$(BIN)/firereport" init _results/cases --example cases 2>/dev/null
	@cd _results/cases && quarto render
	@rm -rf _cases && mv _results/cases/_book _cases && echo "Open _cases/index.html or _cases/report.pdf."

test: setup .venv/installed-test
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy" -n 2
	"$(BIN)/lint-imports"
	"$(BIN)/pytest" -n 2 --dist loadgroup $(TESTS)

bench: setup
	"$(BIN)/python" -m benchmarks $(ROWS)

setup: .venv/installed
	@"$(BIN)/python" scripts/install_quarto.py
	@"$(BIN)/python" -m compileall -q analysis

# pip would compile on one core, and the libraries' own tests too.
INSTALL = "$(BIN)/python" -m pip install --quiet --no-compile -c constraints.txt -e
COMPILE = "$(BIN)/python" -m compileall -qq -j0 -x 'site-packages/.*/tests/' .venv/lib || true

# Quarto walks through every folder here at each render, but follows no link.
LINKED = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/firereport/venv-$(firstword $(shell pwd | cksum))
.venv/installed: pyproject.toml constraints.txt
	@"$(or $(wildcard .venv/bin/python),$(PYTHON))" -c 'import sys; sys.exit(sys.version_info < (3, 15) and \
	    "Python 3.15 or later is needed. Delete any .venv, then run: make PYTHON=python3.15")'
	test -d .venv || { $(PYTHON) -m venv --clear "$(LINKED)" && ln -sfn "$(LINKED)" .venv; } || mkdir .venv
	test -x .venv/bin/python || $(PYTHON) -m venv "$$(cd .venv && pwd -P)"
	$(INSTALL) '.[cells]'
	$(COMPILE)
	touch $@

.venv/installed-test: .venv/installed
	$(INSTALL) '.[cells,dask,test]'
	$(COMPILE)
	touch $@

# Needs uv. Writes names and versions only, valid on every platform.
pins:
	uv pip compile --quiet pyproject.toml --all-extras --universal --upgrade --python-version 3.15 \
	    --no-header --no-annotate -o constraints.txt

clean:
	rm -rf _results _book _bulletin _demo _cases _france .quarto
