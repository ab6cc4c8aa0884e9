#!/bin/sh
# Checks that a folder of src/ includes only from itself and the folders before it in the order
# below, and that src/cli includes only cplusc.h and its own headers.
set -eu
cd "${1:-.}"

awk -v order='base front theory system engine query run report api' '
    BEGIN { for (i = split(order, names); i > 0; i--) rank[names[i]] = i }
    function fault(message) { print FILENAME ":" FNR ": error: " message; failed = 1 }
    FNR == 1 {
        split(FILENAME, parts, "/")
        own = parts[1] == "grammar" ? "front" : parts[2]
        if (!(own in rank) && own != "cli") fault("src/" own " has no place in the order")
    }
    /^[ \t]*#[ \t]*include/ {
        split($0, quoted, /["<>]/)
        used = split(quoted[2], path, "/") > 1 ? path[1] : ""
        if (quoted[2] ~ /\.\.\//) fault("name " quoted[2] " from src/")
        else if (used == own || !(used in rank || used == "cli")) next
        else if (own == "cli") fault("src/cli may include only cplusc.h and its own headers")
        else if (used == "cli" || rank[used] > rank[own]) fault(own " may not include from " used)
    }
    END { exit failed }
' src/*/*.[ch] grammar/*.[ly] >&2
