# A narrative for the open protocol, whose timers fire in its pauses.
# Variables: events, subjects; crowd, below subjects, is how many wait for the floor and how many
# vote in a ballot; checked=1 adds what each step should bring about.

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
    if (made++ < events)
        print time, action
}

function expect(formula) {
    if (checked && made <= events)
        print time, "expect", formula
}

function fill_queue(    name) {
    while (waiting < crowd) {
        name = subject(asker += 7919)
        if (name in ticket)
            continue
        event("request_floor(" name ",c," one_of("appA appB") ")")
        queue[ticket[name] = ++last] = name
        waiting++
    }
}

function quit_queue(name) {
    if (!(name in ticket))
        return
    delete queue[ticket[name]]
    delete ticket[name]
    waiting--
}

function use_floor(    user) {
    fill_queue()
    while (!(first in queue))
        first++
    user = queue[first]
    quit_queue(user)
    event("assign_floor(c," user ")")
    expect("holder(" user ")")
    time++
    event("request_manipulate(" (below(8) ? user : subject(below(subjects))) ",server,appA)")
    if (below(4)) {
        event("release_floor(" user ",c)")
        return
    }
    time += 31
    expect("overdue")
    event("revoke_floor(c," user ")")
}

function come_and_go(    name) {
    name = subject(below(subjects))
    event("leave(" name ")")
    quit_queue(name)
    time++
    event("join(" name ")")
}

function hold_ballot(level, point,    start, i) {
    start = below(subjects)
    event("propose(" subject(start) "," point "," level ")")
    event("second(" subject(start + 1) "," point "," level ")")
    event("object(" subject(start + 2) "," point "," level ")")
    time += 11
    for (i = 0; i < crowd; i++)
        event("vote(" subject(start + i) "," one_of("for for for against") "," level + 1 ")")
    time += 21
    event("declare(c," point ",carried," level + 1 ")")
    event("declare(c," point ",not_carried," level + 1 ")")
    expect("protocol(" level + 1 ")=idle")
}

BEGIN {
    seed = 1
    time = 0
    crowd = crowd ? crowd : 4
    # So that no load obliges every subject to propose.
    event("set_threshold_eu(c,0,1)")
    for (i = 0; i < subjects; i++)
        event("join(" subject(i) ")")
    while (made < events) {
        for (turn = 0; turn < crowd; turn++)
            use_floor()
        come_and_go()
        if (below(2))
            hold_ballot(1, one_of("sp25 sp26 sp27"))
        else
            hold_ballot(0, one_of("sp1 sp4 sp5 sp6"))
        event(one_of("set_load(low) set_load(high) set_threshold_d(c,0," below(10) ")"))
    }
}
