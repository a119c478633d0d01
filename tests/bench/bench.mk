# The benchmark is one program, built from every source in this folder.

PEERS := cairo
PACKAGES_FOR_bench := libcairo2-dev

BENCH := $(BUILD)/tests/bench/bench

.PHONY: bench bench-program find-peers

bench: $(BENCH) ## time the library beside its peers
	$<

bench-program: $(BENCH)

$(BENCH): $(call helpers_in,bench/) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs $(PEERS)) -lm

$(call helpers_in,bench/): | find-peers

find-peers: | $(AFTER_DEPS)
	@$(PKG_CONFIG) --exists $(PEERS) || \
		{ echo "The benchmark needs $(PACKAGES_FOR_bench): run make deps bench" >&2; exit 1; }

$(call made_from,tests/bench): PART_CFLAGS = -Itests \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PEERS)))
