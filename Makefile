PYTHON ?= python3
BIN := .venv/bin
VENV := .venv/installed
PLATFORMS := $(BIN)/python tests/drivers/platforms.py
# Where make_venv.py puts Python's headers, on a machine that lacks them.
HEADERS := $(CURDIR)/.venv/bootstrap/usr/include
export C_INCLUDE_PATH := $(HEADERS)/python:$(HEADERS)$(if $(C_INCLUDE_PATH),:$(C_INCLUDE_PATH))

.PHONY: all generate native docs libraries drivers lint types test test-bindings test-tools test-plain test-gpu test-rusticl bench clean
.PHONY: test-release release-builds release-others release-gpu release-plain
ifndef SIDE_BY_SIDE
.NOTPARALLEL:
endif

all: generate native docs
	$(BIN)/python tests/drivers/install.py pocl
	.drivers/python docs/examples/first_kernel.py

$(VENV): pyproject.toml tests/requirements.txt
	mkdir -p generated/kernelbind
	$(PYTHON) tests/drivers/make_venv.py
	touch $@

generate: $(VENV)
	$(BIN)/kernelbind-gen generate

native: $(VENV)
	$(BIN)/python runtime/kernelbind/native/build.py

docs: $(VENV)
	$(BIN)/sphinx-build -q -W -n -j auto --keep-going docs docs/_build/html

libraries: $(VENV)
	$(BIN)/python tests/drivers/install.py

# One part mostly compiles, and the other mostly downloads.
drivers: $(VENV)
	$(MAKE) SIDE_BY_SIDE=1 --jobs=2 native libraries

NATIVE := runtime/kernelbind/native
lint: $(VENV)
	$(BIN)/kernelbind-gen generate --check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/clang-format --style=file:$(NATIVE)/.clang-format --dry-run --Werror \
		$(NATIVE)/*.[ch] tests/release/*.c
	include=$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))'); \
	for file in $(NATIVE)/*.c; do \
		$(CC) -O2 -Wall -Wextra -Werror -I"$$include" -c $$file -o /dev/null || exit; \
	done

# A stub hides its module from mypy, so the generated modules are also checked by file name.
types: $(VENV)
	$(BIN)/mypy runtime generator docs/extensions
	$(BIN)/mypy --cache-dir .mypy_cache/modules $$(find generated -name '*.py')
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml \
		$$(ls generated/kernelbind | sed 's/^/kernelbind./')

# Intel's GPU drivers need a Python of their own. Sid's are absent once sid has moved on from the pin.
ON_GPU := tests/bindings/ze tests/bindings/cl tests/bindings/compute/test_kernel.py \
	tests/bindings/compute/test_launch_configs.py tests/bindings/compute/test_device_arrays.py \
	tests/bindings/compute/test_signatures.py tests/bindings/compute/test_records.py \
	tests/bindings/compute/test_lending.py
test-gpu: drivers
	.drivers/gpu/bookworm -m pytest -q --require-drivers $(ON_GPU)
	for python in $$(find .drivers/gpu -name 'sid*'); do \
		$$python -m pytest -q --require-drivers $(ON_GPU) || exit; \
	done

test-bindings: drivers
	.drivers/python -m pytest --require-drivers --require-coverage tests/bindings

# With `docs` as a prerequisite, make would start this long part after all the short ones.
test-tools: drivers
	$(MAKE) docs
	.drivers/python -m pytest --require-drivers --ignore=tests/bindings

# Without the extension these are slow, and `make test-release` runs them.
SLOW_IF_PLAIN := tests/bindings/test_doctor.py \
	$(addprefix tests/bindings/compute/test_,cache.py calls.py interrupts.py matmul.py transfers.py)
test-plain: drivers
	KERNELBIND_NATIVE=0 .drivers/python -m pytest --require-drivers --require-coverage \
		$(addprefix --ignore=,$(SLOW_IF_PLAIN)) \
		tests/bindings tests/docs/test_examples.py tests/docs/test_guides.py

# `make platform-rusticl` runs all of its tests. These cover where it differs from the others.
ON_RUSTICL := $(addprefix tests/bindings/cl/test_,left_out.py failures.py queues.py kernels.py fuzz.py) \
	$(addprefix tests/bindings/compute/test_,kernel.py records.py)
test-rusticl: drivers
	$(PLATFORMS) rusticl --per-driver $(ON_RUSTICL)

test: drivers lint
	$(MAKE) SIDE_BY_SIDE=1 --jobs=2 --output-sync --assume-old=drivers \
		test-bindings test-tools test-plain test-gpu test-rusticl types

# These tests build the extension.
BUILDING := tests/release/test_sanitizer.py tests/release/test_packaging.py
release-builds:
	.drivers/python -m pytest --require-drivers -m release $(BUILDING)

release-others:
	PYTHONPATH=.drivers/release .drivers/python -m pytest --require-drivers -m release \
		$(addprefix --ignore=,$(BUILDING))

# `make test` has run the other tests on Debian 12's driver.
release-gpu:
	.drivers/gpu/bookworm -m pytest -q --require-drivers -m release $(ON_GPU)
	for name in newest newest-discrete; do \
		.drivers/gpu/$$name -m pytest -q --require-drivers -m 'release or not release' $(ON_GPU) || exit; \
	done

release-plain:
	KERNELBIND_NATIVE=0 .drivers/python -m pytest -q --require-drivers $(SLOW_IF_PLAIN)

# For example platform-rusticl. Without an argument, the script lists the names.
platform-%: drivers
	$(PLATFORMS) $*

test-release: drivers docs .drivers/release/installed .drivers/benchmarks/installed
	$(BIN)/python tests/drivers/install.py python-3.11 python-3.12 python-3.13 intel-gpu-newest \
		vulkan clblast cuda darktable others-kernels chromium manylinux-gcc wheel-tools actionlint
	$(MAKE) SIDE_BY_SIDE=1 --jobs=2 --output-sync --keep-going --assume-old=drivers \
		release-others release-builds release-gpu release-plain \
		$$($(PLATFORMS) | sed 's/[^ ]\+/platform-&/g')

bench: drivers .drivers/benchmarks/installed
	$(BIN)/python tests/drivers/install.py others-kernels
	PYTHONPATH=tests:.drivers/benchmarks .drivers/python -m benchmarks $(GROUPS)

.drivers/%/installed: tests/%/requirements.txt
	$(BIN)/python -m pip install --quiet --upgrade --target $(@D) -r $<
	touch $@

clean:
	rm -rf .venv .drivers docs/_build .mypy_cache .pytest_cache .ruff_cache
