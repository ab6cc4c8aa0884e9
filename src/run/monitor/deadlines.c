// Lets time pass over the monitors. The state does not change between events, so it is enough to
// find the first time point at which each instance is decided; the length of a gap costs nothing.
#include "run/monitor/agenda.h"

#include "base/cancel.h"
#include "run/monitor/late_starts.h"

typedef struct {
    int64_t time; // FOR_EVER if nothing is decided while the state lasts
    MonitorVerdict verdict;
    Truth truth;
    bool holds; // a look has found the rule to hold
} Decision;

static Decision decide(Monitors *monitors, const Instance *instance, int64_t now) {
    MonitorVerdict violation = instance->doubtful ? MONITOR_UNCERTAIN : MONITOR_VIOLATED;
    int64_t end = instance->deadline;
    bool eventually = monitor_of(instance)->mode == MONITOR_EVENTUALLY;
    if (instance->overdue)
        return (Decision){.time = instance->armed ? now : FOR_EVER, .verdict = violation};
    bool looks = instance->next_look <= MIN(end, now) && !instance->bound->plan->events;
    Truth truth = looks        ? rule_truth(monitors, instance->bound)
                  : eventually ? TRUTH_FALSE
                               : TRUTH_TRUE;
    if (eventually && truth == TRUTH_TRUE)
        return (Decision){now, MONITOR_SATISFIED, truth, true};
    if (eventually)
        return (Decision){end,
                          instance->was_open || truth == TRUTH_OPEN ? MONITOR_UNCERTAIN : violation,
                          truth, false};
    bool counts = instance->armed && !instance->is_failing && instance->failed_at != now;
    if (counts && truth == TRUTH_FALSE)
        return (Decision){now, violation, truth, false};
    if (counts && truth == TRUTH_OPEN && !instance->was_open)
        return (Decision){now, MONITOR_UNCERTAIN, truth, false};
    return (Decision){end, MONITOR_SATISFIED, truth, looks && truth == TRUTH_TRUE};
}

static void expand_due(Monitors *monitors) {
    GPtrArray *due = monitors->due;
    uint32_t count = due->len;
    FOR_INDEX (i, count) {
        if (instance_is_deferred(due->pdata[i]))
            deferred_expand(monitors, due->pdata[i], due);
    }
    for (uint32_t i = count; i < due->len; i++)
        agenda_remove(monitors, due->pdata[i]);
}

// All but the survivors: the instances of `always` and `never` that reach the end of their
// intervals.
static void judge_due(Monitors *monitors, int64_t now) {
    FOR_EACH (Instance, instance, monitors->due) {
        if (!instance_confirm(monitors, instance))
            continue;
        Decision decision = decide(monitors, instance, now);
        if (decision.time <= now && (decision.verdict != MONITOR_SATISFIED ||
                                     monitor_of(instance)->mode == MONITOR_EVENTUALLY))
            monitors_judge(monitors, instance, decision.verdict, decision.truth, NULL);
    }
    monitors_announce(monitors);
}

static void close_time_point(Monitors *monitors, int64_t now) {
    monitors->looked = MAX(monitors->looked, now);
    FOR_EACH (Instance, instance, monitors->due) {
        if (instance->ended)
            continue;
        Decision decision = decide(monitors, instance, now);
        instance->is_failing &= !decision.holds;
        instance->was_open |=
            monitor_of(instance)->mode == MONITOR_EVENTUALLY && decision.truth == TRUTH_OPEN;
        if (decision.time <= now)
            monitors_judge(monitors, instance, decision.verdict, decision.truth, NULL);
        instance->ended |= decision.holds && instance->bound->plan->failures && !instance->was_open;
    }
    monitors_announce(monitors);
    FOR_EACH (Instance, instance, monitors->due) {
        instance->bound->turned_at = 0;
        (instance->ended ? instance_settle : agenda_defer)(monitors, instance);
    }
}

bool monitors_heed_time(const Monitors *monitors) {
    return monitors->have_instances;
}

bool monitors_pass(Monitors *monitors, int64_t until, int64_t *now) {
    monitors->time = MAX(monitors->time, *now);
    monitors->line = 0;

    monitors_start_failing(monitors);
    for (uint32_t turn = 1; !monitors->has_failed; turn++) {
        if (turn % TURNS_PER_POLL == 0 && cancel_search())
            return true;
        int64_t due = agenda_take_due(monitors, until, monitors->due);
        if (due > until)
            break;
        if (due != monitors->chain_time)
            monitors_begin_chain(monitors);
        monitors->chain_time = due;
        *now = monitors->time = MAX(monitors->time, due);
        expand_due(monitors);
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

// An interval that has yet to open again owes nothing.
static void end_instance(Monitors *monitors, Instance *instance, bool is_complete) {
    const Monitor *monitor = monitor_of(instance);
    bool eventually = monitor->mode == MONITOR_EVENTUALLY;
    if ((instance->was_open && !eventually) || !instance_confirm(monitors, instance))
        return;
    if (is_complete && eventually && instance->armed &&
        (monitor->period == 0 || instance->opens <= monitors->time))
        monitors_judge(monitors, instance,
                       instance->doubtful || instance->was_open ? MONITOR_UNCERTAIN
                                                                : MONITOR_VIOLATED,
                       TRUTH_FALSE, NULL);
    else
        monitors_conclude(monitors, instance, MONITOR_PENDING);
}

void monitors_end(Monitors *monitors, int64_t time, bool is_complete) {
    monitors->time = time;
    for (const GList *link = monitors->instances.head; link; link = link->next) {
        if (instance_is_deferred(link->data))
            deferred_expand(monitors, link->data, monitors->due);
        end_instance(monitors, link->data, is_complete);
    }
    monitors_announce(monitors);
}
