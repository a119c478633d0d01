# Installing, and the tarball. After `make`, installing writes nothing into the build folder, so
# `sudo make install` leaves no file of root's there.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
DATADIR ?= $(PREFIX)/share

HEADERS := $(patsubst include/%,%,$(wildcard include/*.h include/radialbar/*.h))
CMAKE_FILES := radialbar-config.cmake radialbar-config-version.cmake
DIST_NAME = radialbar-$(VERSION)

quoted = '$(subst ','\'',$1)'
staged = $(call quoted,$(DESTDIR)$1)

define newline


endef

# Calls $1 with the mode, source and destination of each file that is copied. Folders may hold
# spaces, so they never go into one of make's lists.
define for_each_copy
$(call $1,755,$(TOOL),$(BINDIR)/$(notdir $(TOOL)))
$(foreach name,$(HEADERS),$(call $1,644,include/$(name),$(INCLUDEDIR)/$(name))$(newline))
$(call $1,644,$(LIBRARY),$(LIBDIR)/libradialbar.a)
$(foreach name,$(CMAKE_FILES),$(call $1,644,packaging/cmake/$(name),$(CMAKE_FOLDER)/$(name))$(newline))
$(if $(SHARED_LIBRARY),$(call $1,755,$(SHARED_LIBRARY),$(LIBDIR)/$(SONAME)))
$(if $(FOR_WINDOWS),,$(call for_each_page,$1))
endef

define for_each_page
$(call $1,644,$(BUILD)/packaging/radialbar.1,$(DATADIR)/man/man1/radialbar.1)
$(call $1,644,$(BUILD)/packaging/radialbar.bash,$(DATADIR)/bash-completion/completions/radialbar)
$(call $1,644,$(BUILD)/packaging/radialbar.zsh,$(DATADIR)/zsh/site-functions/_radialbar)
$(call $1,644,$(BUILD)/packaging/radialbar.fish,$(DATADIR)/fish/vendor_completions.d/radialbar.fish)
endef

# Unlike `install -d`, this leaves the mode of an existing folder alone.
make_folder_for = umask 022 && mkdir -p "$$(dirname $(call staged,$1))"
install_copy = @$(call make_folder_for,$3)$(newline)install -m $1 $2 $(call staged,$3)
remove_copy = rm -f $(call staged,$3)

PC_FILE = $(LIBDIR)/pkgconfig/radialbar.pc
CMAKE_FOLDER = $(LIBDIR)/cmake/radialbar
CMAKE_FACTS = $(CMAKE_FOLDER)/radialbar-facts.cmake
LINKER_NAME = $(LIBDIR)/libradialbar.so

.PHONY: install uninstall check-folders dist

install: check-folders all ## install under PREFIX, which is /usr/local; DESTDIR stages it
	$(call for_each_copy,install_copy)
	$(if $(SHARED_LIBRARY),ln -sf $(SONAME) $(call staged,$(LINKER_NAME)))
	@$(call make_folder_for,$(PC_FILE))
	sh packaging/pkg-config.sh $(VERSION) $(call quoted,$(PREFIX)) $(call quoted,$(INCLUDEDIR)) \
		$(call quoted,$(LIBDIR)) >$(call staged,$(PC_FILE))
	sh packaging/cmake/facts.sh $(VERSION) $(call quoted,$(INCLUDEDIR)) $(call quoted,$(LIBDIR)) \
		>$(call staged,$(CMAKE_FACTS))
	chmod 644 $(call staged,$(PC_FILE)) $(call staged,$(CMAKE_FACTS))

uninstall: check-folders ## remove what `make install` put under the same PREFIX
	$(call for_each_copy,remove_copy)
	rm -f $(call staged,$(LINKER_NAME)) $(call staged,$(PC_FILE)) $(call staged,$(CMAKE_FACTS))
	rmdir $(call staged,$(INCLUDEDIR)/radialbar) $(call staged,$(CMAKE_FOLDER)) 2>/dev/null || true

# Some shells leave the ~ of PREFIX=~/.local as it is, which would make a folder of that name.
check-folders:
	$(foreach name,PREFIX BINDIR INCLUDEDIR LIBDIR DATADIR,$(if $(filter-out /%,$(firstword $($(name)))), \
		$(error $(name) must start with a slash, unlike $($(name)); for ~ write "$$HOME")))
	$(if $(filter ~%,$(firstword $(DESTDIR))),$(error DESTDIR starts with a ~; write "$$HOME"))

# Changes that are not yet committed go in too, or the tarball's name could belie its header.
dist: ## pack the files that git tracks into build/radialbar-VERSION.tar.gz
	@test -e .git || { echo "make dist needs a git checkout, and this folder is none" >&2; exit 1; }
	@mkdir -p $(BUILD)
	changed=$$(git stash create); \
		git archive --prefix=$(DIST_NAME)/ -o $(BUILD)/$(DIST_NAME).tar.gz "$${changed:-HEAD}"
