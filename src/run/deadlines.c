// Lets time pass over the monitors. The state does not change between events, so it is enough to
// find the first time point at which each instance is decided; the length of a gap costs nothing.
#include "run/watchers.h"

typedef struct {
    int64_t time; // FOR_EVER if nothing is decided while the state lasts
    MonitorVerdict verdict;
    bool only_confirms;
    Truth truth;
} Decision;

static int64_t deadline(const Instance *instance) {
    const Monitor *monitor = instance->subject->monitor;
    return monitor->to == FOR_EVER ? FOR_EVER : instance->start + monitor->to;
}

static Decision decide(Watchers *watchers, const Instance *instance, int64_t now, int64_t until) {
    MonitorVerdict violation = instance->doubtful ? MONITOR_UNCERTAIN : MONITOR_VIOLATED;
    int64_t end = deadline(instance);
    bool eventually = instance->subject->monitor->mode == MONITOR_EVENTUALLY;
    if (instance->unconfirmed)
        return (Decision){.time = instance->start, .only_confirms = true};
    if (instance->overdue)
        return (Decision){.time = instance->armed ? now : FOR_EVER, .verdict = violation};
    bool looks = instance->next_look <= MIN(end, until);
    Truth truth = looks        ? states_truth(watchers->run->states, instance->subject->good)
                  : eventually ? TRUTH_FALSE
                               : TRUTH_TRUE;
    if (eventually && truth == TRUTH_TRUE)
        return (Decision){instance->next_look, MONITOR_SATISFIED, false, truth};
    if (eventually)
        return (Decision){end,
                          instance->wavered || truth == TRUTH_OPEN ? MONITOR_UNCERTAIN : violation,
                          false, truth};
    if (instance->armed && truth == TRUTH_FALSE)
        return (Decision){instance->next_look, violation, false, truth};
    if (instance->armed && truth == TRUTH_OPEN && !instance->wavered)
        return (Decision){instance->next_look, MONITOR_UNCERTAIN, false, truth};
    return (Decision){end, MONITOR_SATISFIED, false, truth};
}

static void carry_out(Watchers *watchers, Instance *instance, Decision decision) {
    bool eventually = instance->subject->monitor->mode == MONITOR_EVENTUALLY;
    if (eventually && decision.verdict != MONITOR_SATISFIED && !instance->armed) {
        instance->overdue = true;
        instance->doubtful |= decision.verdict == MONITOR_UNCERTAIN;
    } else if (!eventually && instance->wavered && decision.verdict != MONITOR_VIOLATED) {
        instance->ended = true;
    } else {
        watchers_conclude(watchers, instance, decision.verdict);
        // One that is uncertain may yet be violated for certain.
        if (!eventually && decision.truth == TRUTH_OPEN && decision.verdict == MONITOR_UNCERTAIN) {
            instance->wavered = true;
            instance->ended = false;
        }
    }
}

// `survivors` are the instances of `always` and `never` that reach the end of their intervals.
static void carry_out_all(Watchers *watchers, int64_t time, bool survivors) {
    FOR_INDEX (i, watchers->decisions->len) {
        Instance *instance = &AT(watchers->instances, Instance, i);
        Decision decision = AT(watchers->decisions, Decision, i);
        if (decision.time == time &&
            survivors == (decision.verdict == MONITOR_SATISFIED &&
                          instance->subject->monitor->mode != MONITOR_EVENTUALLY))
            carry_out(watchers, instance, decision);
    }
    watchers_announce(watchers);
}

// Moves each instance's next look past `time`.
static void mark_looked(Watchers *watchers, int64_t time) {
    FOR_INDEX (i, watchers->decisions->len) {
        Instance *instance = &AT(watchers->instances, Instance, i);
        const Monitor *monitor = instance->subject->monitor;
        if (instance->next_look > time || instance->unconfirmed)
            continue;
        instance->wavered |= monitor->mode == MONITOR_EVENTUALLY &&
                             AT(watchers->decisions, Decision, i).truth == TRUTH_OPEN;
        instance->next_look =
            monitor->every == 1
                ? time + 1
                : instance->next_look +
                      ((time - instance->next_look) / monitor->every + 1) * monitor->every;
    }
}

// Returns the first time at which something is decided.
static int64_t find_decisions(Watchers *watchers, int64_t until) {
    int64_t first = FOR_EVER;
    watchers_sweep(watchers);
    g_array_set_size(watchers->decisions, watchers->instances->len);
    FOR_INDEX (i, watchers->instances->len) {
        Decision decision = AT(watchers->decisions, Decision, i) =
            decide(watchers, &AT(watchers->instances, Instance, i), watchers->run->time, until);
        first = MIN(first, decision.time);
    }
    return first;
}

// Contexts come first, so that the instances that they admit are judged with the others.
static bool confirm_contexts(Watchers *watchers, int64_t time) {
    bool any = false;
    FOR_INDEX (i, watchers->decisions->len) {
        Decision decision = AT(watchers->decisions, Decision, i);
        if (decision.time != time || !decision.only_confirms)
            continue;
        watchers_confirm(watchers, &AT(watchers->instances, Instance, i));
        any = true;
    }
    return any;
}

void watchers_pass(Watchers *watchers, int64_t time) {
    Run *run = watchers->run;
    if (!watchers->decisions)
        watchers->decisions = pool_array(run->pool, sizeof(Decision));
    int64_t previous = BEFORE_ALL_TIME;
    while (watchers->instances->len > 0 && !run->stopped) {
        int64_t first = find_decisions(watchers, time);
        // A repair changes the state in force at its own time point, which is then looked at again.
        mark_looked(watchers, MIN(first - 1, time));
        if (first > time)
            break;
        if (first != previous)
            watchers_begin_chain(watchers);
        previous = first;
        run->time = MAX(run->time, first);
        if (confirm_contexts(watchers, first))
            continue;
        carry_out_all(watchers, first, false);
        // An interval is not over until the repairs at its last time point have been seen.
        if (watchers->repairs->len == 0)
            carry_out_all(watchers, first, true);
        watchers_repair(watchers);
    }
}

void watchers_end(Watchers *watchers) {
    FOR_INDEX (i, watchers->run->stopped ? 0 : watchers->instances->len) {
        Instance *instance = &AT(watchers->instances, Instance, i);
        bool has_verdict =
            instance->wavered && instance->subject->monitor->mode != MONITOR_EVENTUALLY;
        if (!instance->ended && !has_verdict && watchers_confirm(watchers, instance))
            watchers_conclude(watchers, instance, MONITOR_PENDING);
    }
    watchers_announce(watchers);
}
