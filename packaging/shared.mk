# The shared library, made from the same objects as the static one.

# With the second flag, calls within a file are inlined just as they are without -fPIC.
PIC ?= -fPIC -fno-semantic-interposition
NM ?= nm

VERSION := $(shell sed -n 's/^.define RBAR_VERSION "\(.*\)"/\1/p' include/radialbar/context.h)
# Any release may make a struct longer, so a program runs only with the one that it was built for.
SONAME := libradialbar.so.$(VERSION)
EXPORTS := $(BUILD)/packaging/exports.map

# Sonames and version scripts are ELF's. Other systems get the static library alone.
ifeq ($(FOR_WINDOWS)$(shell $(CC) -dumpmachine 2>/dev/null | grep -E 'apple|cygwin|msys|wasm'),)
SHARED_LIBRARY := $(BUILD)/$(SONAME)

all: $(SHARED_LIBRARY)

$(LIB_OBJECTS): COMPILE += $(PIC)
$(LIB_OBJECTS): packaging/shared.mk

$(SHARED_LIBRARY): $(LIB_OBJECTS) $(EXPORTS)
	$(LINK) -shared -Wl,-soname,$(SONAME),--version-script,$(EXPORTS) -o $@ $(LIB_OBJECTS) $(LIB_LIBS)

# The names are listed, since linkers disagree on a name that matches both rbar_* and rbar_priv_*.
$(EXPORTS): $(LIBRARY)
	@mkdir -p $(@D)
	$(call say,write,$@) $(NM) -gP $< | awk 'BEGIN { print "{ global:" } END { print "local: *; };" } \
		/^rbar_/ && !/^rbar_priv_/ && $$2 != "U" { print $$1 ";" }' >$@
endif
