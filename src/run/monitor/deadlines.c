// Lets time pass over the monitors. The state does not change between events, so it is enough to
// find the first time point at which each instance is decided; the length of a gap costs nothing.
#include "run/monitor/agenda.h"

typedef struct {
    int64_t time; // FOR_EVER if nothing is decided while the state lasts
    MonitorVerdict verdict;
    Truth truth;
} Decision;

static Decision decide(Monitors *monitors, const Instance *instance, int64_t now) {
    MonitorVerdict violation = instance->doubtful ? MONITOR_UNCERTAIN : MONITOR_VIOLATED;
    int64_t end = instance_deadline(instance);
    bool eventually = instance->bound->monitor->mode == MONITOR_EVENTUALLY;
    if (instance->overdue)
        return (Decision){.time = instance->armed ? now : FOR_EVER, .verdict = violation};
    bool looks = instance->next_look <= MIN(end, now);
    Truth truth = looks        ? rule_truth(monitors, instance->bound)
                  : eventually ? TRUTH_FALSE
                               : TRUTH_TRUE;
    if (eventually && truth == TRUTH_TRUE)
        return (Decision){now, MONITOR_SATISFIED, truth};
    if (eventually)
        return (Decision){
            end, instance->was_open || truth == TRUTH_OPEN ? MONITOR_UNCERTAIN : violation, truth};
    if (instance->armed && truth == TRUTH_FALSE)
        return (Decision){now, violation, truth};
    if (instance->armed && truth == TRUTH_OPEN && !instance->was_open)
        return (Decision){now, MONITOR_UNCERTAIN, truth};
    return (Decision){end, MONITOR_SATISFIED, truth};
}

static void carry_out(Monitors *monitors, Instance *instance, Decision decision) {
    bool eventually = instance->bound->monitor->mode == MONITOR_EVENTUALLY;
    if (eventually && decision.verdict != MONITOR_SATISFIED && !instance->armed) {
        instance->overdue = true;
        instance->doubtful |= decision.verdict == MONITOR_UNCERTAIN;
    } else if (!eventually && instance->was_open && decision.verdict != MONITOR_VIOLATED) {
        instance->ended = true;
    } else {
        monitors_conclude(monitors, instance, decision.verdict);
        // One that is uncertain may yet be violated for certain.
        if (!eventually && decision.truth == TRUTH_OPEN && decision.verdict == MONITOR_UNCERTAIN) {
            instance->was_open = true;
            instance->ended = false;
        }
    }
}

// All but the survivors: the instances of `always` and `never` that reach the end of their
// intervals.
static void judge_due(Monitors *monitors, int64_t now) {
    FOR_EACH (Instance, instance, monitors->due) {
        if (!monitors_confirm(monitors, instance))
            continue;
        Decision decision = decide(monitors, instance, now);
        if (decision.time <= now && (decision.verdict != MONITOR_SATISFIED ||
                                     instance->bound->monitor->mode == MONITOR_EVENTUALLY))
            carry_out(monitors, instance, decision);
    }
    monitors_announce(monitors);
}

static void close_time_point(Monitors *monitors, int64_t now) {
    monitors->looked = MAX(monitors->looked, now);
    FOR_EACH (Instance, instance, monitors->due) {
        if (instance->ended)
            continue;
        Decision decision = decide(monitors, instance, now);
        if (decision.time <= now)
            carry_out(monitors, instance, decision);
        instance->was_open |=
            instance->bound->monitor->mode == MONITOR_EVENTUALLY && decision.truth == TRUTH_OPEN;
    }
    monitors_announce(monitors);
    FOR_EACH (Instance, instance, monitors->due)
        (instance->ended ? instance_settle : agenda_defer)(monitors, instance);
}

bool monitors_pass(Monitors *monitors, int64_t until, int64_t *now) {
    monitors->time = MAX(monitors->time, *now);
    while (monitors->instances.length > 0) {
        int64_t due = agenda_take_due(monitors, until, monitors->due);
        if (due > until)
            break;
        if (due != monitors->chain_time)
            monitors_begin_chain(monitors);
        monitors->chain_time = due;
        *now = monitors->time = MAX(monitors->time, due);
        judge_due(monitors, due);
        if (monitors->repairs->len == 0) {
            close_time_point(monitors, due);
            continue;
        }
        // A repair changes the state in force at its own time point, which is then looked at again.
        FOR_EACH (Instance, instance, monitors->due)
            instance_settle(monitors, instance);
        return true;
    }
    monitors->chain_time = BEFORE_ALL_TIME;
    return false;
}

void monitors_end(Monitors *monitors, int64_t time) {
    monitors->time = time;
    for (const GList *link = monitors->instances.head; link; link = link->next) {
        Instance *instance = link->data;
        bool has_verdict =
            instance->was_open && instance->bound->monitor->mode != MONITOR_EVENTUALLY;
        if (!instance->ended && !has_verdict && monitors_confirm(monitors, instance))
            monitors_conclude(monitors, instance, MONITOR_PENDING);
    }
    monitors_announce(monitors);
}
