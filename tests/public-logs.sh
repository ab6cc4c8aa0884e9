#!/bin/sh
# Runs the specs in the folder $1 on the public logs beside them, and compares with known answers.
set -eu
logs=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=0

# expect SPEC LOG QUERY ANSWER: jq's query is of the list of JSON lines.
expect() {
    got=$("$CPLUSC" run "$logs/$1" --log "$logs/$2" --format json --only violations --summary | jq -cs "$3")
    [ "$got" = "$4" ] || { echo "$2: expected $4, got $got" >&2; status=1; }
}

totals='last.summary | [.rows, .errors // 0, .monitors[].violated]'
expect receipt.cp receipt.csv.gz "$totals" '[8577,0,1121,1,181]'
expect helpdesk.cp helpdesk.xes.gz "$totals" '[21348,0,2248,0,1778]'
expect access.cp access.csv.gz '[.[] | .line // .summary.rows]' '[110006,110006]'

"$CPLUSC" run "$logs/voting.cp" --log "$logs/voting.csv.gz" --format csv --only changes >"$work/voting"
grep -v ',null,\|,false,' "$work/voting" | sort >"$work/got"
sort "$logs/voting-intervals.csv" | diff - "$work/got" >&2 || status=1
[ $status = 1 ] || echo "The public logs give their known answers."
exit $status
