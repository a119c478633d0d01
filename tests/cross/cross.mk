# The same pixels from other compilers and on other platforms. Each variant is the whole tool, built
# by the ordinary rules in a folder of its own. `make cross/aarch64` checks one.

CROSS := $(BUILD)/cross
CROSS_PARTS := test-cross-compilers test-cross-aarch64 test-cross-windows test-cross-wasm
COMPILER_VARIANTS := gcc-O3 clang-O3 gcc-O0 clang-O0
WINDOWS_VARIANTS := windows windows-plain
WASM_VARIANTS := wasm wasm-simd
CROSS_RUNS := $(addprefix cross/,$(COMPILER_VARIANTS) aarch64 $(WINDOWS_VARIANTS) $(WASM_VARIANTS))

PACKAGES_FOR_test-cross-compilers := clang
PACKAGES_FOR_test-cross-aarch64 := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
PACKAGES_FOR_cross/aarch64-libraries := $(PACKAGES_FOR_test-cross-aarch64)
PACKAGES_FOR_test-cross-windows := gcc-mingw-w64-x86-64-win32 wine wine64
PACKAGES_FOR_test-cross-wasm = $(PACKAGES_FOR_npm)
PACKAGES_FOR_test-cross = $(foreach part,$(CROSS_PARTS),$(PACKAGES_FOR_$(part)))

.PHONY: test-cross $(CROSS_PARTS) $(CROSS_RUNS) cross/native cross/windows-files cross/mingw-faults \
	cross/aarch64-libraries

test-cross: $(CROSS_PARTS) ## ask for the same pixels everywhere; see docs/platforms.md
test-cross-compilers: $(COMPILER_VARIANTS:%=cross/%) ## only gcc and clang, at -O0 and -O3
test-cross-aarch64: cross/aarch64 ## only aarch64, under qemu
test-cross-windows: $(WINDOWS_VARIANTS:%=cross/%) cross/windows-files cross/mingw-faults ## only Windows, under wine
test-cross-wasm: $(WASM_VARIANTS:%=cross/%) ## only WebAssembly, under node

# Each platform's tools. WebAssembly's are in web/wasm.mk.

CROSS_CC_aarch64 := aarch64-linux-gnu-gcc
CROSS_AR_aarch64 := aarch64-linux-gnu-ar
CROSS_CC_windows := x86_64-w64-mingw32-gcc
CROSS_AR_windows := x86_64-w64-mingw32-ar

built_for = CC='$(CROSS_CC_$1)' AR='$(CROSS_AR_$1)' STB_CFLAGS='$(STB_CFLAGS)' \
	PKG_CONFIG='env PKG_CONFIG_LIBDIR=$(CROSS)/dependencies/$1 $(PKG_CONFIG)'

$(CROSS)/sources.ok: tests/cross/fetch_sources.sh | $(AFTER_DEPS)
	sh $< $(CROSS)/sources
	@touch $@

$(CROSS)/dependencies/%.ok: tests/cross/build_dependencies.sh $(CROSS)/sources.ok
	sh $< $(CROSS)/sources $(@:.ok=) $(CROSS_AR_$*) $(CROSS_CC_$*)
	@touch $@

# How each variant is built and started.

CROSS_TOOL = $(CROSS)/$*/radialbar
BUILD_VARIANT = $(MAKE) -s --no-print-directory BUILD=$(CROSS)/$* $(VARIANT) $(CROSS_TOOL)

cross/gcc-O0: VARIANT = CC=gcc CFLAGS='-O0 -Werror'
cross/gcc-O3: VARIANT = CC=gcc CFLAGS='-O3 -march=native -Werror'
cross/clang-O0: VARIANT = CC=clang CFLAGS='-O0 -Werror'
cross/clang-O3: VARIANT = CC=clang CFLAGS='-O3 -march=native -Werror'

cross/aarch64 cross/aarch64-libraries: $(CROSS)/dependencies/aarch64.ok
cross/aarch64: VARIANT = $(call built_for,aarch64) CFLAGS=-O2 LDFLAGS=-static
cross/aarch64: EMULATOR = qemu-aarch64

# Jobs take turns, since each ends the server.
WITH_WINE = flock --close $(CROSS)/wine.lock sh tests/cross/with_wine.sh $(CROSS)/wine

$(WINDOWS_VARIANTS:%=cross/%): $(CROSS)/dependencies/windows.ok
$(WINDOWS_VARIANTS:%=cross/%): CROSS_TOOL = $(CROSS)/$*/radialbar.exe
$(WINDOWS_VARIANTS:%=cross/%): SETTING = $(WITH_WINE)
$(WINDOWS_VARIANTS:%=cross/%): EMULATOR = wine
cross/windows: VARIANT = $(call built_for,windows) CFLAGS='-O2 -Werror' LDFLAGS=-static
# As in a game that compiles the sources with no flags at all.
cross/windows-plain: VARIANT = $(call built_for,windows) CFLAGS= EXACT_MATH= LDFLAGS=-static

# The npm package's tool, and the same without the features that it counts on.
$(WASM_VARIANTS:%=cross/%): npm-folder
$(WASM_VARIANTS:%=cross/%): EMULATOR = node
cross/wasm-simd: BUILD_VARIANT = true
cross/wasm-simd: CROSS_TOOL = $(NPM_PACKAGE)/bin.js
cross/wasm: BUILD_VARIANT = mkdir -p $(CROSS)/wasm && cp $(NPM_PACKAGE)/*.js* $(CROSS)/wasm && \
	$(call make_wasm,$(CROSS)/wasm,-Werror) -s
cross/wasm: CROSS_TOOL = $(CROSS)/wasm/bin.js

# The checks.

$(CROSS_RUNS): cross/%: $(CROSS)/same_pixels cross/native
	+@$(BUILD_VARIANT)
	@$(SETTING) sh tests/cross/compare.sh $(CROSS) $* $(EMULATOR) $(CROSS_TOOL)

$(CROSS)/same_pixels: $(BUILD)/obj/tests/cross/same_pixels.o
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs stb)

$(call made_from,tests/cross): PART_CFLAGS = -Isrc $(STB_CFLAGS)

cross/native: $(TOOL)
	@sh tests/cross/draw_others.sh $(CROSS)/native $(TOOL)

cross/windows-files: cross/windows
	@$(WITH_WINE) sh tests/cross/windows_files.sh $(CROSS)/windows/files $(TOOL) \
		$(CROSS)/windows/radialbar.exe

cross/mingw-faults: | $(AFTER_DEPS)
	@mkdir -p $(CROSS)
	@$(CROSS_CC_windows) $(WARNINGS) -Werror -Isrc -o $(CROSS)/mingw_faults.exe tests/cross/mingw_faults.c
	@$(WITH_WINE) wine $(CROSS)/mingw_faults.exe
