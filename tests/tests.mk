# make quick, test, test-sanitized, test-threads, conformance, demo and lint. Each installs what it
# lacks and then builds in a sub-make, which sees them.
# For another makefile's own packages, set PACKAGES_name and depend on packages-name.

PACKAGES_build := build-essential flex bison pkg-config picosat libcadical-dev libbdd-dev \
    libgmp-dev libglib2.0-dev libjansson-dev libcsv-dev libexpat1-dev zlib1g-dev
PACKAGES_test := libcmocka-dev gringo berkeley-abc graphviz jq lbt
PACKAGES_quick := $(PACKAGES_test) clang-format
PACKAGES_lint := libcmocka-dev clang-format clang-tidy

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CORPUS ?= ../shared/corpus
LOGS ?= ../shared/logs
SUITES := unit runner reference monitors library smv threads
PROTOCOL := specs/resource-sharing
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
QUIETLY = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))
WITH_PROGRAM = CPLUSC=$(abspath $(BUILD)/cplusc)
# A sanitized library cannot be linked by the ordinary programs that test the installation.
TESTS_PACKAGE = $(if $(findstring -fsanitize,$(CFLAGS)),,$(wildcard src/package/package.mk))

.PHONY: quick quick-cases quick-reference
.PHONY: test test-sanitized test-threads conformance demo lint lint-format lint-layers lint-tidy FORCE

packages-%: FORCE
	@sh tests/packages.sh $(PACKAGES_build) $(filter-out $(PACKAGES_build),$(PACKAGES_$*))

# Each folder of C files under tests/ is one cmocka program.
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/$(1)/*.c))
define test_program
$(BUILD)/test-$(1): $(call objects_of,$(1)) $(call objects_of,support) $(LIBRARY_OBJECTS)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$^ $$(LIBRARIES) -lcmocka
endef
$(foreach suite,$(SUITES) conformance,$(eval $(call test_program,$(suite))))
$(BUILD)/tests/%.o: DEFINES += -Itests

test: packages-all
	@$(MAKE) $(QUIETLY) $(BUILD)/cplusc $(SUITES:%=$(BUILD)/test-%)
	@$(MAKE) $(QUIETLY) --keep-going --output-sync=target $(SUITES:%=run-%) run-conformance run-public-logs \
	    $(PAGE_TESTS)
	@$(if $(TESTS_PACKAGE),$(MAKE) --no-print-directory test-package)
	@echo "All tests passed."

# The part of `test` and `lint` that finds most mistakes soonest.
SLOW_CASES := limits large hostile protocol manual installed
QUICK_SEEDS := 10

quick: packages-quick
	@$(MAKE) $(QUIETLY) --silent --keep-going --output-sync=target \
	    quick-cases quick-reference run-unit run-library lint-layers lint-format
	@echo "The quick tests passed."

quick-cases: $(BUILD)/test-runner $(BUILD)/cplusc
	$(WITH_PROGRAM) $< $(filter-out $(SLOW_CASES:%=tests/cases/%.test),$(wildcard tests/cases/*.test))

quick-reference: $(BUILD)/test-reference $(BUILD)/cplusc
	REFERENCE_SEEDS=$(QUICK_SEEDS) $(WITH_PROGRAM) $<

# Before version 2.76, GLib's own allocator would hide faults and leaks from ASan.
test-sanitized:
	@# The program looks for the shipped specs beside its own folder.
	@mkdir -p $(BUILD) && ln -sfn $(abspath specs) $(BUILD)/specs
	@G_SLICE=always-malloc $(MAKE) --no-print-directory test \
	    BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)'

# Unoptimised, as the build takes longer than the test. ThreadSanitizer cannot start under the wide
# address randomisation of some kernels, so that is switched off where the system allows it.
test-threads: packages-test
	@$(MAKE) $(QUIETLY) $(BUILD)/threads/test-threads BUILD=$(BUILD)/threads CFLAGS='-O0 -g1 -fsanitize=thread'
	G_SLICE=always-malloc TSAN_OPTIONS=halt_on_error=1 \
	    $$(setarch -R true 2>/dev/null && echo setarch -R) $(BUILD)/threads/test-threads

conformance: packages-test
	@$(MAKE) $(QUIETLY) run-conformance

.PHONY: $(SUITES:%=run-%) run-conformance run-public-logs
$(SUITES:%=run-%): run-%: $(BUILD)/test-% $(BUILD)/cplusc
	$(WITH_PROGRAM) $<

ifeq ($(wildcard $(CORPUS)/expected.tsv),)
run-conformance:
	@echo "Skipping conformance: there is no $(CORPUS)/expected.tsv (CORPUS names the folder)."
else
run-conformance: $(BUILD)/test-conformance $(BUILD)/cplusc
	$(WITH_PROGRAM) $< $(CORPUS)
endif

ifeq ($(wildcard $(LOGS)/voting.cp),)
run-public-logs:
	@echo "Skipping the public logs: there is no $(LOGS)/voting.cp (LOGS names the folder)."
else
run-public-logs: $(BUILD)/cplusc
	$(WITH_PROGRAM) sh tests/public-logs.sh $(LOGS)
endif

demo: packages-build
	@$(MAKE) $(QUIETLY) --silent $(BUILD)/cplusc
	$(BUILD)/cplusc check $(PROTOCOL)/dynamic.cp --query $(PROTOCOL)/dynamic.q
	$(BUILD)/cplusc run $(PROTOCOL)/dynamic.cp --narrative $(PROTOCOL)/table4.events

LINTED = $(sort $(shell find src include tests examples -name '*.[ch]'))

lint: packages-lint
	@$(MAKE) $(QUIETLY) --keep-going --output-sync=target lint-layers lint-format lint-page lint-tidy \
	    lint-lua lint-python

lint-layers:
	sh tests/layers.sh

lint-format:
	@echo clang-format
	@clang-format --dry-run --Werror $(LINTED)

lint-tidy: $(addprefix tidy/,$(filter %.c,$(LINTED)))

tidy/%: FORCE | $(GENERATED)
	@echo clang-tidy $*
	@clang-tidy --quiet $* -- $(DEFINES) -Itests $(INCLUDES) -fno-caret-diagnostics

# For clangd: an entry for each C file, with the flags of the build.
json_string = "$(subst ",\",$(subst \,\\,$(1)))"
compile_entry = {"directory": $(call json_string,$(CURDIR)), "file": "$(1)", "command": \
    $(call json_string,cc $(DEFINES) -Itests $(INCLUDES) $(CPPFLAGS) $(WARNINGS) -c $(1))}
comma := ,
define newline


endef
compile_entries = $(foreach name,$(filter %.c,$(LINTED)),$(call compile_entry,$(name)))

compile_commands.json: FORCE | $(GENERATED)
	@$(file >$@,[$(subst } {,}$(comma)$(newline){,$(compile_entries))])echo Wrote $@.
