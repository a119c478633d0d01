# The manual page and completion: templates, filled in from the tables of commands and options.

FILL_TOOL := $(BUILD)/packaging/fill
FILL_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard packaging/fill/*.c)))
FILLED := $(patsubst packaging/templates/%,$(BUILD)/packaging/%,$(wildcard packaging/templates/*))

all: $(if $(FOR_WINDOWS),,$(FILLED))
objects: $(FILL_OBJECTS)

# Every file of a tarball is dated by its commit, so each build of it gives the same page.
# When cross-compiling, EMULATOR names what runs the target's programs, such as qemu-aarch64.
$(FILLED): $(BUILD)/packaging/%: packaging/templates/% $(FILL_TOOL)
	$(call say,write,$@) sed "s/@VERSION@/$(VERSION)/; s/@DATE@/$$(date -u -r $< +%Y-%m-%d)/" $< | \
		$(EMULATOR) $(FILL_TOOL) >$@

$(FILL_TOOL): $(FILL_OBJECTS) $(CLI_PARTS) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(CLI_LIBS)

$(call made_from,packaging): PART_CFLAGS = -Icli $(CLI_CFLAGS)

-include $(FILL_OBJECTS:.o=.d)
