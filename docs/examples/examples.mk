# Each source here is one program. The pictures that the manual shows are their golden pictures too.

EXAMPLE_NAMES := $(sort $(basename $(notdir $(wildcard docs/examples/*.c))))
EXAMPLES := $(EXAMPLE_NAMES:%=$(BUILD)/examples/%)
EXAMPLE_OBJECTS := $(EXAMPLE_NAMES:%=$(BUILD)/obj/docs/examples/%.o)
# The C blocks of the manual, read from top to bottom, are one more program.
MANUAL_PROGRAM := $(BUILD)/examples/manual

.PHONY: examples example-pictures

examples: $(EXAMPLES) $(MANUAL_PROGRAM) ## build docs/examples into build/examples

objects: $(EXAMPLE_OBJECTS)

$(EXAMPLES): $(BUILD)/examples/%: $(BUILD)/obj/docs/examples/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIB_LIBS)

$(MANUAL_PROGRAM): docs/library.md $(LIBRARY)
	@mkdir -p $(@D)
	$(Q)awk '/^```/ { inside = /^```c/; next } inside' $< > $@.c
	$(LINK) $(LANGUAGE) -Werror -o $@ $@.c $(LIBRARY) $(LIB_LIBS)

example-pictures: $(EXAMPLES) ## renew the examples' pictures; look before you commit
	for name in $(EXAMPLE_NAMES); do \
		$(BUILD)/examples/$$name docs/pictures/example_$$name.png || exit; done

run/golden/test_examples: examples

$(BUILD)/tests/unit/test_frame_memory: TEST_LIBS += \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc

-include $(EXAMPLE_OBJECTS:.o=.d)
