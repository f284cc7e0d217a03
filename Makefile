PYTHON ?= python3
NEWEST := 3.15
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
export PIP_DISABLE_PIP_VERSION_CHECK := 1

ifneq ($(wildcard ../shared/data),)
export FIREREPORT_MIRROR ?= $(abspath ../shared/data)
endif

# The status with which firereport says that the study's file cannot be had.
NO_DATA := 69

.PHONY: report demo cases france test test-newest bench setup pins clean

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
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	"$(BIN)/pytest" -n 2 --dist loadgroup $(TESTS)

# The quick tests, on the newest Python and the libraries that are pinned for it.
QUICK := $(addprefix tests/,data fwi stats learn exhibits commands \
    build/test_topics.py chapters/test_descriptive_chapters.py)
# Its environment is made elsewhere, since Quarto walks through every file here at each render.
test-newest:
	env=$$(mktemp -d)/env && trap 'rm -rf "$${env%/env}"' EXIT && \
	{ python$(NEWEST) -m venv "$$env" 2>/dev/null || micromamba create --yes --quiet --prefix "$$env" \
	    --override-channels --channel conda-forge python=$(NEWEST) pip; } && \
	"$$env/bin/python" -m pip install --quiet --no-compile --root-user-action ignore \
	    -c constraints.txt -e . hypothesis pypdf pytest pytest-xdist && \
	PYTHONDONTWRITEBYTECODE= "$$env/bin/python" -m pytest -n 2 $(or $(TESTS),$(QUICK))

bench: setup
	"$(BIN)/python" -m benchmarks $(ROWS)

setup: .venv/installed
	@"$(BIN)/python" scripts/install_quarto.py
	@"$(BIN)/python" -m compileall -q analysis

# Quarto walks through every folder here at each render, but follows no link.
LINKED = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/firereport/venv-$(firstword $(shell pwd | cksum))
.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	test -d .venv || { $(PYTHON) -m venv --clear "$(LINKED)" && ln -sfn "$(LINKED)" .venv; } || mkdir .venv
	test -x .venv/bin/python || $(PYTHON) -m venv "$$(cd .venv && pwd -P)"
	"$(BIN)/python" -m pip install --quiet -c constraints.txt -e '.[cells]'
	touch $@

.venv/installed-test: .venv/installed
	"$(BIN)/python" -m pip install --quiet -c constraints.txt -e '.[cells,dask,test]'
	touch $@

# Needs uv. Writes names and versions only, valid on every platform.
pins:
	uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
	    --no-header --no-annotate -o constraints.txt

clean:
	rm -rf _results _book _bulletin _demo _cases _france .quarto
