# The benchmark is one program. It is built with the peers that are installed, and names the rest.

PACKAGES_FOR_bench := libcairo2-dev libosmesa6-dev libsdl2-dev

BENCH := $(BUILD)/tests/bench/bench
bench_objects = $(patsubst %,$(BUILD)/obj/tests/bench/%.o,$1)

# By their names in pkg-config.
PEERS := cairo osmesa sdl2
PEER_PARTS_cairo := peer_cairo cairo_ring
PEER_PARTS_osmesa := peer_llvmpipe
PEER_PARTS_sdl2 := peer_sdl
objects_of_peers = $(call bench_objects,$(foreach name,$1,$(PEER_PARTS_$(name))))
BENCH_OBJECTS := $(filter-out $(call objects_of_peers,$(PEERS)),$(call helpers_in,bench/))

# Expanded in recipes, and so after `deps` has run.
FOUND_PEERS = $(foreach name,$(PEERS),$(shell $(PKG_CONFIG) --exists $(name) && echo $(name)))
peer_flags = $(foreach name,$(FOUND_PEERS),$(shell $(PKG_CONFIG) $1 $(name)))

.PHONY: bench bench-program

bench: bench-program ## time the library beside its peers; `ONLY='orb mask'` picks rows by key
	@$(BENCH) $(ONLY)

bench-program: $(BENCH_OBJECTS) $(LIBRARY)
	@$(MAKE) -s $(LIBRARY) $(call objects_of_peers,$(FOUND_PEERS))
	@mkdir -p $(dir $(BENCH))
	@$(LINK) -o $(BENCH) $(BENCH_OBJECTS) $(call objects_of_peers,$(FOUND_PEERS)) $(LIBRARY) \
		$(call peer_flags,--libs) $(LIB_LIBS) -pthread

$(call made_from,tests/bench): PART_CFLAGS = -Itests -Isrc -DBUILD_DIR='"$(BUILD)"' -pthread \
	$(patsubst -I%,-isystem %,$(call peer_flags,--cflags))
