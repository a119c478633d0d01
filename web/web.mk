# The npm package and the editor.

include web/wasm.mk

WEB_MODULES := web/node_modules/.package-lock.json
WEB_BIN := $(abspath web/node_modules/.bin)
NPM_PACKAGE := $(BUILD)/npm

PACKAGES_FOR_npm = $(WASM_PACKAGES) $(NODE_IF_MISSING)

.PHONY: npm npm-folder

$(WEB_MODULES): web/package-lock.json | $(AFTER_DEPS)
	cd web && npm ci --include=dev

npm-folder: wasm $(WEB_MODULES)
	$(call say,write,$(NPM_PACKAGE)) rm -rf $(NPM_PACKAGE)
	$(Q)$(WEB_BIN)/tsc -p web/package --outDir $(NPM_PACKAGE)
	$(Q)cp $(WASM) LICENSE $(NPM_PACKAGE)
	$(Q)cp docs/npm.md $(NPM_PACKAGE)/README.md
	$(Q)sh web/package/notices.sh $(CROSS)/sources >$(NPM_PACKAGE)/NOTICES
	$(Q)sed 's/@VERSION@/$(VERSION)/' web/package/package.json.in >$(NPM_PACKAGE)/package.json

npm: npm-folder ## pack the tool and a module as WebAssembly, into build/radialbar-VERSION.tgz
	$(call say,write,$(BUILD)/radialbar-$(VERSION).tgz) \
		cd $(BUILD) && npm pack --loglevel=error ./npm >/dev/null
