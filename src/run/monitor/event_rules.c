#include "run/monitor/event_rules.h"

#include "run/monitor/interval.h"
#include "run/monitor/reasons.h"

typedef struct {
    Monitors *monitors;
    Plan *plan;
    Instance *instance; // whose values are given, if any are
} Search;

static bool is_looking(const Monitors *monitors, const Instance *instance) {
    return !instance->overdue && monitors->time >= instance->next_look &&
           monitors->time <= instance->deadline &&
           (instance->armed || monitor_of(instance)->mode == MONITOR_EVENTUALLY);
}

static void add_finding(Monitors *monitors, BoundMonitor *bound, Instance *instance, Truth truth) {
    bool is_good = bound->plan->monitor->mode == MONITOR_EVENTUALLY;
    Finding finding = {bound, instance, truth, is_good ? NULL : rule_reason(monitors, bound)};
    g_array_append_val(monitors->findings, finding);
}

static void take_binding(const Bindings *bindings, Truth truth, void *context) {
    const Search *search = context;
    Monitors *monitors = search->monitors;
    Plan *plan = search->plan;
    if (search->instance) {
        add_finding(monitors, search->instance->bound, search->instance, truth);
    } else if (!monitor_has_instances(plan->monitor)) {
        add_finding(monitors, monitors_bind(monitors, plan, bindings, plan->slots), NULL, truth);
    } else {
        const BoundMonitor *subject = monitors_find_bound(monitors, plan, bindings, plan->subject);
        for (const GList *link = subject ? subject->listeners.waits.head : NULL; link;
             link = link->next) {
            Instance *instance = link->data;
            if (is_looking(monitors, instance))
                add_finding(monitors, instance->bound, instance, truth);
        }
    }
}

static bool may_find(const Monitors *monitors, const Plan *plan, const GArray *named) {
    bool is_named = !plan->needs;
    for (uint32_t i = 0; !is_named && i < named->len; i++)
        is_named = plan->needs[AT(named, Fact, i).constant.family->index];
    return is_named && (monitor_has_instances(plan->monitor)
                            ? monitors->instances.length > 0
                            : interval_is_open(monitors, plan->monitor, monitors->time));
}

static void take_subject(const Bindings *bindings, G_GNUC_UNUSED Truth truth, void *context) {
    const Search *search = context;
    const BoundMonitor *subject =
        monitors_find_bound(search->monitors, search->plan, bindings, search->plan->subject);
    if (subject)
        list_add(search->monitors->found, subject);
}

static void ask_each_instance(Monitors *monitors, Plan *plan) {
    Stepper *stepper = monitors->stepper;
    Search search = {monitors, plan, NULL};
    Bindings given;
    given.bound = 0;
    monitors->found->len = 0;
    if (plan->cue)
        stepper->find(stepper, plan->cue, &given, take_subject, &search);
    else
        take_subject(&given, TRUTH_TRUE, &search);
    FOR_EACH (const BoundMonitor, subject, monitors->found) {
        for (const GList *link = subject->listeners.waits.head; link; link = link->next) {
            search.instance = link->data;
            if (!is_looking(monitors, search.instance))
                continue;
            given = binding_key_spread(&search.instance->bound->key);
            given.bound = plan->given;
            stepper->find(stepper, plan->events, &given, take_binding, &search);
        }
    }
}

void event_rules_find(Monitors *monitors, const GArray *named) {
    static const Bindings none;
    FOR_INDEX (position, monitors->rules->len) {
        Plan *plan = &monitors->plans[position];
        if (!plan->events || !may_find(monitors, plan, named))
            continue;
        if (plan->given)
            ask_each_instance(monitors, plan);
        else
            monitors->stepper->find(monitors->stepper, plan->events, &none, take_binding,
                                    &(Search){monitors, plan, NULL});
    }
}

void event_rules_judge(Monitors *monitors, const Finding *finding) {
    Instance *instance = finding->instance;
    bool is_certain = finding->truth == TRUTH_TRUE;
    if (!instance) {
        Member member = {finding->bound->key.position,
                         finding->bound,
                         NULL,
                         is_certain ? MONITOR_VIOLATED : MONITOR_UNCERTAIN,
                         monitors->line,
                         finding->reason};
        g_array_append_val(monitors->concluded, member);
    } else if (monitor_of(instance)->mode == MONITOR_EVENTUALLY) {
        instance->was_open |= !is_certain;
        if (is_certain)
            monitors_judge(monitors, instance, MONITOR_SATISFIED, TRUTH_TRUE, finding);
    } else if (instance->is_failing && instance->failed_at == monitors->events - 1) {
        instance->failed_at = monitors->events;
    } else if (is_certain) {
        monitors_judge(monitors, instance,
                       instance->doubtful ? MONITOR_UNCERTAIN : MONITOR_VIOLATED, TRUTH_FALSE,
                       finding);
    } else if (!instance->was_open) {
        monitors_judge(monitors, instance, MONITOR_UNCERTAIN, TRUTH_OPEN, finding);
    }
}
