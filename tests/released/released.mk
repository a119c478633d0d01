# The tree against release 0.1.0, on seeded random cases: the tool on command lines and scenes, and
# the library on descriptions. RELEASED=folder takes a built copy of that release.

RELEASED_COMMIT := 0172123f979dbbf568a3e0fd214315d7150e56de
RELEASED ?= $(BUILD)/released
RELEASED_TOOL := $(RELEASED)/build/radialbar
RELEASED_LIBRARY := $(RELEASED)/build/libradialbar.a
CASES ?= 3000
SEED ?= 1

PACKAGES_FOR_test-released := git

COMPARING := $(BUILD)/tests/released
LIBRARY_CASES := $(wildcard tests/released/library/*.c) tests/support/random.c

.PHONY: test-released test-released-tool test-released-library

test-released: test-released-tool test-released-library ## ask for 0.1.0's pixels; CASES=N and SEED=N choose

test-released-tool: $(COMPARING)/compare_tools $(TOOL) $(RELEASED_TOOL)
	@sh tests/released/draw_inputs.sh $(RELEASED) $(COMPARING)/work
	@$< $(abspath $(RELEASED) $(TOOL) $(COMPARING)/work) $(SEED) $(CASES)

test-released-library: $(COMPARING)/hashes-released $(COMPARING)/hashes-tree
	@sh tests/released/compare_libraries.sh $^ $(SEED) $(CASES)

$(RELEASED_TOOL): | $(AFTER_DEPS)
	@sh tests/released/unpack.sh $(RELEASED_COMMIT) $(RELEASED)
	@$(MAKE) -s --no-print-directory -C $(RELEASED) BUILD=build build/radialbar

$(RELEASED_LIBRARY): | $(RELEASED_TOOL)

# The benchmark asks for the release in a make of its own, which must not build it at the same time.
bench-program: | $(if $(filter test-released%,$(MAKECMDGOALS)),$(RELEASED_TOOL))

$(COMPARING)/compare_tools: $(call helpers_in,released/tool/) $(BUILD)/obj/tests/support/random.o
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs stb) -lm

# Each is compiled with its own headers, since the structs grow.
$(COMPARING)/hashes-released: OWN_HEADERS = -I$(RELEASED)/include
$(COMPARING)/hashes-released: $(RELEASED_LIBRARY)
$(COMPARING)/hashes-tree: $(LIBRARY)
$(COMPARING)/hashes-released $(COMPARING)/hashes-tree: $(LIBRARY_CASES) $(wildcard tests/released/*.h tests/released/library/*.h)
	@mkdir -p $(@D)
	$(LINK) $(OWN_HEADERS) $(LANGUAGE) $(EXACT_MATH) -Itests -o $@ $(LIBRARY_CASES) $(filter %.a,$^) $(LIB_LIBS)

-include $(wildcard $(BUILD)/obj/tests/released/*/*.d)
