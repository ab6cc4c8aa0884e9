# make bench. PARTS picks among plans, proofs, replay, open, logs, lsp and cancel.

PACKAGES_bench := gringo mawk time python3

.PHONY: bench
bench: packages-bench
	@$(MAKE) $(QUIETLY) --silent all
	@$(WITH_PROGRAM) CORPUS=$(CORPUS) LOGS=$(LOGS) bash tests/bench/bench.sh $(PARTS)
