# make bench. PARTS picks among plans, proofs and replay.

PACKAGES_bench := gringo time

.PHONY: bench
bench: packages-bench
	@$(MAKE) $(QUIETLY) --silent $(BUILD)/cplusc
	@$(WITH_PROGRAM) CORPUS=$(CORPUS) bash tests/bench/bench.sh $(PARTS)
