# The benchmark is one program. It is built with the peers that are installed, and names the rest.

PACKAGES_FOR_bench-program := libcairo2-dev libpng-dev libosmesa6-dev libsdl2-dev git
# Other builds of Node.js bring their own npm, and conflict with Debian's.
PACKAGES_FOR_bench := $(PACKAGES_FOR_bench-program) $(if $(shell command -v npm),,npm)

BENCH := $(BUILD)/tests/bench
bench_objects = $(patsubst %,$(BUILD)/obj/tests/bench/%.o,$1)

# By their names in pkg-config.
PEERS := cairo osmesa sdl2
PEER_PARTS_cairo := peer_cairo cairo_ring
PEER_PARTS_osmesa := peer_llvmpipe
PEER_PARTS_sdl2 := peer_sdl
objects_of_peers = $(call bench_objects,$(foreach name,$1,$(PEER_PARTS_$(name))))
BENCH_OBJECTS := $(BUILD)/obj/tests/property/area.o $(BUILD)/obj/tests/support/random.o \
	$(filter-out $(call objects_of_peers,$(PEERS)) %/cairo_bake.o,$(call helpers_in,bench/))

# Expanded in recipes, and so after `deps` has run.
FOUND_PEERS = $(foreach name,$(PEERS),$(shell $(PKG_CONFIG) --exists $(name) && echo $(name)))
if_cairo = $(if $(filter cairo,$(FOUND_PEERS)),$1)
peer_flags = $(foreach name,$(FOUND_PEERS) $(call if_cairo,libpng),$(shell $(PKG_CONFIG) $1 $(name)))

# Release 0.1.0 races too, where it can be had.
if_released = $(if $(shell test -f $(RELEASED)/Makefile || git cat-file -e $(RELEASED_COMMIT) 2>/dev/null \
	&& echo yes),$1)
PEER_OBJECTS = $(call objects_of_peers,$(FOUND_PEERS)) $(call if_released,$(BENCH)/released.o)
OBJCOPY ?= objcopy

SKIA := $(BENCH)/node_modules/@napi-rs/canvas/package.json

.PHONY: bench bench-program

bench: bench-program $(TOOL) $(if $(AFTER_DEPS),$(SKIA)) ## time the library beside its peers; ONLY='ring first-*' and ROUNDS=3 shorten it
	@set -f; ROUNDS='$(ROUNDS)' $(BENCH)/bench $(ONLY)

bench-program: $(BENCH_OBJECTS) $(LIBRARY) | $(AFTER_DEPS)
	@mkdir -p $(BENCH)
	@$(MAKE) -s $(LIBRARY) $(PEER_OBJECTS) $(call if_cairo,$(BENCH)/cairo_bake)
	$(LINK) -o $(BENCH)/bench $(BENCH_OBJECTS) $(PEER_OBJECTS) $(LIBRARY) \
		$(call peer_flags,--libs) $(LIB_LIBS) -pthread

# Our own entrant, built with the release's headers and joined with its library. All names but one are
# then hidden, so that the two libraries can live in one program.
AS_RELEASED := tests/bench/peer_radialbar.c tests/bench/support.c

$(BENCH)/released.o: $(AS_RELEASED) $(wildcard tests/bench/*.h) $$(RELEASED_LIBRARY)
	$(LINK) -I$(RELEASED)/include $(LANGUAGE) $(EXACT_MATH) -Itests -DAS_RELEASED \
		-Dradialbar_driver=released_driver -r -nostdlib -o $@ $(AS_RELEASED) $(RELEASED_LIBRARY)
	$(Q)$(OBJCOPY) --keep-global-symbol=released_driver $@
	$(Q)cp $(RELEASED_TOOL) $(BENCH)/released_tool

$(BENCH)/cairo_bake: $(call bench_objects,cairo_bake cairo_ring)
	$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs cairo) -lm

$(SKIA): tests/bench/package.json | $(AFTER_DEPS)
	@mkdir -p $(BENCH)
	cp $< $(BENCH)
	cd $(BENCH) && npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	touch -c $@

$(call made_from,tests/bench): PART_CFLAGS = -Itests -Isrc -DBUILD_DIR='"$(BUILD)"' -pthread \
	$(patsubst -I%,-isystem %,$(call peer_flags,--cflags))
