# The npm package and the editor.

include web/wasm.mk

WEB_MODULES := web/node_modules/.package-lock.json
WEB_BIN := $(abspath web/node_modules/.bin)
# Not the one in WEB_BIN, which may be the older TypeScript that the tests install.
TSC := $(abspath web/node_modules/typescript/bin/tsc)
NPM_PACKAGE := $(BUILD)/npm
IN_WEB := cd web && BUILD='$(abspath $(BUILD))'
PORT ?= 4173
# The npm packages whose code is in the site.
BUNDLED := preact @preact/signals @preact/signals-core fflate idb-keyval vanilla-colorful

PACKAGES_FOR_npm = $(WASM_PACKAGES) $(NODE_IF_MISSING)
PACKAGES_FOR_site = $(PACKAGES_FOR_npm)
PACKAGES_FOR_editor = $(PACKAGES_FOR_npm)
PACKAGES_FOR_test-web = $(PACKAGES_FOR_npm) chromium firefox-esr unzip $(PACKAGES_FOR_test-sdl)
PACKAGES_FOR_bench-editor = $(PACKAGES_FOR_npm) chromium
PACKAGES_FOR_editor-picture = $(PACKAGES_FOR_bench-editor)
PACKAGES_FOR_lint-web = $(NODE_IF_MISSING)

.PHONY: npm npm-folder site editor test-web bench-editor editor-picture lint-web

$(WEB_MODULES): web/package-lock.json | $(AFTER_DEPS)
	cd web && npm ci --include=dev

npm-folder: wasm $(WEB_MODULES)
	$(call say,write,$(NPM_PACKAGE)) rm -rf $(NPM_PACKAGE)
	$(Q)$(TSC) -p web/package --outDir $(NPM_PACKAGE)
	$(Q)cp $(WASM) LICENSE $(NPM_PACKAGE)
	$(Q)cp docs/npm.md $(NPM_PACKAGE)/README.md
	$(Q)sh web/package/notices.sh $(CROSS)/sources >$(NPM_PACKAGE)/NOTICES
	$(Q)sed 's/@VERSION@/$(VERSION)/' web/package/package.json.in >$(NPM_PACKAGE)/package.json

npm: npm-folder ## pack the tool and a module as WebAssembly, into build/radialbar-VERSION.tgz
	$(call say,write,$(BUILD)/radialbar-$(VERSION).tgz) \
		cd $(BUILD) && npm pack --loglevel=error ./npm >/dev/null

site: wasm $(WEB_MODULES) ## build the editor as a static site, into build/editor
	$(call say,write,$(BUILD)/editor) $(IN_WEB) $(WEB_BIN)/vite build editor --logLevel warn
	$(Q)sh web/package/notices.sh $(CROSS)/sources $(BUNDLED:%=web/node_modules/%) \
		>$(BUILD)/editor/NOTICES.txt

editor: site ## build the editor, and serve it on localhost; PORT=8000 chooses the port
	$(Q)$(IN_WEB) $(WEB_BIN)/vite preview editor --port $(PORT)

test-web: $(TOOL) $(SDL_GAME) npm site ## test the npm package, and the editor in Chromium and Firefox
	$(Q)$(IN_WEB) node --test --test-concurrency=2 --test-reporter=spec tests/*.test.js

bench-editor: site ## time the editor in Chromium, and weigh its first load
	$(Q)$(IN_WEB) node tests/bench.js

editor-picture: site ## take the manual's screenshot of the editor again
	$(Q)$(IN_WEB) node tests/screenshot.js

lint: lint-web

lint-web: $(WEB_MODULES)
	$(Q)cd web && $(WEB_BIN)/prettier --log-level warn --check .
	$(Q)cd web && $(TSC) -p package --noEmit && $(TSC) -p editor
	$(Q)cd web && $(WEB_BIN)/eslint --max-warnings 0
