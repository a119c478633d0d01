# Each tests/*/test_*.c is one cmocka program, linked with tests/support and with the other sources
# of its folder. They run from the project's root.

TEST_CFLAGS = -Itests -Isrc -DBUILD_DIR='"$(BUILD)"' $(CLI_CFLAGS) $(IO_CFLAGS) \
	$(shell $(PKG_CONFIG) --cflags cmocka)
TEST_LIBS = $(shell $(PKG_CONFIG) --libs cmocka) $(CLI_LIBS)

TEST_SOURCES := $(sort $(wildcard tests/*/test_*.c))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_RUNS := $(TEST_SOURCES:tests/%.c=run/%)
helpers_of = $(patsubst %.c,$(BUILD)/obj/%.o,\
	$(filter-out $(TEST_SOURCES),$(wildcard tests/support/*.c tests/$(dir $1)*.c)))

.PHONY: test $(TEST_RUNS)
.SECONDEXPANSION:

test: $(TEST_RUNS) ## run the tests; `make run/unit/test_mesh` runs one program

$(TEST_RUNS): run/%: $(BUILD)/tests/%
	$<

$(filter run/cli/% run/golden/%,$(TEST_RUNS)): $(TOOL)

$(TEST_PROGRAMS): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $$(call helpers_of,$$*) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(TEST_LIBS)

$(call made_from,tests): PART_CFLAGS = $(TEST_CFLAGS)

-include $(wildcard $(BUILD)/obj/tests/*/*.d)
