# The drawing library as one source and one header, for a game to keep among its own.

DRAWING_SOURCES := $(call sources_under,src/core src/raster src/bars)
AMALGAMATION := $(BUILD)/radialbar.c $(BUILD)/radialbar.h
JOIN_SCRIPTS := $(wildcard packaging/amalgamation/*.awk)
JOIN = awk $(JOIN_SCRIPTS:%=-f %)
BANNER = echo "// radialbar $(VERSION), the drawing library. \`make amalgamation\` wrote this file."; \
	echo //; sed 's|^|// |; s| $$||' LICENSE

.PHONY: amalgamation

amalgamation: $(AMALGAMATION) ## write the drawing library as build/radialbar.c and radialbar.h

$(AMALGAMATION): $(shell find include src/core src/raster src/bars) $(JOIN_SCRIPTS) LICENSE

$(BUILD)/radialbar.c: packaging/amalgamation/prologue.h
	@mkdir -p $(@D)
	$(call say,write,$@) { $(BANNER); echo; cat $<; $(JOIN) $(DRAWING_SOURCES); } >$@

$(BUILD)/radialbar.h:
	@mkdir -p $(@D)
	$(call say,write,$@) { $(BANNER); $(JOIN) -v part=header $(DRAWING_SOURCES); } >$@
