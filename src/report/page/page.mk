# The page's style, markup and script as C arrays. The script's modules are joined into one by
# dropping their imports and exports, so their top-level names must differ. main.js runs the others,
# and comes last.

PAGE_FILES := src/report/page/web
PAGE_MODULES := $(filter-out %/main.js %/types.js,$(sort $(wildcard $(PAGE_FILES)/*.js))) $(PAGE_FILES)/main.js

$(BUILD)/generated/page.js: $(PAGE_MODULES) src/report/page/page.mk
	@mkdir -p $(@D)
	sed -e '/^import .*;$$/d' -e '/^import /,/;$$/d' -e 's/^export //' $(PAGE_MODULES) > $@

# $(call c_array,NAME,FILE)
c_array = echo 'const char $(1)[] = {' && od -An -v -tx1 $(2) | sed "s/ \(..\)/'\\\\x\1',/g" && echo '0};'

$(BUILD)/generated/page_files.c: $(PAGE_FILES)/style.css $(PAGE_FILES)/body.html $(BUILD)/generated/page.js
	{ $(call c_array,page_style,$(word 1,$^)) && $(call c_array,page_body,$(word 2,$^)) && \
	    $(call c_array,page_script,$(word 3,$^)); } > $@
