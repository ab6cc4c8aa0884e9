#!/bin/sh
# Runs the examples in the Markdown files named as arguments, and compares what they print with
# what the page shows. An example is a line `$ COMMAND` in a code block, where COMMAND runs cplusc
# or is a `cat`; the lines under it are its stdout and stderr. A line `...` stands for any lines.
# An example that shows nothing must exit with 0.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A stand-in for the repository's root, so that an example that writes a file leaves nothing behind.
mkdir "$work/root"
ln -s "$root/specs" "$root/examples" "$root/tests" "$work/root"

awk -v work="$work" '
    function matches(want, got) {
        if (want > wanted) return got > printed
        if (shown[want] == "...") {
            for (; got <= printed + 1; got++) if (matches(want + 1, got)) return 1
            return 0
        }
        return got <= printed && shown[want] == output[got] && matches(want + 1, got + 1)
    }
    function finish(    status, line, i) {
        if (command ~ /(^|\| *)cplusc |^cat /) {
            print command > (work "/command")
            close(work "/command")
            status = system("cd \"" work "/root\" && sh ../command < /dev/null > ../output 2>&1")
            for (printed = 0; (getline line < (work "/output")) > 0;) {
                sub(/[ \r]+$/, "", line)
                if (line != "") output[++printed] = line
            }
            close(work "/output")
            examples++
            if (wanted ? !matches(1, 1) : status != 0) {
                failures++
                print place ": this example now prints something else, or fails:\n$ " command
                for (i = 1; i <= printed && i <= 60; i++) print output[i]
            }
        }
        command = ""
    }
    FNR == 1 { finish(); fenced = 0 }
    /^ *```/ { finish(); fenced = !fenced; next }
    command ~ /[\\|]$/ { command = command "\n" $0; next }
    /^ *\$ / && (fenced || /^    /) {
        finish()
        margin = index($0, "$") - 1
        command = substr($0, margin + 3)
        place = FILENAME ":" FNR
        wanted = 0
        next
    }
    command == "" || /^ *$/ { next }
    substr($0, 1, margin) ~ /[^ ]/ { finish(); next }
    { sub(/ +$/, ""); shown[++wanted] = substr($0, margin + 1) }
    END {
        finish()
        print examples + 0 " examples, " failures + 0 " wrong"
        exit failures || !examples
    }
' "$@"
