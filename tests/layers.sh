#!/bin/sh
# Checks the includes of src/:
# - a folder includes only from itself and the folders before it in the order below;
# - src/cli includes only cplusc.h and its own headers;
# - a subsystem, such as engine/bdd/, is used from outside only through its header, engine/bdd.h;
# - no subsystems, and no modules, include each other.
set -eu
cd "${1:-.}"

edges=$(mktemp)
trap 'rm -f "$edges"' EXIT

# shellcheck disable=SC2046
awk -v order='base front theory engine query run report lsp api' -v edges="$edges" '
    BEGIN { for (i = split(order, names); i > 0; i--) rank[names[i]] = i }
    function fault(message) { print FILENAME ":" FNR ": error: " message; failed = 1 }
    function stem(path) { sub(/\.[chly]$/, "", path); return path }
    function subsystem(path, parts) { split(stem(path), parts, "/"); return parts[1] "/" parts[2] }
    FNR == 1 {
        file = FILENAME
        if (!sub(/^src\//, "", file)) sub(/^grammar/, "front/syntax", file)
        split(file, parts, "/")
        own = parts[1]
        if (!(own in rank) && own != "cli") fault("src/" own " has no place in the order")
    }
    /^[ \t]*#[ \t]*include/ {
        split($0, quoted, /["<>]/)
        header = quoted[2]
        depth = split(header, path, "/")
        used = depth > 1 ? path[1] : ""
        if (header ~ /\.\.\//) fault("name " header " from src/")
        else if (!(used in rank || used == "cli")) next
        else if (own == "cli" && used != own) fault("src/cli may include only cplusc.h and its own headers")
        else if (used != own && (used == "cli" || rank[used] > rank[own])) fault(own " may not include from " used)
        else if (subsystem(header) != subsystem(file) && depth > 2) fault("include " subsystem(header) ".h, not its parts")
        else if (subsystem(header) != subsystem(file)) print subsystem(file) "/", subsystem(header) "/" > edges
        else if (stem(file) != subsystem(file)) print stem(file), stem(header) > edges
    }
    END { exit failed }
' $(find src grammar -name '*.[chly]' | sort) >&2

# tsort names the members of a cycle, and fails.
tsort "$edges" >/dev/null
