#!/usr/bin/env bash
# CPU time and peak memory beside clingo, ABC and mawk. docs/performance.md gives the method.
set -euo pipefail
export LC_ALL=C

BASELINE=tests/bench/baseline
PROTOCOL=specs/resource-sharing
SLOW=tests/bench/slow
RELEASE=323168c
BENCHMARKS=$CORPUS/cplus2asp/benchmarks
ROUNDS=${ROUNDS:-3}
PATIENCE=${PATIENCE:-30}
PAPER_PROPERTIES=(p4_1 p4_2 p6_1 p6_2 p6_3)
INVARIANTS=(one_holder power_to_assign_implies_permission only_consistent_points_are_adopted
    motion_differs_from_actual_point no_sanctioned_voter)
ASSUMING=(chair_is_never_sanctioned two_can_change_the_point one_cannot_change_the_point)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

calculate() { awk "BEGIN { print ($1) }"; }

# measure STATUSES COMMAND...: sets seconds, megabytes and status. A wrong answer is no result.
measure() {
    local accepted=$1 TIMEFORMAT='%3U+%3S' round
    shift
    seconds=1e9
    for ((round = 0; round < ROUNDS; round++)); do
        status=0
        { time /usr/bin/time -q -f %M -o "$scratch/peak" "$@" >/dev/null 2>"$scratch/errors" ||
            status=$?; } 2>"$scratch/time"
        if [[ " $accepted " != *" $status "* ]]; then
            echo "exit $status from: $*" | cat - "$scratch/errors" >&2
            exit 1
        fi
        seconds=$(calculate "$(<"$scratch/time") < $seconds ? $(<"$scratch/time") : $seconds")
        # A long run is not repeated, to save time.
        [[ $(calculate "$seconds > 10") == 0 ]] || break
    done
    megabytes=$(($(<"$scratch/peak") / 1024))
}

clingo_seconds() {
    measure "$@"
    echo "$seconds"
}

# The unit. A machine's speed drifts, so a long row measures it again just beforehand.
hanoi_now() { clingo_seconds "10 30" clingo $BASELINE/hanoi.lp; }

heading() { printf '\n%-46s %9s %6s %9s %9s\n' "$1" "$2" MB "${4:-clingo}" "$3"; }
row() { printf '%-46s %9.3f %6d %9.3f %9.2f\n' "$1" "$seconds" "$megabytes" "$2" "$(calculate "$3")"; }

# against_clingo NAME FILE CLINGO-ARGUMENTS...
against_clingo() {
    local peer
    peer=$(clingo_seconds "10 30" clingo "${@:3}")
    measure 0 "$CPLUSC" check "$2"
    row "$1" "$peer" "$peer / $seconds"
    speedups+=" * $peer / $seconds"
}

plans() {
    if [[ ! -d $BENCHMARKS ]]; then
        echo "Skipping plans: there is no $BENCHMARKS (CORPUS names the folder)."
        return
    fi
    local speedups=1 file
    sed -E 's/(NUM_DISKS *-> *)6/\18/; s/p1, *p2, *p3/&, p4/' "$BENCHMARKS"/hanoi-6-3/*.cp >"$scratch/hanoi.cp"
    heading "Shortest plans" "CPU s" "speed-up"
    against_clingo "hanoi, 6 disks" "$BENCHMARKS"/hanoi-6-3/*.cp $BASELINE/hanoi.lp
    against_clingo "hanoi, 8 disks on 4 pegs" "$scratch/hanoi.cp" $BASELINE/hanoi.lp -c n=8 -c pegs=4
    against_clingo ferryman-30 "$BENCHMARKS"/ferryman-etc/*.cp $BASELINE/ferryman.lp
    against_clingo bw-20 "$BENCHMARKS"/blocks-bench-20/*.cp $BASELINE/blocks.lp
    printf '%-73s %9.2f\n' "geometric mean" "$(calculate "($speedups) ^ 0.25")"
    heading "The corpus's benchmarks" "CPU s" "x hanoi"
    for file in "$BENCHMARKS"/*/*.cp; do
        measure 0 "$CPLUSC" check "$file"
        row "$(basename "$file" -benchmark.cp)" "$hanoi" "$seconds / $hanoi"
    done
}

