PYTHON ?= python3
PREFIX ?= $(HOME)/.local
DATA ?= ../shared/data

BIN := .venv/bin
# Some shells leave the ~ in PREFIX=~/tools as it is.
BINDIR := $(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(subst ~,$(HOME),$(PREFIX)),$(PREFIX))/bin
TOO_OLD := memkit needs Python 3.11 or newer: name one, as in make PYTHON=python3.12

.NOTPARALLEL:
.PHONY: build run install uninstall test lint format bench pin upgrade clean venv dev

build: venv
	@$(BIN)/python build/dependencies.py build
	@$(BIN)/python build/bundle.py

# The example on a scratch store, or `make run ARGS='search coffee'` on the real one.
run: build
	@$(if $(value ARGS),dist/memkit $(value ARGS),sh build/example.sh dist/memkit)

# Copied and then renamed, so that a timer or hook never starts half a file.
install: build
	@mkdir -p "$(BINDIR)"
	@cp dist/memkit "$(BINDIR)/.memkit.tmp"
	@mv -f "$(BINDIR)/.memkit.tmp" "$(BINDIR)/memkit"
	@echo "Installed $(BINDIR)/memkit"
	@case ":$$PATH:" in *":$(BINDIR):"*) ;; *) echo "Add $(BINDIR) to your PATH." ;; esac

uninstall:
	rm -f "$(BINDIR)/memkit"

test: lint build
	$(BIN)/python -m pytest $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: dev build
	@$(BIN)/python -m tests.bench $(ONLY) --data "$(DATA)"

# `pin` keeps the versions already chosen; `upgrade` takes the newest of everything.
pin upgrade: venv
	$(BIN)/python build/dependencies.py $@

clean:
	rm -rf dist .mypy_cache .pytest_cache .ruff_cache .hypothesis

dev: venv
	@$(BIN)/python build/dependencies.py dev

# Made afresh only when it is missing or the Python under it has gone.
venv:
	@$(BIN)/python -c 'import pip' 2>/dev/null || { \
		"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "$(TOO_OLD)" or 0)' && \
		"$(PYTHON)" -m venv --clear .venv; }
