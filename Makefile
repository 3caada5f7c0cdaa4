# Short commands for everyday work. CMake does the building; docs/guides/developing.md lists the rest.

BUILD ?= build
VENV ?= .venv
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
MPI ?= $(shell pkg-config --exists mpich 2>/dev/null && echo ON || echo OFF)
FUZZ_SECONDS ?= 600
VIEWER ?= ON
PREFIX ?= /usr/local
export CMAKE_GENERATOR ?= Ninja

NODE_PACKAGES := $(if $(shell command -v npm),,nodejs npm)
VIEWER_PACKAGES := $(if $(filter ON,$(VIEWER)),clang lld wasi-libc libclang-rt-dev-wasm32 \
	$(NODE_PACKAGES))
BUILD_PACKAGES := gcc g++ libc6-dev cmake ninja-build pkg-config libyaml-dev libgeos-dev \
	libsqlite3-dev libcjson-dev libcsv-dev zlib1g-dev librecast-dev python3-ezdxf python3-pyproj \
	python3-shapely $(VIEWER_PACKAGES)
MPI_PACKAGES := libmpich-dev mpich
DEB_PACKAGES := dpkg-dev file
BROWSER_PACKAGES := chromium firefox-esr xvfb libegl1 libgl1 libgl1-mesa-dri
TEST_PACKAGES := $(BUILD_PACKAGES) $(MPI_PACKAGES) $(DEB_PACKAGES) libcmocka-dev git \
	$(if $(filter ON,$(VIEWER)),$(BROWSER_PACKAGES))
LINT_PACKAGES := $(TEST_PACKAGES) clang-format clang-tidy $(NODE_PACKAGES)
SANITIZE_PACKAGES := $(TEST_PACKAGES) clang libclang-rt-dev
PLATFORM_PACKAGES := $(TEST_PACKAGES) clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
	gcc-mingw-w64-x86-64-win32 wine wine64

AMBLE = $(abspath $(BUILD))/bin/amble
PYTHON = $(VENV)/bin/python
PYTHON_READY = $(VENV)/requirements.txt
INSTALL_JUPEDSIM = $(PYTHON) -m pip install --quiet --disable-pip-version-check --no-deps \
	-r validation/requirements.txt
