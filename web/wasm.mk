# The tool and the library as one WebAssembly module, built by the ordinary rules in a folder of its
# own. Its libraries are built as for the other platforms of tests/cross.

WASM_PACKAGES := clang lld llvm wasi-libc libclang-rt-dev-wasm32
CROSS_CC_wasm := clang --target=wasm32-wasi -O2
CROSS_AR_wasm := llvm-ar

# Safari 16.4 is the last browser to have gained these. -mbulk-memory crashes clang 14.
WASM_FEATURES := -msimd128 -mnontrapping-fptoint -msign-ext
WASM_SOURCES = $(filter-out cli/base/platform_% cli/base/progress.c,$(CLI_SOURCES)) \
	$(call sources_under,web/wasm)
WASM_EXPORTS := malloc free tool_main rbar_context_destroy rbar_context_error rbar_context_note \
	rbar_scene_destroy rbar_player_set rbar_player_advance rbar_player_destroy
# -O0 keeps clang from running wasm-opt, where that is installed. The stack comes first in memory,
# so that overflowing it traps.
WASM_LDFLAGS := -O0 -mexec-model=reactor -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576 \
	$(WASM_EXPORTS:%=-Wl,--export=%)

# $(call make_wasm,FOLDER,CFLAGS) builds FOLDER/radialbar.wasm.
make_wasm = $(MAKE) --no-print-directory BUILD=$1 TOOL=$1/radialbar.wasm $(call built_for,wasm) \
	CFLAGS='$2' CPPFLAGS='-Iweb/wasm/include -Dmain=tool_main -DRBAR_PRIV_ONE_THREAD' THREADS= \
	CLI_SOURCES='$(WASM_SOURCES)' LDFLAGS='$(WASM_LDFLAGS)' AFTER_DEPS= $1/radialbar.wasm

WASM := $(BUILD)/wasm/radialbar.wasm

.PHONY: wasm

wasm: $(CROSS)/dependencies/wasm.ok
	+$(Q)$(call make_wasm,$(BUILD)/wasm,$(WASM_FEATURES)) \
		$(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

$(call made_from,web/wasm): PART_CFLAGS = -Icli $(CLI_CFLAGS)

# Code that touches no pixel is built for its size, which the editor's first load pays for.
ifeq ($(suffix $(TOOL)),.wasm)
WASM_SMALL := src/options src/scene/resolve cli/base cli/commands cli/export
$(foreach folder,$(WASM_SMALL),$(call made_from,$(folder))): override CFLAGS += -Oz
endif
