# The HTML page's tests, lint and benchmark. These need Node.js and Chromium; the build does not.

# A Node.js that is already there may be another than Debian's, whose npm would clash with it.
NODE_PACKAGES := $(if $(shell command -v npm),,nodejs npm)
BROWSER_PACKAGES := $(NODE_PACKAGES) $(if $(CHROMIUM),,chromium) fonts-dejavu-core
# The sanitizers see the page's C code in the cases, and have nothing to add in a browser.
PAGE_TESTS := $(if $(findstring -fsanitize,$(CFLAGS)),,run-page)
PACKAGES_all = $(PACKAGES_test) $(if $(PAGE_TESTS),$(BROWSER_PACKAGES))
PACKAGES_lint += $(NODE_PACKAGES)
NODE_TOOLS := node_modules/.package-lock.json
PAGE_SOURCES := $(PAGE_FILES) tests/page eslint.config.js

.PHONY: run-page lint-page format-page page-screenshot

$(NODE_TOOLS): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

run-page: $(BUILD)/cplusc $(NODE_TOOLS)
	$(WITH_PROGRAM) node --test-reporter=spec tests/page/main.js

lint-page: $(NODE_TOOLS)
	node_modules/.bin/eslint --max-warnings 0 $(PAGE_SOURCES)
	node_modules/.bin/tsc --checkJs
	node_modules/.bin/prettier --log-level warn --check $(PAGE_SOURCES)

format-page: $(NODE_TOOLS)
	node_modules/.bin/prettier --log-level warn --write $(PAGE_SOURCES)

page-screenshot: $(BUILD)/cplusc $(NODE_TOOLS)
	$(WITH_PROGRAM) node tests/page/screenshot.js docs/table4.png