C_FILES = $(shell find $(wildcard include src tests bench scripts examples bindings/python) \
	viewer/engine viewer/*.c -name "*.[ch]" -o -name "*.[ch]pp")

MAKEFLAGS += --no-print-directory

# $(call compile,DIRECTORY,OPTIONS) builds the libraries, the program and what the options add.
configure = cmake -S . -B $(1) --log-level=WARNING \
	-DAMBLE_PROGRAM=ON -DAMBLE_TESTS=OFF -DAMBLE_BENCH=OFF -DAMBLE_MPI=OFF \
	-DAMBLE_VIEWER=$(VIEWER) $(2) $(CMAKE_FLAGS)
compile = $(call configure,$(1),$(2)) && cmake --build $(1) --parallel $(JOBS)
ctest = cd $(1) && ctest --output-on-failure --no-tests=error --parallel $(JOBS)
pytest = $(PYTHON) -m pytest -n $(JOBS) --dist worksteal -o pythonpath=". $(BUILD)/python"
sanitized = -DAMBLE_TESTS=ON -DAMBLE_VIEWER=OFF -DCMAKE_C_COMPILER=clang \
	-DCMAKE_CXX_COMPILER=clang++ -DAMBLE_SANITIZE=$(1)

ADDRESS_AND_UNDEFINED := address,undefined

.PHONY: all demo install deb test test-build sanitize sanitize-build platforms analyze symbols
.PHONY: fuzz bench bench-hard bench-python bench-viewer pictures reference validation lint format clean python
.PHONY: ci-packages
.NOTPARALLEL:

all:
	@scripts/install-packages $(BUILD_PACKAGES) $(if $(filter ON,$(MPI)),$(MPI_PACKAGES))
	@$(call compile,$(BUILD),-DAMBLE_MPI=$(MPI))

demo: all
	$(AMBLE) run examples/demo.yaml
	@$(if $(filter ON,$(VIEWER)),viewer/gallery $(AMBLE) $(abspath $(BUILD))/gallery)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

deb: all
	@scripts/install-packages $(DEB_PACKAGES)
	cd $(BUILD) && cpack

test-build: $(PYTHON_READY)
	@scripts/install-packages $(TEST_PACKAGES)
	@$(call compile,$(BUILD),-DAMBLE_TESTS=ON -DAMBLE_MPI=ON \
		-DPython_EXECUTABLE=$(abspath $(PYTHON)))

test: $(PYTHON_READY) test-build
	$(call ctest,$(BUILD))
	AMBLE=$(AMBLE) $(pytest) tests $(if $(filter OFF,$(VIEWER)),--ignore tests/viewer)

sanitize-build:
	@scripts/install-packages $(SANITIZE_PACKAGES)
	@$(call compile,$(BUILD)/address,$(call sanitized,$(ADDRESS_AND_UNDEFINED)))
	@$(call compile,$(BUILD)/thread,$(call sanitized,thread) -DAMBLE_PROGRAM=OFF) \
		--target threaded_tests

sanitize: $(PYTHON_READY) sanitize-build
	$(call ctest,$(BUILD)/thread) --label-regex threads
	$(call ctest,$(BUILD)/address)
	AMBLE=$(abspath $(BUILD))/address/bin/amble $(pytest) tests/cli

# FUZZ names some of the targets in tests/fuzz, as in FUZZ="map results".
fuzz:
	@scripts/install-packages $(SANITIZE_PACKAGES)
	@$(call compile,$(BUILD)/fuzz,$(call sanitized,$(ADDRESS_AND_UNDEFINED)) -DAMBLE_TESTS=OFF \
		-DAMBLE_FUZZ=ON)
	tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ)

platforms: $(PYTHON_READY) test-build
	@scripts/install-packages $(PLATFORM_PACKAGES)
	AMBLE=$(AMBLE) $(PYTHON) -m pytest -m platforms tests/install

# Adds new functions to the lists of public symbols. It takes none away.
symbols:
	$(CC) -E -P -Iinclude include/amble/amble.h | grep -oP '^extern .*?\Kamble_\w+(?=\()' \
		| LC_ALL=C sort --unique --output src/public-symbols.txt - src/public-symbols.txt
	grep -oP '^AMBLE_API .*?\Kamble_\w+(?=\()' include/amble/scenario.h | LC_ALL=C sort --unique \
		--output src/public-scenario-symbols.txt - src/public-scenario-symbols.txt

bench: $(PYTHON_READY)
	@scripts/install-packages $(BUILD_PACKAGES)
	$(INSTALL_JUPEDSIM)
	@$(call compile,$(BUILD),-DAMBLE_BENCH=ON)
	$(PYTHON) -m bench.speed $(BUILD) $(ARGS)

bench-hard: $(PYTHON_READY)
	@scripts/install-packages $(BUILD_PACKAGES)
	@$(call compile,$(BUILD),-DAMBLE_BENCH=ON)
	$(PYTHON) -m bench.hard $(AMBLE) $(ARGS)

bench-python: $(PYTHON_READY)
	@scripts/install-packages $(TEST_PACKAGES)
	$(INSTALL_JUPEDSIM)
	@$(call compile,$(BUILD),-DAMBLE_BENCH=ON -DAMBLE_TESTS=ON -DPython_EXECUTABLE=$(abspath $(PYTHON)))
	PYTHONPATH=$(BUILD)/python $(PYTHON) -m bench.python_steps $(BUILD)

bench-viewer: all $(PYTHON_READY)
	@scripts/install-packages chromium
	$(PYTHON) -m bench.frame $(AMBLE)

reference: $(PYTHON_READY) test-build
	$(PYTHON) -m scripts.make_reference $(AMBLE)

pictures: demo $(PYTHON_READY)
	@scripts/install-packages chromium
	$(PYTHON) -m scripts.take_pictures $(BUILD)/gallery $(ARGS)
	$(if $(ARGS),,$(PYTHON) -m scripts.take_animation $(BUILD)/gallery)

validation: all $(PYTHON_READY)
	$(INSTALL_JUPEDSIM)
	$(PYTHON) -m validation.page $(AMBLE) $(BUILD)/jupedsim.json $(ARGS)

lint: $(PYTHON_READY)
	@scripts/install-packages $(LINT_PACKAGES)
	@clang-format --dry-run --Werror $(C_FILES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	$(PYTHON) scripts/check_includes.py
	@viewer/install-modules
	npm --prefix viewer run --silent lint
	@$(call configure,$(BUILD)/lint,-DAMBLE_TESTS=ON -DAMBLE_BENCH=ON -DAMBLE_MPI=ON \
		-DAMBLE_VIEWER=OFF)
	$(PYTHON) scripts/tidy.py $(BUILD)/lint $(TIDY_FLAGS)

analyze: TIDY_FLAGS = --deep
analyze: lint

format: $(PYTHON_READY)
	@scripts/install-packages clang-format $(NODE_PACKAGES)
	@viewer/install-modules
	npm --prefix viewer run --silent format
	@clang-format -i $(C_FILES)
	$(VENV)/bin/ruff check --select I --fix
	$(VENV)/bin/ruff format

# For Windows, with mingw-w64: the headers, the DLL, and an import library for Microsoft's linker.
CORE_PACKAGES := gcc libc6-dev cmake ninja-build
WINDOWS_BUILD := $(abspath $(BUILD))/windows
WINDOWS_OPTIONS := -DAMBLE_PROGRAM=OFF -DAMBLE_VIEWER=OFF -DCMAKE_SYSTEM_NAME=Windows \
	-DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc

# For the tests of Microsoft's ABI.
TEST_PACKAGES += clang
PLATFORM_PACKAGES += lld llvm

.PHONY: windows
windows:
	@scripts/install-packages $(CORE_PACKAGES) gcc-mingw-w64-x86-64-win32 llvm
	@$(call compile,$(WINDOWS_BUILD),$(WINDOWS_OPTIONS))
	cmake --install $(WINDOWS_BUILD) --prefix $(WINDOWS_BUILD)/amble >/dev/null
	llvm-dlltool -m i386:x86-64 -D libamble.dll -d $(WINDOWS_BUILD)/src/amble.def \
		-l $(WINDOWS_BUILD)/amble/lib/amble.lib

include bindings/godot/godot.mk

# The add-on's tests run the script of this page.
godot-test tutorial-pictures: export AMBLE_TUTORIAL = $(abspath docs/tutorials/godot.md)

.PHONY: tutorial-pictures
tutorial-pictures: test-build godot-project
	@scripts/install-packages xvfb xauth
	PYTHONPATH=$(BUILD)/python $(PYTHON) -m scripts.take_tutorial_chart
	LIBGL_ALWAYS_SOFTWARE=1 xvfb-run --auto-servernum env $(GODOT_RUN) --audio-driver Dummy \
		--fixed-fps 60 --script tests/tutorial_picture.gd -- \
		$(abspath docs/images/godot-tutorial.webp)

clean:
	rm -rf $(BUILD)

ci-packages:
	@scripts/install-packages $(sort $(LINT_PACKAGES) $(SANITIZE_PACKAGES))

python: $(PYTHON_READY)

$(PYTHON_READY): requirements.txt
	@scripts/install-packages python3-venv
	@echo "Installing the Python packages of requirements.txt into $(VENV)"
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --no-compile --disable-pip-version-check -r requirements.txt
	@cp requirements.txt $@
