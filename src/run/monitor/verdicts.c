// What a verdict does to its instance, the order in which verdicts are announced, and the queue of
// their repairs.
#include "run/monitor/interval.h"
#include "run/monitor/reasons.h"

const char *monitor_verdict_name(MonitorVerdict verdict) {
    static const char *const names[] = {"satisfied", "violated", "broken", "pending", "uncertain"};
    return names[verdict];
}

void members_add(GArray *members, Member member) {
    const GArray *merged = member.instance->merged;
    member.serial = member.instance->serial;
    member.bound = member.instance->bound;
    g_array_append_val(members, member);
    if (!merged)
        return;
    FOR_INDEX (i, merged->len) {
        member.serial = AT(merged, uint64_t, i);
        g_array_append_val(members, member);
    }
}

static int compare_members(gconstpointer left, gconstpointer right, gpointer monitors) {
    const Member *first = left;
    const Member *second = right;
    if (first->serial == second->serial)
        return bound_compare(monitors, first->bound, second->bound);
    return first->serial > second->serial ? 1 : -1;
}

void members_sort(const Monitors *monitors, GArray *members) {
    if (members->len > 1)
        g_array_sort_with_data(members, compare_members, (gpointer)monitors);
}

static bool is_violation(MonitorVerdict verdict) {
    return verdict == MONITOR_VIOLATED || verdict == MONITOR_UNCERTAIN;
}

void monitors_conclude(Monitors *monitors, Instance *instance, MonitorVerdict verdict) {
    int64_t line = verdict == MONITOR_BROKEN && monitors->line ? monitors->line : instance->line;
    members_add(monitors->concluded,
                (Member){.instance = instance, .verdict = verdict, .line = line});
    instance->ended = true;
}

static void report(Monitors *monitors, Instance *instance, MonitorVerdict verdict,
                   const Finding *finding) {
    const Monitor *monitor = monitor_of(instance);
    Member member = {.instance = instance, .verdict = verdict};
    if (finding) {
        member.line = monitors->line;
        member.reason = finding->reason;
    } else if (is_violation(verdict) && !monitor_reads_events(monitor)) {
        member.line =
            monitor->mode == MONITOR_EVENTUALLY ? 0 : rule_line(monitors, instance->bound);
        member.reason = rule_reason(monitors, instance->bound);
    }
    member.line = member.line ? member.line : instance->line;
    members_add(monitors->concluded, member);
}

// An instance that exists only while its rule fails is started again by the next failure.
static void end_interval(const Monitors *monitors, Instance *instance, MonitorVerdict verdict) {
    BoundMonitor *bound = instance->bound;
    if (monitor_of(instance)->period > 0 &&
        !(bound->plan->failures && verdict == MONITOR_SATISFIED &&
          monitor_of(instance)->mode == MONITOR_EVENTUALLY)) {
        interval_reopen(instance, monitors->time);
        return;
    }
    instance->ended = true;
    bound->is_spent = bound->plan->failures && is_violation(verdict);
}

void monitors_judge(Monitors *monitors, Instance *instance, MonitorVerdict verdict, Truth truth,
                    const Finding *finding) {
    const Monitor *monitor = monitor_of(instance);
    bool eventually = monitor->mode == MONITOR_EVENTUALLY;
    if (eventually && verdict != MONITOR_SATISFIED && !instance->armed) {
        instance->overdue = true;
        instance->doubtful |= verdict == MONITOR_UNCERTAIN;
        return;
    }
    bool has_verdict = !eventually && (instance->was_open || instance->was_violated);
    if (!has_verdict || verdict == MONITOR_VIOLATED ||
        (monitor->repeats && verdict == MONITOR_UNCERTAIN))
        report(monitors, instance, verdict, finding);
    if (!eventually && truth == TRUTH_OPEN && verdict == MONITOR_UNCERTAIN) {
        // It may yet be violated for certain.
        instance->was_open = true;
    } else if (monitor->repeats && is_violation(verdict)) {
        instance->was_violated = instance->is_failing = true;
        instance->failed_at = finding ? monitors->events : monitors->time;
    } else {
        end_interval(monitors, instance, verdict);
    }
}

static void announce(Monitors *monitors, const Member *member) {
    const Plan *plan = member->bound->plan;
    const Monitor *monitor = plan->monitor;
    if (!plan->only_violations || is_violation(member->verdict))
        monitors->listen(&(Judgement){monitor, member->bound->values, member->verdict,
                                      monitors->time, member->line, member->reason},
                         monitors->context);
    if (member->verdict != MONITOR_VIOLATED && member->verdict != MONITOR_BROKEN)
        return;
    WantedRepair repair = {
        member->bound,
        monitor->repeats && member->verdict == MONITOR_VIOLATED ? member->instance : NULL,
        member->verdict == MONITOR_VIOLATED ? monitor->on_violation : monitor->on_broken,
        (member->instance && member->instance->by_repair) || (plan->events && monitors->is_repair)};
    if (repair.options->len > 0)
        g_array_append_val(monitors->repairs, repair);
}

void monitors_announce(Monitors *monitors) {
    members_sort(monitors, monitors->concluded);
    FOR_INDEX (i, monitors->concluded->len)
        announce(monitors, &AT(monitors->concluded, Member, i));
    monitors->concluded->len = 0;
    g_clear_pointer(&monitors->reasons, pool_free);
}

void monitors_begin_chain(Monitors *monitors) {
    monitors->chain++;
    monitors->chain_allowance = 0;
}

// What the narrative made due earns an allowance, and so does each bound monitor once, so that a
// repair may recur periodically. Repairs that feed on repairs use it up, at once or by multiplying.
static bool is_allowed(Monitors *monitors, WantedRepair repair) {
    if (!repair.follows_repair || repair.bound->chain != monitors->chain)
        monitors->chain_allowance += monitors->signature->reader.limits->of[LIMIT_REPAIRS];
    repair.bound->chain = monitors->chain;
    return monitors->chain_allowance-- > 0;
}

bool monitors_take_repair(Monitors *monitors, Repair *repair) {
    if (monitors->repairs_taken == monitors->repairs->len) {
        monitors->repairs_taken = monitors->repairs->len = 0;
        return false;
    }
    WantedRepair wanted = AT(monitors->repairs, WantedRepair, monitors->repairs_taken++);
    repair->monitor = wanted.bound->plan->monitor;
    repair->bindings = binding_key_spread(&wanted.bound->key);
    repair->options = wanted.options;
    repair->is_endless = !is_allowed(monitors, wanted);
    return true;
}
