// Matches each monitor's `after` pattern, and starts instances. A match uses up its events for the
// values that it gives to the variables, and for those only: after `bell, open(D)` has matched for
// one door, it needs a new bell for that door, but not for another.
#include "run/partials.h"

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
static void skip_repeats(Watchers *watchers, Partial *partial, bool doubtfully) {
    if (doubtfully && !partial->doubtful)
        partial_await(watchers, partial, true);
    else
        wait_cancel(&partial->wait);
}

// Adds to `advanced` what an event makes of a partial match; a complete one awaits NO_INDEX.
static void advance_partial(void *owner, const GArray *occurrences, void *context) {
    Partial *partial = owner;
    Watchers *watchers = context;
    const PatternStep *step = partial_step(watchers, partial);
    bool wild = step_is_wild(step);
    bool repeats = false, doubtfully = true;
    FOR_INDEX (i, wild ? 1 : occurrences->len) {
        Partial next = *partial;
        if (!wild && !step_matches(watchers->run->model.theory->signature, step,
                                   AT(occurrences, Occurrence, i).atom, &next.bindings))
            continue;
        next.doubtful |= !wild && !AT(occurrences, Occurrence, i).certain;
        next.since = partial->is_start ? watchers->events : partial->since;
        next.is_start = false;
        FOR_INDEX (j, step->ends ? 1 : step->follows->len) {
            next.step = step->ends ? NO_INDEX : indices_at(step->follows, j);
            add_advanced(watchers->advanced, &next);
        }
        repeats = next.bindings.bound == partial->bindings.bound;
        doubtfully &= next.doubtful;
    }
    if (repeats && !step->ends && !partial->is_start)
        skip_repeats(watchers, partial, doubtfully);
}

void watchers_await_starts(Watchers *watchers) {
    FOR_INDEX (position, watchers->monitors->len) {
        const Monitor *monitor = watchers->monitors->pdata[position];
        FOR_INDEX (i, monitor->after ? monitor->after->starts->len : 0) {
            Partial *start = POOL_NEW(watchers->run->pool, Partial);
            *start = (Partial){.position = position,
                               .step = indices_at(monitor->after->starts, i),
                               .is_start = true};
            partial_begin(watchers, start);
        }
    }
}

static void add_instance(Watchers *watchers, Subject *subject, int64_t time, bool doubtful) {
    const Monitor *monitor = subject->monitor;
    StepSet breaks = monitor->broken_by ? step_set(monitor->broken_by->starts) : 0;
    Instance instance = {.subject = subject,
                         .start = time,
                         .next_look = time + monitor->from,
                         .unconfirmed = subject->context != LIT_TRUE,
                         .armed = !monitor->expected || monitor->expected->matches_nothing,
                         .doubtful = doubtful,
                         .by_repair = watchers->repairing,
                         .expected_awaits =
                             monitor->expected ? step_set(monitor->expected->starts) : 0,
                         .broken_awaits = breaks,
                         .broken_may_await = breaks};
    list_add(watchers->starting, instance_new(&instance));
}

// By monitor, and then by the places of the values in their sorts.
static int compare_instances(gconstpointer left, gconstpointer right) {
    const Subject *first = (*(const Instance *const *)left)->subject;
    const Subject *second = (*(const Instance *const *)right)->subject;
    int order = compare_indices(&first->position, &second->position);
    for (uint32_t slot = 0; order == 0 && slot < first->monitor->instance_variables; slot++) {
        const Sort *sort = ((const Variable *)first->monitor->variables->pdata[slot])->sort;
        order = compare_indices(&(uint32_t){sort_position(sort, first->values[slot])},
                                &(uint32_t){sort_position(sort, second->values[slot])});
    }
    return order;
}

static void enrol_starting(Watchers *watchers) {
    if (watchers->starting->len > 1)
        g_ptr_array_sort(watchers->starting, compare_instances);
    FOR_EACH (Instance, instance, watchers->starting)
        instance_enrol(watchers, instance);
    g_ptr_array_set_size(watchers->starting, 0);
}

void watchers_start(Watchers *watchers) {
    FOR_INDEX (position, watchers->monitors->len) {
        if (((const Monitor *)watchers->monitors->pdata[position])->after)
            continue;
        const GPtrArray *subjects = watchers_subjects(watchers, position, &(Bindings){0});
        FOR_EACH (Subject, subject, subjects)
            add_instance(watchers, subject, 0, false);
    }
    enrol_starting(watchers);
}

// With `surely`, takes only the subjects that start whatever the open choices were.
static void finish_match(Watchers *watchers, const Partial *match, bool surely) {
    const GPtrArray *subjects = watchers_subjects(watchers, match->position, &match->bindings);
    bool spent = true;
    FOR_EACH (Subject, subject, subjects) {
        bool certain = !match->doubtful && match->since > subject->may_have_matched;
        if (certain == surely && match->since > subject->matched &&
            subject->may_have_matched < watchers->events) {
            add_instance(watchers, subject, watchers->run->time, !certain);
            subject->may_have_matched = watchers->events;
            subject->matched = certain ? watchers->events : subject->matched;
        }
        spent &= subject->matched == watchers->events;
    }
    if (spent)
        partials_use_up(watchers, match);
}

void watchers_trigger(Watchers *watchers, const GArray *occurrences) {
    GArray *advanced = watchers->advanced;
    advanced->len = 0;
    watchers->events++;
    waiters_visit(watchers->awaiting_after, occurrences, advance_partial, watchers);
    FOR_INDEX (i, advanced->len) {
        if (AT(advanced, Partial, i).step != NO_INDEX)
            partials_add(watchers, &AT(advanced, Partial, i));
    }
    FOR_INDEX (pass, 2) {
        FOR_INDEX (i, advanced->len) {
            if (AT(advanced, Partial, i).step == NO_INDEX)
                finish_match(watchers, &AT(advanced, Partial, i), pass == 0);
        }
    }
    enrol_starting(watchers);
}
