// Matches each monitor's `after` pattern, and starts instances. A match uses up its events for the
// values that it gives to the variables, and for those only: after `bell, open(D)` has matched for
// one door, it needs a new bell for that door, but not for another.
#include "run/monitor/partials.h"

// A repeat among the matches that one event advances does no harm, so only the latest are compared.
enum { LATEST_COMPARED = 32 };

static void add_advanced(GArray *advanced, const Partial *partial) {
    for (uint32_t i = advanced->len - MIN(LATEST_COMPARED, advanced->len); i < advanced->len; i++) {
        if (partials_merge(&AT(advanced, Partial, i), partial))
            return;
    }
    g_array_append_vals(advanced, partial, 1);
}

// A step that binds nothing would only make the same matches again.
static void skip_repeats(Monitors *monitors, Partial *partial, bool doubtfully) {
    if (doubtfully && !partial->doubtful)
        partial_await(monitors, partial, true);
    else
        wait_cancel(&partial->wait);
}

// Adds to `advanced` what an event makes of a partial match; a complete one awaits NO_INDEX.
static void advance_partial(void *owner, const GArray *occurrences, void *context) {
    Partial *partial = owner;
    Monitors *monitors = context;
    const PatternStep *step = partial_step(monitors, partial);
    bool wild = step_is_wild(step);
    bool repeats = false, doubtfully = true;
    FOR_INDEX (i, wild ? 1 : occurrences->len) {
        Partial next = *partial;
        if (!wild &&
            !step_matches(monitors->signature, step, &AT(occurrences, Fact, i), &next.bindings))
            continue;
        next.doubtful |= !wild && !AT(occurrences, Fact, i).certain;
        next.since = partial->is_start ? monitors->events : partial->since;
        next.is_start = false;
        FOR_INDEX (j, step->ends ? 1 : step->follows->len) {
            next.step = step->ends ? NO_INDEX : indices_at(step->follows, j);
            add_advanced(monitors->advanced, &next);
        }
        repeats = next.bindings.bound == partial->bindings.bound;
        doubtfully &= next.doubtful;
    }
    if (repeats && !step->ends && !partial->is_start)
        skip_repeats(monitors, partial, doubtfully);
}

void monitors_await_starts(Monitors *monitors) {
    FOR_INDEX (position, monitors->rules->len) {
        const Monitor *monitor = monitors->rules->pdata[position];
        if (!monitor->after)
            continue;
        FOR_INDEX (i, monitor->after->starts->len) {
            Partial *start = POOL_NEW(monitors->pool, Partial);
            *start = (Partial){.position = position,
                               .step = indices_at(monitor->after->starts, i),
                               .is_start = true};
            partial_begin(monitors, start);
        }
    }
}

// A rule about events must be ready for the next transition, so its context is looked at at once.
static void add_instance(Monitors *monitors, BoundMonitor *bound, int64_t time, bool doubtful) {
    Instance *instance = instance_new(monitors, bound, time, doubtful);
    if (!instance)
        return;
    if ((bound->plan->context && !bound->plan->events) || instance_confirm(monitors, instance))
        list_add(monitors->starting, instance);
    else
        instance_free(instance);
}

// For a match whose variables are those of every match.
static void add_instances(Monitors *monitors, BoundMonitor *match, int64_t time, bool doubtful) {
    if (match->plan->is_deferred || match->key.slots == match->plan->slots) {
        add_instance(monitors, match, time, doubtful);
        return;
    }
    Bindings bindings = binding_key_spread(&match->key);
    const GPtrArray *found = monitors_bind_all(monitors, match->plan, &bindings);
    FOR_EACH (BoundMonitor, bound, found)
        add_instance(monitors, bound, time, doubtful);
}

static int compare_instances(gconstpointer left, gconstpointer right, gpointer monitors) {
    return bound_compare(monitors, (*(const Instance *const *)left)->bound,
                         (*(const Instance *const *)right)->bound);
}

static void enrol_starting(Monitors *monitors) {
    if (monitors->starting->len > 1)
        g_ptr_array_sort_with_data(monitors->starting, compare_instances, monitors);
    FOR_EACH (Instance, instance, monitors->starting)
        instance_enrol(monitors, instance,
                       monitor_of(instance)->after ? monitors->started++
                                                   : instance->bound->key.position);
    monitors->starting->len = 0;
}

void monitors_start(Monitors *monitors, Outset outset) {
    monitors->outset = outset;
    FOR_INDEX (position, monitors->rules->len) {
        Plan *plan = &monitors->plans[position];
        if (!plan->monitor->after && monitor_has_instances(plan->monitor) && !plan->failures)
            add_instances(monitors, monitors_bind(monitors, plan, &(Bindings){0}, 0), outset.time,
                          false);
    }
    enrol_starting(monitors);
}

// With `surely`, takes only what starts whatever the open choices were. Returns whether the match
// is used up for these values.
static bool start_for(Monitors *monitors, const Partial *match, BoundMonitor *bound, bool surely) {
    bool certain = !match->doubtful && match->since > bound->may_have_matched;
    if (certain == surely && match->since > bound->matched &&
        bound->may_have_matched < monitors->events) {
        add_instances(monitors, bound, monitors->time, !certain);
        bound->may_have_matched = monitors->events;
        bound->matched = certain ? monitors->events : bound->matched;
    }
    return bound->matched == monitors->events;
}

static void finish_match(Monitors *monitors, const Partial *match, bool surely) {
    Plan *plan = &monitors->plans[match->position];
    bool spent = true;
    if (plan->is_uniform) {
        spent = start_for(monitors, match,
                          monitors_bind(monitors, plan, &match->bindings, plan->matched), surely);
    } else {
        const GPtrArray *found = monitors_bind_all(monitors, plan, &match->bindings);
        FOR_EACH (BoundMonitor, bound, found)
            spent &= start_for(monitors, match, bound, surely);
    }
    if (spent)
        partials_use_up(monitors, match);
}

void monitors_trigger(Monitors *monitors, const GArray *occurrences) {
    GArray *advanced = monitors->advanced;
    advanced->len = 0;
    event_index_visit(monitors->awaiting_after, occurrences, advance_partial, monitors);
    if (advanced->len == 0)
        return;
    FOR_INDEX (i, advanced->len) {
        if (AT(advanced, Partial, i).step != NO_INDEX)
            partials_add(monitors, &AT(advanced, Partial, i));
    }
    FOR_INDEX (pass, 2) {
        FOR_INDEX (i, advanced->len) {
            if (AT(advanced, Partial, i).step == NO_INDEX)
                finish_match(monitors, &AT(advanced, Partial, i), pass == 0);
        }
    }
    enrol_starting(monitors);
}
