# `make` builds build/cplusc and the library, and installs nothing. docs/development.md lists the rest.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
NM ?= nm
WARNINGS := -Wall -Wextra -Wconversion $(if $(WERROR),-Werror)

# Expanded late, as `make test` may have to install these first.
LIBRARY_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags glib-2.0 jansson expat zlib))
LIBRARIES = $(shell pkg-config --libs glib-2.0 jansson expat zlib) -lcsv -lpicosat -lcadical -lgmp -lstdc++ -lm -pthread
DEFINES := -std=c11 -D_XOPEN_SOURCE=700 -DCPLUSC_VERSION='"$(VERSION)"'
INCLUDES = -Iinclude -Isrc -isystem $(BUILD)/generated $(eval LIBRARY_CFLAGS := $(LIBRARY_CFLAGS))$(LIBRARY_CFLAGS)
COMPILE = $(CC) $(DEFINES) $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -fPIC -fvisibility=hidden -MMD -MP

GENERATED := $(BUILD)/generated/grammar.c $(BUILD)/generated/scanner.c
LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/%,$(wildcard src/*/*.c src/*/*/*.c))) $(GENERATED:.c=.o)
LIBRARY_OBJECTS += $(BUILD)/generated/page_files.o $(BUILD)/buddy/libbdd.a
PROGRAM_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/cli/*.c))
SHARED := libcplusc.so.$(firstword $(subst ., ,$(VERSION)))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/cplusc $(BUILD)/$(SHARED)

# The program has the library built in, so it runs from any prefix. The C++ library, for CaDiCaL, is built in
# too, as loading it takes over a quarter of the time to start.
$(BUILD)/cplusc: $(PROGRAM_OBJECTS) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -static-libgcc -o $@ $^ $(patsubst -lstdc++,-l:libstdc++.a,$(LIBRARIES))

$(BUILD)/$(SHARED): $(LIBRARY_OBJECTS) src/api/exports.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SHARED) -Wl,--exclude-libs,ALL \
	    -Wl,--version-script,src/api/exports.map -o $@ $(LIBRARY_OBJECTS) $(LIBRARIES)

$(BUILD)/%.o: %.c Makefile | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# BuDDy's archive, with three names diverted to src/engine/bdd/diagrams.c, which says why. objcopy
# succeeds even if it finds no such name, so the result is checked.
$(BUILD)/buddy/libbdd.a: Makefile
	@mkdir -p $(@D)
	$(OBJCOPY) --redefine-sym stdout=buddy_stdout --redefine-sym stderr=buddy_stderr \
	    $$($(CC) -print-file-name=libbdd.a) $@
	$(AR) x --output $(@D) $@ bddop.o
	$(OBJCOPY) --redefine-sym bdd_makenode=buddy_step $(@D)/bddop.o
	$(AR) rsD $@ $(@D)/bddop.o
	@for name in buddy_stdout buddy_stderr buddy_step; do $(NM) -u $@ | grep -qw $$name || \
	    { echo "$@: no name in BuDDy's archive was renamed to $$name" >&2; exit 1; }; done

# flex's own code converts between signed and unsigned sizes, and has parameters that it does not use.
$(BUILD)/generated/scanner.o: WARNINGS += -Wno-conversion -Wno-sign-conversion -Wno-unused-parameter
$(BUILD)/generated/%.o: $(BUILD)/generated/%.c Makefile | $(GENERATED)
	$(COMPILE) -c -o $@ $<

$(BUILD)/generated/grammar.c: grammar/grammar.y
	@mkdir -p $(@D)
	bison -Wall $(if $(WERROR),-Werror) --defines=$(@:.c=.h) -o $@ $<

$(BUILD)/generated/scanner.c: grammar/scanner.l
	@mkdir -p $(@D)
	flex --header-file=$(@:.c=.h) -o $@ $<

$(BUILD)/src/front/syntax/parse.o $(BUILD)/src/front/syntax/tokens.o \
    $(BUILD)/generated/scanner.o: $(GENERATED)

clean:
	rm -rf $(BUILD)

include src/report/page/page.mk
-include tests/tests.mk
-include tests/page/page.mk
-include tests/editors/editors.mk
-include src/package/package.mk
-include tests/fuzz/fuzz.mk
-include tests/bench/bench.mk
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/src/*/*/*.d)
