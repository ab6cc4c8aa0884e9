# `make install`, `uninstall`, `dist`, `deb` and `test-package`. docs/installing.md describes them.

PREFIX ?= /usr/local
MAINTAINER ?= The cplusc developers

TARGET = $(DESTDIR)$(PREFIX)
RELEASE := cplusc-$(VERSION)
SHIPPED_SPECS = $(sort $(wildcard specs/*/*.*))
EDITOR_FILES = $(sort $(wildcard editors/*/*.* editors/*/*/*.*))
SHARED_FILES = $(SHIPPED_SPECS) $(EDITOR_FILES)
DISTRIBUTED = $(wildcard Makefile README.md docs editors examples grammar include specs src tests \
    .ci .clang-format .clang-tidy .gitignore .npmrc package.json package-lock.json \
    eslint.config.js tsconfig.json)
INSTALLED = bin/cplusc include/cplusc.h lib/libcplusc.a lib/libcplusc.so lib/$(SHARED) \
    lib/libcplusc.so.$(VERSION) lib/pkgconfig/cplusc.pc share/man/man1/cplusc.1 \
    share/bash-completion/completions/cplusc $(SHARED_FILES:%=share/cplusc/%) \
    $(LINKED_IN:%=share/doc/cplusc/copyright.%)
# Packages whose code is in our binaries, so that their notices must go with those.
LINKED_IN := libbdd-dev libcadical-dev
NOTICES ?= /usr/share/doc

.PHONY: install uninstall dist deb test-package

# One object, in which every other name is local, so that none can clash with the user's.
$(BUILD)/libcplusc.a: $(LIBRARY_OBJECTS)
	$(LD) -r -o $(@:.a=.o) $^
	$(OBJCOPY) --wildcard --keep-global-symbol='cplusc_*' $(@:.a=.o)
	$(AR) rcsD $@ $(@:.a=.o)

$(BUILD)/package/%: src/package/%.in Makefile
	@mkdir -p $(@D)
	sed -e 's|@VERSION@|$(VERSION)|' -e 's|@LIBRARIES@|$(LIBRARIES)|' $< > $@

install: all $(BUILD)/libcplusc.a $(BUILD)/package/cplusc.pc $(BUILD)/package/cplusc.1
	for linked in $(LINKED_IN); do install -D -m 644 "$(NOTICES)/$$linked/copyright" \
	    "$(TARGET)/share/doc/cplusc/copyright.$$linked" || \
	    { echo "NOTICES names the folder that has $$linked/copyright" >&2; exit 1; }; done
	install -D -m 755 $(BUILD)/cplusc "$(TARGET)/bin/cplusc"
	install -D -m 644 include/cplusc.h "$(TARGET)/include/cplusc.h"
	install -D -m 644 $(BUILD)/libcplusc.a "$(TARGET)/lib/libcplusc.a"
	install -D -m 644 $(BUILD)/$(SHARED) "$(TARGET)/lib/libcplusc.so.$(VERSION)"
	ln -sf libcplusc.so.$(VERSION) "$(TARGET)/lib/$(SHARED)"
	ln -sf $(SHARED) "$(TARGET)/lib/libcplusc.so"
	install -D -m 644 $(BUILD)/package/cplusc.pc "$(TARGET)/lib/pkgconfig/cplusc.pc"
	install -D -m 644 $(BUILD)/package/cplusc.1 "$(TARGET)/share/man/man1/cplusc.1"
	install -D -m 644 src/package/completion.bash "$(TARGET)/share/bash-completion/completions/cplusc"
	for file in $(SHARED_FILES); do install -D -m 644 $$file "$(TARGET)/share/cplusc/$$file" || exit; done

# Folders that other software shares stay, and so does any file that somebody added to ours.
uninstall:
	for file in $(INSTALLED); do rm -f "$(TARGET)/$$file" || exit; done
	for folder in "$(TARGET)/share/cplusc" "$(TARGET)/share/doc/cplusc"; do \
	    [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete || exit; done

dist:
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --numeric-owner --transform='s|^|$(RELEASE)/|S' \
	    -czf $(BUILD)/$(RELEASE).tar.gz $(DISTRIBUTED)

# dpkg-shlibdeps works only in a folder that has a debian/control.
deb: DEB := $(abspath $(BUILD))/deb
deb: all
	rm -rf $(DEB)
	$(MAKE) install DESTDIR=$(DEB)/debian/cplusc PREFIX=/usr
	touch $(DEB)/debian/control
	cd $(DEB)/debian/cplusc && install -d -m 755 DEBIAN && \
	    strip --strip-unneeded usr/bin/cplusc usr/lib/libcplusc.so.$(VERSION) && \
	    strip --strip-debug usr/lib/libcplusc.a && gzip -9n usr/share/man/man1/cplusc.1 && \
	    echo 'activate-noawait ldconfig' > DEBIAN/triggers
	cd $(DEB) && depends=$$(dpkg-shlibdeps -O debian/cplusc/usr/bin/cplusc) && \
	    sed -e 's/@VERSION@/$(VERSION)/' -e "s/@ARCHITECTURE@/$$(dpkg --print-architecture)/" \
	        -e 's/@MAINTAINER@/$(MAINTAINER)/' -e "s/@DEPENDS@/$${depends#*=}/" \
	        -e "s/@SIZE@/$$(du -sk debian/cplusc/usr | cut -f1)/" \
	        "$(CURDIR)/src/package/control.in" > debian/cplusc/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB)/debian/cplusc $(BUILD)

PACKAGES_package := git $(PACKAGES_clients)
test-package: packages-package
	JOBS=$(JOBS) CC='$(CC)' CFLAGS='$(CFLAGS)' sh tests/package/test.sh
