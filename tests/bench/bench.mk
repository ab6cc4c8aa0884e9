# make bench. PARTS picks among plans, recursion, proofs, replay, open, logs, page, lsp and cancel.

PACKAGES_bench := gringo mawk time python3 $(BROWSER_PACKAGES)

.PHONY: bench
bench: packages-bench
	@$(MAKE) $(QUIETLY) --silent all $(NODE_TOOLS)
	@$(WITH_PROGRAM) CORPUS=$(CORPUS) LOGS=$(LOGS) bash tests/bench/bench.sh $(PARTS)
