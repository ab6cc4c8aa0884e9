# A narrative for the dynamic protocol with every kind of action in it.
# Variables: events, subjects; drawn=1 keeps level 0 under `random` and observes each draw.

# Not rand(), whose numbers differ between awks.
function below(bound) {
    seed = seed * 16807 % 2147483647
    return seed % bound
}

function one_of(words,    list, count) {
    count = split(words, list, " ")
    return list[1 + below(count)]
}

function subject(number) {
    return "sub" (1 + number % subjects)
}

function event(action) {
    if (time < events)
        print ++time, action
}

function use_floor(    first, user, type) {
    first = below(subjects)
    user = subject(first)
    type = one_of("appA appB")
    event("request_floor(" user ",c," type ")")
    if (drawn && time + 2 < events) {
        event("request_floor(" subject(first + 1) ",c," type ")")
        print time, "observe best_candidate=" user
    }
    event("assign_floor(c," user ")")
    event("request_manipulate(" user ",server," type ")")
    event("floor_timeout")
    event("extend_floor(c," user ")")
    event(below(2) ? "release_floor(" user ",c)" : "revoke_floor(c," user ")")
    event("sanction_expires(" user ")")
}

function hold_ballot(level, point, votes,    first, i) {
    first = below(subjects)
    event("propose(" subject(first) "," point "," level ")")
    event("second(" subject(first + 1) "," point "," level ")")
    event("object(" subject(first + 2) "," point "," level ")")
    event("sanction_expires(" subject(first) ")")
    event("end_argumentation(" level ")")
    for (i = 0; i < subjects; i++)
        event("vote(" subject(i) "," one_of(votes) "," level + 1 ")")
    event("timeout(" level ")")
    event("declare(c," point ",carried," level + 1 ")")
    event("declare(c," point ",not_carried," level + 1 ")")
}

BEGIN {
    seed = 1
    if (drawn)
        hold_ballot(0, "sp3", "for")
    while (time < events) {
        use_floor()
        use_floor()
        if (drawn || below(2))
            hold_ballot(1, one_of("sp25 sp26 sp27"), "for for for against")
        else
            hold_ballot(0, one_of("sp1 sp4 sp5 sp6 sp14 sp2"), "for for for against")
        event(one_of("set_load(low) set_load(high) sanction_expires(c) " \
            "set_threshold_d(c,0," below(10) ") set_threshold_eu(c,0," below(10) ")"))
    }
}
