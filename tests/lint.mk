# The static checks. Each file is a target of its own, so `make -j lint` runs them side by side and
# looks again only at what has changed.

C_FILES := $(sort $(shell find include src cli tests docs packaging web/wasm -name '*.[ch]' -o -name '*.cpp'))
SCRIPTS := $(wildcard .ci/run) $(sort $(shell find src cli docs packaging tests web/package -name '*.sh' -o -name '*.bash'))
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
# The analyzer's usual budget, of 225000 steps for each function, would take half of CI's time.
ANALYZER_STEPS ?= 10000
TIDY_FLAGS = -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS)

PACKAGES_FOR_lint-sources = clang clang-format clang-tidy shellcheck $(PACKAGES_FOR_bench)
PACKAGES_FOR_lint = $(PACKAGES_FOR_lint-sources) $(PACKAGES_FOR_lint-web)

.PHONY: lint lint-sources format check-format check-tidy check-types check-scripts check-includes \
	check-makefiles

lint: lint-sources check-types ## run every static check

lint-sources: check-includes check-format check-tidy check-scripts

format: ## lay out all C code
	@clang-format -i $(C_FILES)

check-format check-types check-scripts $(TIDY_STAMPS): | $(AFTER_DEPS)

check-format:
	@clang-format --dry-run -Werror $(C_FILES)

# Headers and kernel templates are checked through the sources that include them.
check-tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	$(call say,tidy,$<) clang-tidy --quiet $< -- $(TIDY_FLAGS) $(LANGUAGE) $(PART_CFLAGS)
	@clang $(LANGUAGE) $(PART_CFLAGS) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	@touch $@

# A real build rather than -fsyntax-only, since some of gcc's warnings come from its optimiser.
check-types:
	@$(MAKE) -s CC=gcc BUILD=$(BUILD)/gcc CFLAGS='-O2 -Werror' objects
	@$(MAKE) -s CC=clang BUILD=$(BUILD)/clang CFLAGS='-O0 -Werror' objects

check-includes:
	@sh tests/lint/includes.sh

all-tests: check-makefiles

check-makefiles:
	@sh tests/lint/old_make.sh $(filter-out %.d,$(MAKEFILE_LIST))

check-scripts:
	$(if $(strip $(SCRIPTS)),shellcheck $(SCRIPTS))

-include $(TIDY_STAMPS:.ok=.d)
