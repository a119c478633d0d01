# The manual's GLSL, run on Mesa. It is no part of `make test`, since Mesa is a large install.

PACKAGES_FOR_test-shader := libosmesa6-dev
PACKAGES_FOR_lint += $(PACKAGES_FOR_test-shader)

SHADER_TEST := $(BUILD)/tests/shader/on_mesa

.PHONY: test-shader find-mesa

test-shader: $(SHADER_TEST) $(TOOL) ## run the manual's GLSL shader on Mesa, against `render`
	@mkdir -p $(BUILD)/tests/cli
	$<

$(SHADER_TEST): $(call helpers_in,shader/) $(call helpers_in,cli/) $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs osmesa) $(TEST_LIBS)

$(call helpers_in,shader/): | find-mesa

find-mesa: | $(AFTER_DEPS)
	@$(PKG_CONFIG) --exists osmesa || \
		{ echo "This test needs $(PACKAGES_FOR_test-shader): run make deps test-shader" >&2; exit 1; }
