# Each target installs what it needs first. Pass options on with ARGS, as in: make serve ARGS="--port 9000"
PYTHON ?= python3
BIN := .venv/bin
# Four workers keep two cores busy, since tests often wait. A file's tests share fixtures, so they stay together.
PYTEST := $(BIN)/pytest --numprocesses 4 --dist loadfile
# Container images often set this, and then every start compiles the whole service again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve demo test quick test-windows dist check generated bench tools

serve: .venv/.installed
	@$(BIN)/momentum serve $(ARGS)

demo: .venv/.installed
	@$(BIN)/momentum demo $(ARGS)

test: .venv/.dev js-shim/node_modules/.package-lock.json tools
	$(PYTEST) $(ARGS)

quick: .venv/.dev
	$(PYTEST) -m "not heavy" $(ARGS)

test-windows: .venv/.dev
	@sh .ci/need wine binutils
	.ci/wine $(ARGS)

dist: .venv/.dev
	@sh .ci/need binutils
	$(BIN)/python .ci/release/build.py $(ARGS)

check: .venv/.dev js-shim/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/shim_types.py | diff js-shim/service.d.ts - || { echo "Run: make generated"; exit 1; }
	$(BIN)/python .ci/catalogues.py --check
	cd js-shim && npm run check

generated: .venv/.dev | js-shim/node_modules/.bin/json2ts
	$(BIN)/momentum schema > docs/protocol.schema.json
	$(BIN)/python .ci/shim_types.py > js-shim/service.d.ts
	$(BIN)/python .ci/catalogues.py

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)
ifndef ARGS
	@sh .ci/need chromium postgresql
	$(BIN)/python -m tests.benchmarks.waits
	$(BIN)/python -m tests.benchmarks.tables
endif

tools:
	@sh .ci/need binutils chromium firefox node postgresql nginx

$(BIN)/python:
	@PYTHON=$(PYTHON) sh .ci/need python
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	@PYTHON=$(BIN)/python sh .ci/need leveldb
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.installed

js-shim/node_modules/.bin/json2ts:
	$(MAKE) js-shim/node_modules/.package-lock.json

js-shim/node_modules/.package-lock.json: js-shim/package-lock.json
	@sh .ci/need node
	cd js-shim && npm ci --no-audit --no-fund
