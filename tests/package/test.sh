#!/bin/sh
# Installs the last commit from a clone, from the tarball and from the .deb, and uses each with its
# sources gone. `make test-package` runs it from the root of the checkout.
set -eu

root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset LD_LIBRARY_PATH BUILD DESTDIR PREFIX
export MAKEFLAGS="-j${JOBS:-1}"
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

quietly() {
    "$@" >log 2>&1 || { cat log >&2; fail "$*"; }
}

expect_line() {
    grep -qF -e "$1" log || { cat log >&2; fail "expected: $1"; }
}

use_program() {
    specs=$1/share/cplusc/specs/resource-sharing
    quietly "$1/bin/cplusc" check "$specs/dynamic.cp" --query "$specs/dynamic.q" --format json
    expect_line '"label": "p6_3", "kind": "property", "verdict": "holds"'
    quietly "$1/bin/cplusc" run "$specs/dynamic.cp" --narrative "$specs/table4.events" --format json
    expect_line '"holder(sub3)": true'
    # This one includes the voting protocol, which only the prefix has.
    quietly "$1/bin/cplusc" run reuse/auction.cp --narrative reuse/sale.events
}

use_library() {
    export PKG_CONFIG_PATH="$1/lib/pkgconfig"
    answer="$(pkg-config --modversion cplusc) holds true"
    specdir=$(pkg-config --variable=specdir cplusc)
    for libraries in "$(pkg-config --libs cplusc)" \
        "$(pkg-config --static --libs cplusc | sed 's/-lcplusc/-l:libcplusc.a/')"; do
        quietly ${CC:-cc} -o client client.c $(pkg-config --cflags cplusc) $libraries
        quietly ./client "$specdir"
        expect_line "$answer"
        # Only the shared library knows where it is.
        case $libraries in *libcplusc.a*) data=$1/share ;; *) data=$work/nowhere ;; esac
        quietly env XDG_DATA_DIRS="$data" ./client
        expect_line "$answer"
    done
    quietly ${CC:-cc} -o server/server server/server.c $(pkg-config --cflags --libs cplusc)
    server/server server/printer.cp <server/requests.txt 2>/dev/null | diff server/answers.txt - ||
        fail "the example server"
    unset PKG_CONFIG_PATH
    python3 python/audit.py "$1/lib/libcplusc.so" audit/purchase.cp audit/orders.csv 'invariant :: true' 'paid(O)' >log 2>&1 ||
        [ $? = 1 ] || fail "the Python example"
    expect_line "at the end: [{'O': "

    grep -v '^typedef' "$1/include/cplusc.h" | grep -oE 'cplusc_[a-z_]+\(' | tr -d '(' |
        sort -u >declared
    nm -D --defined-only -j "$1/lib/libcplusc.so" | sort | diff declared - ||
        fail "the shared library's names are not those of cplusc.h"
    nm -g --defined-only -j "$1/lib/libcplusc.a" | sort | diff declared - ||
        fail "the static library's names are not those of cplusc.h"
}

use_editor() {
    quietly env PATH="$1/bin:$PATH" sh editors/neovim.sh "$1/share/cplusc/editors"
    for file in textmate/cplus.tmLanguage.json helix/languages.toml; do
        [ -s "$1/share/cplusc/editors/$file" ] || fail "no $file"
    done
}

use_prefix() {
    use_program "$1"
    use_editor "$1"
    use_library "$1"
    [ -s "$1/share/bash-completion/completions/cplusc" ] || fail "no completion"
    for linked in libbdd-dev libcadical-dev; do
        [ -s "$1/share/doc/cplusc/copyright.$linked" ] || fail "no notice of $linked"
    done
    gzip -dcf "$1"/share/man/man1/cplusc.1* | grep -q '^\.TH CPLUSC' || fail "no man page"
    echo "ok: $2"
}

# An unpacked tarball is no repository, so one is made of it.
if [ ! -e "$root/.git" ]; then
    quietly make -C "$root" dist BUILD="$work/origin"
    tar -xzf origin/*.tar.gz -C origin --strip-components=1
    root=$work/origin
    quietly git -C "$root" init
    quietly git -C "$root" add --all
    quietly git -C "$root" -c user.name=test -c user.email=test@localhost commit -m Sources
fi

quietly git clone "file://$root" clone
cp -R clone/examples/reuse clone/examples/server clone/examples/python clone/examples/audit \
    clone/tests/package/client.c clone/tests/editors .
quietly make -C clone install dist PREFIX="$work/from-clone"
quietly make -C clone deb
mv clone/build/cplusc-*.tar.gz clone/build/cplusc_*.deb .
rm -rf clone
use_prefix "$work/from-clone" "installed from a clone"

dpkg-deb -x cplusc_*.deb from-deb
quietly dpkg-deb --field cplusc_*.deb Depends
expect_line picosat
use_prefix "$work/from-deb/usr" "unpacked from the .deb"

mkdir unpacked
tar -xzf cplusc-*.tar.gz -C unpacked --strip-components=1
quietly make -C unpacked install DESTDIR="$work/staging area" PREFIX=/opt/cplusc
cp -RP "staging area/opt/cplusc" from-tarball
quietly make -C unpacked uninstall DESTDIR="$work/staging area" PREFIX=/opt/cplusc
left=$(find "staging area" ! -type d -o -path '*/share/cplusc' -o -path '*/doc/cplusc')
[ -z "$left" ] || fail "uninstall left $left"
echo "ok: uninstalled"
rm -rf unpacked
use_prefix "$work/from-tarball" "installed from the tarball, and moved"
