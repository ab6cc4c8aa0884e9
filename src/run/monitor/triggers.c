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
        FOR_INDEX (i, monitor->after ? monitor->after->starts->len : 0) {
            Partial *start = POOL_NEW(monitors->pool, Partial);
            *start = (Partial){.position = position,
                               .step = indices_at(monitor->after->starts, i),
                               .is_start = true};
            partial_begin(monitors, start);
        }
    }
}

static void add_instance(Monitors *monitors, BoundMonitor *bound, int64_t time, bool doubtful) {
    const Monitor *monitor = bound->monitor;
    StepSet breaks = monitor->broken_by ? step_set(monitor->broken_by->starts) : 0;
    Instance instance = {.bound = bound,
                         .start = time,
                         .next_look = time + monitor->from,
                         .unconfirmed = bound->context != NULL,
                         .armed = !monitor->expected || monitor->expected->matches_nothing,
                         .doubtful = doubtful,
                         .by_repair = monitors->is_repair,
                         .expected_awaits =
                             monitor->expected ? step_set(monitor->expected->starts) : 0,
                         .broken_awaits = breaks,
                         .broken_may_await = breaks};
    list_add(monitors->starting, instance_new(&instance));
}

// By monitor, and then by the places of the values in their sorts.
static int compare_instances(gconstpointer left, gconstpointer right) {
    const BoundMonitor *first = (*(const Instance *const *)left)->bound;
    const BoundMonitor *second = (*(const Instance *const *)right)->bound;
    int order = compare_indices(&first->position, &second->position);
    for (uint32_t slot = 0; order == 0 && slot < first->monitor->instance_variables; slot++) {
        const Sort *sort = ((const Variable *)first->monitor->variables->pdata[slot])->sort;
        order = compare_indices(&(uint32_t){sort_position(sort, first->values[slot])},
                                &(uint32_t){sort_position(sort, second->values[slot])});
    }
    return order;
}

static void enrol_starting(Monitors *monitors) {
    if (monitors->starting->len > 1)
        g_ptr_array_sort(monitors->starting, compare_instances);
    FOR_EACH (Instance, instance, monitors->starting)
        instance_enrol(monitors, instance);
    g_ptr_array_set_size(monitors->starting, 0);
}

void monitors_start(Monitors *monitors) {
    FOR_INDEX (position, monitors->rules->len) {
        if (((const Monitor *)monitors->rules->pdata[position])->after)
            continue;
        const GPtrArray *bound_monitors = monitors_bind_all(monitors, position, &(Bindings){0});
        FOR_EACH (BoundMonitor, bound, bound_monitors)
            add_instance(monitors, bound, 0, false);
    }
    enrol_starting(monitors);
}

// With `surely`, takes only the bound monitors that start whatever the open choices were.
static void finish_match(Monitors *monitors, const Partial *match, bool surely) {
    const GPtrArray *bound_monitors =
        monitors_bind_all(monitors, match->position, &match->bindings);
    bool spent = true;
    FOR_EACH (BoundMonitor, bound, bound_monitors) {
        bool certain = !match->doubtful && match->since > bound->may_have_matched;
        if (certain == surely && match->since > bound->matched &&
            bound->may_have_matched < monitors->events) {
            add_instance(monitors, bound, monitors->time, !certain);
            bound->may_have_matched = monitors->events;
            bound->matched = certain ? monitors->events : bound->matched;
        }
        spent &= bound->matched == monitors->events;
    }
    if (spent)
        partials_use_up(monitors, match);
}

void monitors_trigger(Monitors *monitors, const GArray *occurrences) {
    GArray *advanced = monitors->advanced;
    advanced->len = 0;
    monitors->events++;
    event_index_visit(monitors->awaiting_after, occurrences, advance_partial, monitors);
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
