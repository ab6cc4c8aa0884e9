// Lets time pass over the monitors. The state does not change between events, so it is enough to
// find the first time point at which each instance is decided; the length of a gap costs nothing.
#include "run/agenda.h"

typedef struct {
    int64_t time; // FOR_EVER if nothing is decided while the state lasts
    MonitorVerdict verdict;
    Truth truth;
} Decision;

static Decision decide(Watchers *watchers, const Instance *instance, int64_t now) {
    MonitorVerdict violation = instance->doubtful ? MONITOR_UNCERTAIN : MONITOR_VIOLATED;
    int64_t end = instance_deadline(instance);
    bool eventually = instance->subject->monitor->mode == MONITOR_EVENTUALLY;
    if (instance->overdue)
        return (Decision){.time = instance->armed ? now : FOR_EVER, .verdict = violation};
    bool looks = instance->next_look <= MIN(end, now);
    Truth truth = looks        ? states_truth(watchers->run->states, instance->subject->sentry.lit)
                  : eventually ? TRUTH_FALSE
                               : TRUTH_TRUE;
    if (eventually && truth == TRUTH_TRUE)
        return (Decision){now, MONITOR_SATISFIED, truth};
    if (eventually)
        return (Decision){
            end, instance->wavered || truth == TRUTH_OPEN ? MONITOR_UNCERTAIN : violation, truth};
    if (instance->armed && truth == TRUTH_FALSE)
        return (Decision){now, violation, truth};
    if (instance->armed && truth == TRUTH_OPEN && !instance->wavered)
        return (Decision){now, MONITOR_UNCERTAIN, truth};
    return (Decision){end, MONITOR_SATISFIED, truth};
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

// All but the survivors: the instances of `always` and `never` that reach the end of their
// intervals.
static void judge_due(Watchers *watchers, int64_t now) {
    FOR_EACH (Instance, instance, watchers->due) {
        if (!watchers_confirm(watchers, instance))
            continue;
        Decision decision = decide(watchers, instance, now);
        if (decision.time <= now && (decision.verdict != MONITOR_SATISFIED ||
                                     instance->subject->monitor->mode == MONITOR_EVENTUALLY))
            carry_out(watchers, instance, decision);
    }
    watchers_announce(watchers);
}

static void close_time_point(Watchers *watchers, int64_t now) {
    watchers->looked = MAX(watchers->looked, now);
    FOR_EACH (Instance, instance, watchers->due) {
        if (instance->ended)
            continue;
        Decision decision = decide(watchers, instance, now);
        if (decision.time <= now)
            carry_out(watchers, instance, decision);
        instance->wavered |=
            instance->subject->monitor->mode == MONITOR_EVENTUALLY && decision.truth == TRUTH_OPEN;
    }
    watchers_announce(watchers);
    FOR_EACH (Instance, instance, watchers->due)
        (instance->ended ? instance_settle : agenda_put_off)(watchers, instance);
}

void watchers_pass(Watchers *watchers, int64_t time) {
    Run *run = watchers->run;
    int64_t previous = BEFORE_ALL_TIME;
    while (watchers->instances.length > 0 && !run->stopped) {
        int64_t now = agenda_take_due(watchers, time, watchers->due);
        if (now > time)
            break;
        if (now != previous)
            watchers_begin_chain(watchers);
        previous = now;
        run->time = MAX(run->time, now);
        judge_due(watchers, now);
        if (watchers->repairs->len == 0) {
            close_time_point(watchers, now);
            continue;
        }
        // A repair changes the state in force at its own time point, which is then looked at again.
        FOR_EACH (Instance, instance, watchers->due)
            instance_settle(watchers, instance);
        watchers_repair(watchers);
    }
}

void watchers_end(Watchers *watchers) {
    for (const GList *link = watchers->run->stopped ? NULL : watchers->instances.head; link;
         link = link->next) {
        Instance *instance = link->data;
        bool has_verdict =
            instance->wavered && instance->subject->monitor->mode != MONITOR_EVENTUALLY;
        if (!instance->ended && !has_verdict && watchers_confirm(watchers, instance))
            watchers_conclude(watchers, instance, MONITOR_PENDING);
    }
    watchers_announce(watchers);
}
