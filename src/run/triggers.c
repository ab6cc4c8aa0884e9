// Matches each monitor's `after` pattern, and starts instances. A match uses up its events for the
// values that it gives to the variables, and for those only: after `bell, open(D)` has matched for
// one door, it needs a new bell for that door, but not for another.
#include "run/watchers.h"

static bool includes(const Bindings *whole, const Bindings *part) {
    for (Slots rest = part->bound; rest; rest &= rest - 1) {
        int slot = __builtin_ctzll(rest);
        if (!(whole->bound >> slot & 1) || whole->of[slot] != part->of[slot])
            return false;
    }
    return true;
}

// A repeat among the matches that one event advances does no harm, so only the latest are compared.
enum { LATEST_COMPARED = 32 };

// Merges `partial` with its like, if that is among the last `compared`.
static void add_partial(GArray *partials, const Partial *partial, uint32_t compared) {
    for (uint32_t i = partials->len - MIN(compared, partials->len); i < partials->len; i++) {
        Partial *known = &AT(partials, Partial, i);
        if (known->position == partial->position && known->step == partial->step &&
            known->doubtful == partial->doubtful &&
            known->bindings.bound == partial->bindings.bound &&
            includes(&known->bindings, &partial->bindings)) {
            known->since = MAX(known->since, partial->since);
            return;
        }
    }
    g_array_append_vals(partials, partial, 1);
}

// Adds to `advanced` what an event makes of a partial match; a complete one awaits NO_INDEX.
static void advance_partial(const Watchers *watchers, Partial *partial, const GArray *occurrences) {
    const Monitor *monitor = watchers->monitors->pdata[partial->position];
    const PatternStep *step = &AT(monitor->after->steps, PatternStep, partial->step);
    Slots bound = partial->bindings.bound;
    bool wild = step_is_wild(step);
    FOR_INDEX (i, wild ? 1 : occurrences->len) {
        if (wild || step_matches(watchers->run->model.theory->signature, step,
                                 AT(occurrences, Occurrence, i).atom, &partial->bindings)) {
            Partial next = *partial;
            next.doubtful |= !wild && !AT(occurrences, Occurrence, i).certain;
            FOR_INDEX (j, step->ends ? 1 : step->follows->len) {
                next.step = step->ends ? NO_INDEX : indices_at(step->follows, j);
                add_partial(watchers->advanced, &next, LATEST_COMPARED);
            }
        }
        partial->bindings.bound = bound;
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
    g_array_append_val(watchers->instances, instance);
}

// By monitor, and then by the places of the values in their sorts.
static int compare_instances(gconstpointer left, gconstpointer right, gpointer unused) {
    const Subject *first = ((const Instance *)left)->subject;
    const Subject *second = ((const Instance *)right)->subject;
    (void)unused;
    int order = compare_indices(&first->position, &second->position);
    for (uint32_t slot = 0; order == 0 && slot < first->monitor->instance_variables; slot++) {
        const Sort *sort = ((const Variable *)first->monitor->variables->pdata[slot])->sort;
        order = compare_indices(&(uint32_t){sort_position(sort, first->values[slot])},
                                &(uint32_t){sort_position(sort, second->values[slot])});
    }
    return order;
}

static void order_instances_from(Watchers *watchers, uint32_t first) {
    if (watchers->instances->len > first + 1)
        g_qsort_with_data(&AT(watchers->instances, Instance, first),
                          (int)(watchers->instances->len - first), sizeof(Instance),
                          compare_instances, NULL);
    for (uint32_t i = first; i < watchers->instances->len; i++)
        AT(watchers->instances, Instance, i).serial = watchers->started++;
}

void watchers_start(Watchers *watchers) {
    FOR_INDEX (position, watchers->monitors->len) {
        if (((const Monitor *)watchers->monitors->pdata[position])->after)
            continue;
        const GPtrArray *subjects = watchers_subjects(watchers, position, &(Bindings){0});
        FOR_EACH (Subject, subject, subjects)
            add_instance(watchers, subject, 0, false);
    }
    order_instances_from(watchers, 0);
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
    for (uint32_t i = spent ? watchers->partials->len : 0; i-- > 0;) {
        const Partial *partial = &AT(watchers->partials, Partial, i);
        if (partial->position == match->position && includes(&partial->bindings, &match->bindings))
            g_array_remove_index(watchers->partials, i);
    }
}

void watchers_trigger(Watchers *watchers, const GArray *occurrences) {
    GArray *advanced = watchers->advanced;
    advanced->len = 0;
    FOR_INDEX (i, watchers->partials->len)
        advance_partial(watchers, &AT(watchers->partials, Partial, i), occurrences);
    Partial fresh;
    fresh.since = ++watchers->events;
    fresh.doubtful = false;
    fresh.bindings.bound = 0;
    for (fresh.position = 0; fresh.position < watchers->monitors->len; fresh.position++) {
        const Monitor *monitor = watchers->monitors->pdata[fresh.position];
        FOR_INDEX (i, monitor->after ? monitor->after->starts->len : 0) {
            fresh.step = indices_at(monitor->after->starts, i);
            advance_partial(watchers, &fresh, occurrences);
        }
    }
    FOR_INDEX (i, advanced->len) {
        if (AT(advanced, Partial, i).step != NO_INDEX)
            add_partial(watchers->partials, &AT(advanced, Partial, i), watchers->partials->len);
    }
    uint32_t older = watchers->instances->len;
    FOR_INDEX (pass, 2) {
        FOR_INDEX (i, advanced->len) {
            if (AT(advanced, Partial, i).step == NO_INDEX)
                finish_match(watchers, &AT(advanced, Partial, i), pass == 0);
        }
    }
    order_instances_from(watchers, older);
}
