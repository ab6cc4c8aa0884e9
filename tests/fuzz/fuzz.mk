# `make fuzz` runs each target of tests/fuzz/fuzz.c for FUZZ_SECONDS, and `make fuzz-NAME` one.
# What it learns is kept in $(FUZZ)/corpus, and an input that shows a fault in $(FUZZ).

FUZZ_TARGETS := spec query narrative mu dr kb state
FUZZ_SECONDS ?= 180
FUZZ := $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -fno-omit-frame-pointer -fsanitize=fuzzer-no-link,address,undefined \
    -fno-sanitize-recover=all
PACKAGES_fuzz := clang libclang-rt-dev

.PHONY: fuzz fuzzer state-seed $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzzer: packages-fuzz
	@$(MAKE) --silent BUILD=$(FUZZ) CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ)/libfuzzer $(FUZZ)/cplusc

# This seed is made afresh, so that it is always in the current format.
fuzz-state: state-seed
state-seed: fuzzer
	@mkdir -p $(FUZZ)/corpus/state
	$(FUZZ)/cplusc run tests/fuzz/base.cp --narrative tests/fuzz/seeds/narrative/open.events \
	    --save-state $(FUZZ)/corpus/state/seed >/dev/null

$(BUILD)/libfuzzer: $(BUILD)/tests/fuzz/fuzz.o $(BUILD)/tests/fuzz/mutate.o $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

# Before version 2.76, GLib's own allocator would hide faults from ASan.
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzer
	@mkdir -p $(FUZZ)/corpus/$*
	G_SLICE=always-malloc G_DEBUG=fatal-warnings FUZZ_TARGET=$* $(FUZZ)/libfuzzer \
	    -max_total_time=$(FUZZ_SECONDS) -timeout=60 -max_len=4096 -verbosity=0 -print_final_stats=1 \
	    -dict=tests/fuzz/words.dict -artifact_prefix=$(FUZZ)/$*- $(FUZZ)/corpus/$* \
	    $(wildcard tests/fuzz/seeds/$*)
