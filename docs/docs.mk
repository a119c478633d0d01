# The pages and pictures that are made from the tool's own tables. A test checks that they are current.

SCHEMA_TOOL := $(BUILD)/docs/schema

.PHONY: docs generated-pages

docs: generated-pages example-pictures ## renew the generated pages and pictures

generated-pages: $(TOOL) $(SCHEMA_TOOL)
	sh docs/tools/renew.sh $(BUILD) docs

$(SCHEMA_TOOL): $(BUILD)/obj/docs/tools/schema.o $(CLI_PARTS) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(CLI_LIBS)

$(call made_from,docs/tools): PART_CFLAGS = -Icli $(CLI_CFLAGS)

run/cli/test_docs: $(SCHEMA_TOOL)

-include $(BUILD)/obj/docs/tools/schema.d
