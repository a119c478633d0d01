# Each tests/*/test_*.c is one cmocka program, linked with the other sources of its folder and with
# what it uses of tests/support. They run from the project's root.

TEST_CFLAGS = -Itests -Isrc -DBUILD_DIR='"$(BUILD)"' $(CLI_CFLAGS) $(IO_CFLAGS) \
	$(shell $(PKG_CONFIG) --cflags cmocka)
TEST_LIBS = $(shell $(PKG_CONFIG) --libs cmocka) $(CLI_LIBS)

TEST_SOURCES := $(sort $(wildcard tests/*/test_*.c))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_RUNS := $(TEST_SOURCES:tests/%.c=run/%)
TEST_SUPPORT := $(BUILD)/obj/tests/libsupport.a
helpers_in = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $(TEST_SOURCES),$(wildcard tests/$1*.c)))

.PHONY: test all-tests test-sanitized golden inputs $(TEST_RUNS)
.SECONDEXPANSION:

test: $(call if_left_here,all-tests) | $(AFTER_DEPS) ## run the tests; `make run/property/test_rings` runs one program
	+$(Q)$(call hand_over,all-tests,The tests FAILED. The first line with *** above names the step.)
	@echo 'All tests passed: $(words $(TEST_RUNS)) programs, the frozen releases and the manual.'

test: | $(filter demo,$(MAKECMDGOALS))

# Other files add their checks to this.
all-tests: $(TEST_RUNS)

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
PACKAGES_FOR_test-sanitized := clang libclang-rt-dev

test-sanitized: | $(AFTER_DEPS) ## run them under ASan and UBSan; MORE=0.2 takes fewer random cases
	UBSAN_OPTIONS=print_stacktrace=1 $(MAKE) test BUILD=$(BUILD)/sanitized CC=clang \
		CFLAGS='-O1 -gline-tables-only -fno-omit-frame-pointer $(SANITIZERS)'

$(TEST_RUNS): run/%: $(BUILD)/tests/%
	$(call say,run,$<) $<

$(filter run/cli/% run/golden/%,$(TEST_RUNS)): $(TOOL)

$(TEST_PROGRAMS): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $$(call helpers_in,$$(dir $$*)) \
		$(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(TEST_LIBS)

$(TEST_SUPPORT): $(call helpers_in,support/)
	$(ARCHIVE)

$(call made_from,tests): PART_CFLAGS = $(TEST_CFLAGS)

golden: $(BUILD)/tests/golden/test_golden $(TOOL) ## renew testdata/golden; look before you commit
	rm -f testdata/golden/*.png
	$< --renew

inputs: $(TOOL) ## draw testdata/ring.png again
	$(TOOL) render --size 256 --radius 120 --thickness 36 --color white -o testdata/ring.png

-include $(wildcard $(BUILD)/obj/tests/*/*.d)
