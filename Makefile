# `make` builds the tool and the library into build/. `make help` lists the other targets.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Expanded on use, so that `make deps all` finds what `deps` has just installed.
STB_CFLAGS ?= $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags stb))
IO_CFLAGS = $(STB_CFLAGS) $(shell $(PKG_CONFIG) --cflags libdeflate)
LIB_LIBS = $(shell $(PKG_CONFIG) --libs libdeflate) -lm
CLI_CFLAGS = -pthread $(shell $(PKG_CONFIG) --cflags jansson)
CLI_LIBS = -pthread $(shell $(PKG_CONFIG) --libs jansson) $(LIB_LIBS)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
# These come after the user's flags, because the same pixels everywhere depend on them.
EXACT_MATH := -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto
COMPILE = $(CC) -std=c11 $(WARNINGS) -Iinclude $(CPPFLAGS) $(CFLAGS) $(EXACT_MATH) -MMD -MP
# Linking with fast maths would switch the whole process to flushing small numbers to zero.
LINK = $(CC) $(filter-out -Ofast -ffast-math -funsafe-math-optimizations,$(CFLAGS) $(LDFLAGS))

LIB_SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
CLI_SOURCES := $(sort $(wildcard cli/*.c cli/*/*.c))
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o)
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/obj/%.o)
LIBRARY := $(BUILD)/libradialbar.a
TOOL := $(BUILD)/radialbar

.DELETE_ON_ERROR:
.PHONY: all clean help

all: $(TOOL) $(LIBRARY) ## build the tool and the library

$(LIBRARY): $(LIB_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(TOOL): $(CLI_OBJECTS) $(LIBRARY)
	$(LINK) -o $@ $^ $(CLI_LIBS)

$(BUILD)/obj/src/%.o: PART_CFLAGS = -Isrc
$(BUILD)/obj/src/io/%.o: PART_CFLAGS = -Isrc $(IO_CFLAGS)
$(BUILD)/obj/cli/%.o: PART_CFLAGS = -Icli $(CLI_CFLAGS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(PART_CFLAGS) -c -o $@ $<

include tests/tests.mk

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 16

-include $(LIB_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)
