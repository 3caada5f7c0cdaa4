# The add-on for Godot: its part of the top Makefile. docs/guides/godot.md says what the targets do.

# Godot 4.6 or later. Unless you name your own, Debian's is unpacked here.
UNPACKED_GODOT := $(abspath $(BUILD))/godot-engine/godot
GODOT ?= $(UNPACKED_GODOT)

GODOT_SOURCE := bindings/godot
GODOT_BUILD := $(abspath $(BUILD))/godot
GODOT_PROJECT := $(GODOT_BUILD)/project
GODOT_ADDON := $(GODOT_PROJECT)/addons/amble
GODOT_OPTIONS = -DAMBLE_PROGRAM=OFF -DAMBLE_VIEWER=OFF -DAMBLE_GODOT=$(GODOT)
GODOT_RUN = AMBLE_TWIN=$(GODOT_BUILD)/linux/bin/twin $(GODOT) --path $(GODOT_PROJECT)

C_FILES += $(wildcard $(GODOT_SOURCE)/*/*.[ch])

.PHONY: godot godot-project godot-test godot-demo godot-picture godot-bench
.PHONY: godot-lint godot-format

$(UNPACKED_GODOT): scripts/install-godot
	@scripts/install-godot $(@D)

# A copy of the project, with the library in it. Godot writes its own files there, and not here.
# The extension is listed beforehand, as a headless import that discovers one crashes as it quits.
godot-project: $(filter $(UNPACKED_GODOT),$(GODOT))
	@scripts/install-packages $(CORE_PACKAGES)
	@$(call compile,$(GODOT_BUILD)/linux,$(GODOT_OPTIONS)) --target amble_godot twin
	@rm -rf $(GODOT_PROJECT) && mkdir -p $(GODOT_ADDON)/bin $(GODOT_PROJECT)/.godot
	@cp -R $(addprefix $(GODOT_SOURCE)/,project.godot addons bench demo tests) $(GODOT_PROJECT)
	@cp LICENSE $(GODOT_ADDON)
	@cp $(GODOT_BUILD)/linux/lib/amble_godot.so $(GODOT_ADDON)/bin
	@echo res://addons/amble/amble.gdextension > $(GODOT_PROJECT)/.godot/extension_list.cfg
	@$(GODOT_RUN) --headless --quiet --import

# Each game makes its own .uid files, which then outlast an update of the add-on.
godot: godot-project
	@scripts/install-packages gcc-mingw-w64-x86-64-win32
	@$(call compile,$(WINDOWS_BUILD),$(WINDOWS_OPTIONS) $(GODOT_OPTIONS)) --target amble_godot
	@cp $(WINDOWS_BUILD)/lib/amble_godot.dll $(GODOT_ADDON)/bin
	@find $(GODOT_ADDON) -name '*.uid' -delete
	cd $(GODOT_PROJECT) && cmake -E tar cf ../amble-godot.zip --format=zip addons

# ARGS runs only the tests whose names hold it. The log has the errors that tests provoke.
godot-test: godot-project
	$(GODOT_RUN) --headless --fixed-fps 60 --script tests/run.gd -- $(ARGS) \
		2>$(GODOT_BUILD)/test.log || { echo "See $(GODOT_BUILD)/test.log"; false; }

# Draws the demo with no screen and no graphics card.
godot-picture: godot-project
	@scripts/install-packages xvfb xauth
	LIBGL_ALWAYS_SOFTWARE=1 xvfb-run --auto-servernum env $(GODOT_RUN) --audio-driver Dummy \
		--fixed-fps 60 --script demo/picture.gd -- $(abspath docs/images/godot.webp)

godot-demo: godot-project
	$(GODOT_RUN) $(ARGS)

godot-bench: godot-project
	$(GODOT_RUN) --headless --fixed-fps 60 --script bench/run.gd -- $(ARGS)

lint: godot-lint
godot-lint: $(PYTHON_READY)
	$(VENV)/bin/gdformat --check $(GODOT_SOURCE)
	$(VENV)/bin/gdlint $(GODOT_SOURCE)

format: godot-format
godot-format: $(PYTHON_READY)
	$(VENV)/bin/gdformat $(GODOT_SOURCE)
