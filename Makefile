# Every target does its own set-up. Paths are relative, so the checkout's may hold spaces.
SHELL := bash
PYTHON ?= python3.11
VENV_PYTHON := .venv/bin/python

# What is already on the PATH comes first.
export PATH := $(PATH):$(CURDIR)/.tools/jdk/bin:$(CURDIR)/.tools/dotnet/lib/dotnet
export TIMEFORMAT := (%2R s, start-up included)

.PHONY: help setup demo test check-backend check-compiler conformance fuzz bench spark

help:
	@echo 'make demo    translate an example, and run it on CPython, the JVM and the CLR'
	@echo 'make test    lint, check imports and types, and run the tests'
	@echo 'make fuzz    compare 5,000 generated programs with CPython; ARGS=--help lists the options'
	@echo 'make bench   measure speed and translation times; ARGS=--help lists the options'
	@echo "make conformance      run CPython's own tests, translated; ARGS=--help lists the options"
	@echo 'make check-backend BACKEND=NAME   run the tests that every backend must pass'
	@echo "make check-compiler   compare the run-time compiler with CPython's, at length"
	@echo 'make spark   time a translated function as a UDF in Spark, beside a Python UDF'
	@echo 'make setup   only prepare .venv, Java and .NET'

setup: .venv/installed
	@bash scripts/provide_vms.sh

$(VENV_PYTHON):
	@command -v "$(PYTHON)" > /dev/null || { \
	    echo 'There is no $(PYTHON). Install Python 3.11, or name it: make PYTHON=...' >&2; exit 1; }
	"$(PYTHON)" -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml | $(VENV_PYTHON)
	$(VENV_PYTHON) -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

demo: setup
	@mkdir -p build/demo
	.venv/bin/translate --backend=jvm examples/delivery_route.py -o build/demo/delivery_route.jar
	.venv/bin/translate --backend=clr examples/delivery_route.py -o build/demo/delivery_route.dll
	@echo
	time $(VENV_PYTHON) examples/delivery_route.py
	@echo
	time java -jar build/demo/delivery_route.jar
	@echo
	time dotnet build/demo/delivery_route.dll

test: setup
	$(VENV_PYTHON) -m ruff check .
	$(VENV_PYTHON) -m ruff format --check .
	.venv/bin/lint-imports --no-logo
	$(VENV_PYTHON) -m mypy
	$(VENV_PYTHON) -m pytest -n 2 $(ARGS)

check-backend: setup
	$(VENV_PYTHON) -m pytest -n 2 --backend="$(or $(BACKEND),$(error name one: make $@ BACKEND=jvm))" \
	    tests/backends tests/restricted/test_programs.py tests/test_compare_cases.py $(ARGS)

check-compiler: setup
	$(VENV_PYTHON) -m tests.compiler.check_all

conformance: setup
	$(VENV_PYTHON) -m conformance $(ARGS)

fuzz: setup
	$(VENV_PYTHON) -m fuzz $(ARGS)

bench: setup
	@bash scripts/provide_vms.sh pypy
	$(VENV_PYTHON) -m bench $(ARGS)

.tools/spark:
	$(VENV_PYTHON) -m pip install --quiet --target $@ pyspark==3.5.3

spark: setup | .tools/spark
	@mkdir -p build/spark
	$(VENV_PYTHON) -m translator --backend=jvm --library examples/spark/scoring.py -o build/spark/scoring.jar
	javac -proc:none -cp 'build/spark/scoring.jar:.tools/spark/pyspark/jars/*' -d build/spark/udf examples/spark/RiskScore.java
	jar cf build/spark/udf.jar -C build/spark/udf .
	PYTHONPATH="$(CURDIR)/.tools/spark" SPARK_HOME="$(CURDIR)/.tools/spark/pyspark" SPARK_LOCAL_IP=127.0.0.1 \
	    PYSPARK_PYTHON="$$(PATH=/usr/bin:$$PATH command -v $(PYTHON))" \
	    $(VENV_PYTHON) examples/spark/compare.py build/spark/scoring.jar build/spark/udf.jar
