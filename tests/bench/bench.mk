# make bench. PARTS picks among plans, proofs, replay, open, logs and lsp.

PACKAGES_bench := gringo mawk time python3

.PHONY: bench
bench: packages-bench
	@$(MAKE) $(QUIETLY) --silent $(BUILD)/cplusc
	@$(WITH_PROGRAM) CORPUS=$(CORPUS) LOGS=$(LOGS) bash tests/bench/bench.sh $(PARTS)
