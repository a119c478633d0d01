# The amalgamation. `make test` only compiles it for errors, which is enough to find a clash of names.

AMALGAMATED := $(BUILD)/amalgamated
AMALGAMATION_RUNS := amalgamated/gcc amalgamated/clang
PACKAGES_FOR_test-amalgamation := clang

.PHONY: run/amalgamation test-amalgamation $(AMALGAMATION_RUNS)

all-tests: run/amalgamation

run/amalgamation: amalgamation
	$(call say,run,tests/amalgamation/names.sh) sh tests/amalgamation/names.sh $(BUILD) $(CC)

test-amalgamation: $(AMALGAMATION_RUNS) ## draw the golden set with the amalgamation

# Compiled as a game would: among its own headers, and free to fuse multiplying and adding.
$(AMALGAMATED)/%/radialbar.o: $$(AMALGAMATION)
	@mkdir -p $(@D)
	$(call say,compile,$@) $* -O2 -march=native -Wall -Wextra -Werror -Itests/amalgamation/game \
		-c -o $@ $(BUILD)/radialbar.c

.SECONDARY: $(AMALGAMATION_RUNS:%=$(BUILD)/%/radialbar.o)

# The tool, with the amalgamation in place of the sources that it holds, and with a game's own stb.
BESIDE_AMALGAMATION = $(CLI_OBJECTS) $(filter-out $(DRAWING_SOURCES:%.c=$(BUILD)/obj/%.o),$(LIB_OBJECTS)) \
	$(BUILD)/obj/tests/amalgamation/game/stb.o

$(AMALGAMATION_RUNS): amalgamated/%: $(AMALGAMATED)/%/radialbar.o $$(BESIDE_AMALGAMATION) \
		$(BUILD)/cross/same_pixels cross/native
	$(LINK) -o $(AMALGAMATED)/$*/radialbar $< $(BESIDE_AMALGAMATION) $(CLI_LIBS)
	@sh tests/cross/compare.sh $(CROSS) amalgamated-$* $(AMALGAMATED)/$*/radialbar
