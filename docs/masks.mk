# The pictures of masks.md. `make docs` renews them, and `make test` checks that they are current
# and that the page's commands run.

SHAPES_TOOL := $(BUILD)/docs/shapes
MASKS_CHECK := $(BUILD)/docs/masks

.PHONY: mask-pictures check-masks-page

docs: mask-pictures
all-tests: check-masks-page
objects: $(BUILD)/obj/docs/tools/shapes.o

mask-pictures: $(SHAPES_TOOL)
	$(SHAPES_TOOL) docs

check-masks-page: $(TOOL) $(SHAPES_TOOL)
	$(call say,check,docs/masks.md) rm -rf $(MASKS_CHECK)
	$(Q)mkdir -p $(MASKS_CHECK)/pictures $(MASKS_CHECK)/shapes
	$(Q)$(SHAPES_TOOL) $(MASKS_CHECK)
	$(Q)for file in $(MASKS_CHECK)/*/*.png; do kept=docs/$${file#$(MASKS_CHECK)/}; \
		$(TOOL) diff $$file $$kept >/dev/null || \
		{ echo "$$kept is stale: run make docs, and look at what changes" >&2; exit 1; }; done
	$(Q)sed -n 's|docs/shapes|shapes|; s|^    radialbar |../../radialbar |p' docs/masks.md | \
		(cd $(MASKS_CHECK) && sh -e)

$(SHAPES_TOOL): $(BUILD)/obj/docs/tools/shapes.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIB_LIBS)

-include $(BUILD)/obj/docs/tools/shapes.d