recursion() {
    local twin goal more
    heading "Stable models" "CPU s" "x C+" "C+"
    measure 0 "$CPLUSC" check examples/blocks/blocks.cp
    twin=$seconds
    measure 0 "$CPLUSC" check examples/blocks/blocks.bc+
    row "15 blocks in BC+" "$twin" "$seconds / $twin"
    for goal in rotate bury one_tower_by_on one_tower_by_above; do
        more=(--query tests/bench/towers.q --label "$goal")
        measure "0 3" "$CPLUSC" check examples/blocks/blocks.cp "${more[@]}" --timeout "$PATIENCE"
        patiently "the same, $goal" "$seconds" 0 check examples/blocks/blocks.bc+ "${more[@]}"
    done
}

# protocol_for SUBJECTS [SOURCE FOLDER]: the dynamic protocol with that many subjects.
protocol_for() {
    local folder=$scratch/${3:-}$1
    cp -r "${2:-$PROTOCOL}" "$folder"
    sed -i -E "s/subjects -> [0-9]+/subjects -> $1/; s/sub1, .* ::/$(seq -s ', ' -f 'sub%g' "$1") ::/" \
        "$folder/population.cp"
}

# choose FOLDER LABEL...: writes those properties of dynamic.q to chosen.q.
choose() {
    local labels
    labels=$(IFS='|' && echo "${*:2}")
    cat "$1/floor-control.q" "$1/dynamic.q" |
        awk -v wanted="label :: ($labels);" '
            /^:- / { keep = /^:- (property|query)/ ? $0 ~ wanted : !/^:- include/ }
            keep' >"$1/chosen.q"
    [[ $(grep -c 'label ::' "$1/chosen.q") == $(($# - 1)) ]]
}

# patiently NAME PEER-SECONDS STATUSES ARGUMENTS...: a row for a command that may not finish.
patiently() {
    measure "$3 3" "$CPLUSC" "${@:4}" --timeout "$PATIENCE"
    row "$1$([[ $status != 3 ]] || echo ' (UNFINISHED)')" "$2" "$seconds / $2"
}

# prove NAME PEER-SECONDS FOLDER QUERIES
prove() { patiently "$1" "$2" 0 check "$3/dynamic.cp" --query "$3/$4"; }

proofs() {
    local subjects property peer label
    heading "The paper's five properties" "CPU s" "x clingo"
    for subjects in 6 60; do
        peer=0
        for property in 41 42 61 62 63; do
            measure 20 clingo $BASELINE/{protocol,properties}.lp -c property=$property -c n=$subjects
            peer=$(calculate "$peer + $seconds")
        done
        choose "$scratch/$subjects" "${PAPER_PROPERTIES[@]}"
        prove "$subjects subjects" "$peer" "$scratch/$subjects" chosen.q
    done
    heading "Norms of the dynamic protocol" "CPU s" "x hanoi"
    patiently "standard properties" "$hanoi" 0 check $PROTOCOL/dynamic.cp --norms
    for label in "${ASSUMING[@]}"; do
        patiently "$label" "$hanoi" 0 check $PROTOCOL/dynamic.cp --label "$label" \
            --query $PROTOCOL/dynamic-conduct.q
    done
}

# The specs are those of the first release, so that figures of different versions compare.
scale() {
    local subjects label peer released=$scratch/released
    git archive $RELEASE:$PROTOCOL | tar -x --one-top-level="$released"
    for subjects in 6 20 25 60 100; do
        protocol_for $subjects "$released" released
    done
    heading "Many subjects" "CPU s" "x hanoi"
    choose "${released}100" "${INVARIANTS[@]}"
    echo ":- property label :: nobody_is_served; expect :: fails; invariant :: -holder(S)." \
        >>"${released}100/chosen.q"
    prove "five invariants and one that fails, 100" "$(hanoi_now)" "${released}100" chosen.q
    prove "dynamic.q, 6" "$(hanoi_now)" "${released}6" dynamic.q
    prove "dynamic.q, 20" "$(hanoi_now)" "${released}20" dynamic.q
    patiently "lint, 60" "$(hanoi_now)" "0 1" lint "${released}60/dynamic.cp"
    heading "Large tables and wide ranges" "CPU s" "x hanoi"
    patiently table.cp "$(hanoi_now)" 1 check $SLOW/table.cp
    patiently counter.cp "$(hanoi_now)" 1 check $SLOW/counter.cp
    patiently "contract-net.cp, 1,000 prices" "$(hanoi_now)" 0 check $SLOW/contract-net.cp -D maxprice=1000
    patiently "contract-net.cp, 30 contractors" "$(hanoi_now)" 0 check $SLOW/contract-net.cp -D n=30
    heading "Invariants, 25 subjects" "CPU s" "x ABC" "ABC pdr"
    for label in "${INVARIANTS[@]}"; do
        choose "${released}25" "$label"
        "$CPLUSC" export "${released}25/dynamic.cp" --query "${released}25/chosen.q" --format aiger \
            >"$scratch/invariant.aig"
        measure 0 berkeley-abc -c "read $scratch/invariant.aig; pdr -T $PATIENCE"
        peer=$seconds
        prove "$label" "$peer" "${released}25" chosen.q
    done
}

generate() { awk -v events="$1" -v subjects="$2" -v drawn="$3" -f tests/bench/events.awk; }

# stream NAME EVENTS SUBJECTS DRAWN FLAGS...; exit 1 is a monitor's violation.
stream() {
    generate "$2" "$3" "$4" >"$scratch/events"
    measure "0${5:+ 1}" "$CPLUSC" run "$scratch/$3/dynamic.cp" --narrative "$scratch/events" \
        --show holder "${@:5}"
    printf '%-46s %9.0f %6d %9.0f %9.0f\n' "$1" "$(calculate "$2 / $seconds")" "$megabytes" \
        "$peer_rate" "$(calculate "$2 / $seconds / $peer_rate")"
}

replay() {
    local peer peer_rate format monitors=(--monitor "$PROTOCOL/deadlines.monitors")
    peer=$(clingo_seconds "10 30" clingo $BASELINE/{protocol,replay,table4}.lp -c steps=19)
    measure 0 "$CPLUSC" run $PROTOCOL/dynamic.cp --narrative $PROTOCOL/table4.events
    heading "The paper's run" "CPU s" "x clingo"
    row "Table 4" "$peer" "$seconds / $peer"
    generate 200 6 0 | sed -E 's/sub([0-9]+)/sub(\1)/; s/sp([0-9]+)/\1/' |
        awk '{ print "o(" $2 "," $1 - 1 ")." }' >"$scratch/events.lp"
    measure "10 30" clingo $BASELINE/{protocol,replay}.lp "$scratch/events.lp" -c steps=200
    peer_rate=$(calculate "200 / $seconds")
    heading "Replay" "events/s" "speed-up"
    stream "1,000,000 events" 1000000 6 0
    stream "100,000 events, monitors" 100000 6 0 "${monitors[@]}"
    stream "1,000,000 events, monitors" 1000000 6 0 "${monitors[@]}"
    stream "300,000 events, 60 subjects" 300000 60 0
    stream "100,000 events under random" 100000 6 1
    heading "Replay of 1,000,000 events with norms" "CPU s" "x without" without
    generate 1000000 6 0 >"$scratch/events"
    cp -r $PROTOCOL "$scratch/plain"
    sed -i -z -E 's/:- norm [^.]*\.//g' "$scratch"/plain/*.cp
    for format in text json; do
        measure 0 "$CPLUSC" run "$scratch/plain/dynamic.cp" --narrative "$scratch/events" \
            --show holder --format $format
        peer=$seconds
        measure 0 "$CPLUSC" run $PROTOCOL/dynamic.cp --narrative "$scratch/events" \
            --show holder --format $format
        row $format "$peer" "$seconds / $peer"
    done
}

# open_stream NAME SUBJECTS CROWD [SECONDS-WITH-SIX]
open_stream() {
    local events=1000000
    awk -v events=$events -v subjects="$2" -v crowd="$3" -f tests/bench/open.awk >"$scratch/events"
    measure 0 "$CPLUSC" run $PROTOCOL/open.cp --narrative "$scratch/events"
    printf '%-46s %9.0f %6d %19.2f\n' "$1" "$(calculate "$events / $seconds")" "$megabytes" \
        "$(calculate "${4:-$seconds} / $seconds")"
}

open() {
    local six
    heading "The open protocol, 1,000,000 events" "events/s" "x 6" " "
    open_stream "6 subjects" 6 4
    six=$seconds
    open_stream "10,000 subjects" 10000 4 "$six"
    open_stream "10,000 subjects, of whom 9,000 wait and vote" 10000 9000 "$six"
    echo "0 join(sub1)" >"$scratch/events"
    twenty_times 0 "$CPLUSC" run $PROTOCOL/open.cp --narrative "$scratch/events"
    heading "The open protocol" "CPU s" "x hanoi"
    row "start-up and one event" "$hanoi" "$seconds / $hanoi"
    measure 0 "$CPLUSC" check $PROTOCOL/open.cp --query $PROTOCOL/open.q
    row "every property, 3 stand-ins" "$hanoi" "$seconds / $hanoi"
}

# twenty_times COMMAND...: sets seconds to the mean, as one run is too short for the shell's clock.
twenty_times() {
    measure "$1" bash -c 'for i in {1..20}; do "$@"; done' - "${@:2}"
    seconds=$(calculate "$seconds / 20")
}

# against_mawk NAME STATUS LOG SEPARATOR FLAGS...
against_mawk() {
    local peer
    gzip -dc "$LOGS/$3.csv.gz" >"$scratch/log.csv"
    # shellcheck disable=SC2016
    twenty_times 0 mawk -F "$4" '{ n[$1]++ } END { for (k in n) print k, n[k] }' "$scratch/log.csv"
    peer=$seconds
    twenty_times "$2" "$CPLUSC" run "$LOGS/$3.cp" --log "$scratch/log.csv" "${@:5}"
    row "$1" "$peer" "$seconds / $peer"
}

# piped EVENTS: ever-new cases, each of which is closed and reset.
piped() {
    ROUNDS=1 measure 0 "$CPLUSC" run tests/bench/tickets.cp --log - --only violations \
        < <(mawk -v events="$1" -f tests/bench/tickets.awk)
    kilobytes=$(<"$scratch/peak")
    printf '%-46s %9.0f %6d %19.2f\n' "$2" "$(calculate "$1 / $seconds")" "$megabytes" \
        "$(calculate "$kilobytes / ${3:-$kilobytes}")"
}

logs() {
    local kilobytes changes=(--format csv --only changes)
    if [[ -d $LOGS ]]; then
        heading "Logs" "CPU s" "x mawk" mawk
        against_mawk "voting" 0 voting '|' "${changes[@]}"
        against_mawk "voting, a million people" 0 voting '|' "${changes[@]}" -D people=999999
        against_mawk "access" 1 access , --only violations
        against_mawk "access, every transition as text" 1 access ,
    else
        echo "Skipping the public logs: there is no $LOGS (LOGS names the folder)."
    fi
    heading "Ever-new cases, from a pipe" "events/s" "x memory" " "
    piped 1000000 "1,000,000 events"
    piped 10000000 "10,000,000 events" "$kilobytes"
}

page() { node tests/page/bench.js "$LOGS"; }
lsp() { python3 tests/bench/lsp.py "$CPLUSC" $PROTOCOL/dynamic.cp holder; }
cancel() { python3 -B tests/bench/cancel.py "${CPLUSC%/*}/libcplusc.so.0"; }

protocol_for 6
protocol_for 60
hanoi=$(hanoi_now)
for part in ${*:-plans recursion proofs scale replay open logs page lsp cancel}; do
    "$part"
done
