# The tool's workers under ThreadSanitizer, in a build of their own.

PACKAGES_FOR_test-threads := clang libclang-rt-dev

THREADS_BUILD := $(BUILD)/threads

.PHONY: test-threads

test-threads: | $(AFTER_DEPS) ## run sheets, animations and renders under ThreadSanitizer
	$(MAKE) BUILD=$(THREADS_BUILD) CC=clang CFLAGS='-O1 -gline-tables-only -fsanitize=thread' \
		$(THREADS_BUILD)/radialbar
	sh tests/threads/races.sh $(THREADS_BUILD)
