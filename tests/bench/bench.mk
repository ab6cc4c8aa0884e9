# make bench. PARTS picks among those in the last loop of bench.sh.

PACKAGES_bench := gringo berkeley-abc git mawk time python3 $(BROWSER_PACKAGES)

.PHONY: bench
bench: packages-bench
	@$(MAKE) $(QUIETLY) --silent all $(NODE_TOOLS)
	@$(WITH_PROGRAM) CORPUS=$(CORPUS) LOGS=$(LOGS) bash tests/bench/bench.sh $(PARTS)
