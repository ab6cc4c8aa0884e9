# make bench. PARTS picks among plans, recursion, proofs, replay, open, logs and page.

PACKAGES_bench := gringo mawk time $(BROWSER_PACKAGES)

.PHONY: bench
bench: packages-bench
	@$(MAKE) $(QUIETLY) --silent $(BUILD)/cplusc $(NODE_TOOLS)
	@$(WITH_PROGRAM) CORPUS=$(CORPUS) LOGS=$(LOGS) bash tests/bench/bench.sh $(PARTS)
