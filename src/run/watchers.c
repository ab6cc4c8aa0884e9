// Starts and breaks instances as events occur.
#include "run/watchers.h"

Watchers *watchers_new(Run *run) {
    Pool *pool = run->pool;
    Watchers *watchers = POOL_NEW(pool, Watchers);
    *watchers = (Watchers){.run = run,
                           .monitors = run->model.theory->description->monitors,
                           .instances = pool_array(pool, sizeof(Instance)),
                           .partials = pool_array(pool, sizeof(Partial)),
                           .advanced = pool_array(pool, sizeof(Partial)),
                           .repairs = pool_array(pool, sizeof(Repair)),
                           .subjects = pool_table(pool, g_bytes_hash, g_bytes_equal),
                           .triggered = pool_table(pool, g_bytes_hash, g_bytes_equal),
                           .chain_time = BEFORE_ALL_TIME};
    return watchers;
}

static GBytes *key_of(uint32_t position, const Bindings *bindings) {
    Value words[SLOT_COUNT + 2] = {position, (Value)bindings->bound};
    size_t count = 2;
    for (Slots rest = bindings->bound; rest; rest &= rest - 1)
        words[count++] = bindings->of[__builtin_ctzll(rest)];
    return g_bytes_new(words, count * sizeof(Value));
}

static void store(Watchers *watchers, GHashTable *table, GBytes *key, void *item) {
    g_hash_table_insert(
        table, pool_adopt(watchers->run->pool, g_bytes_ref(key), (GDestroyNotify)g_bytes_unref),
        item);
}

Bindings subject_bindings(const Subject *subject) {
    Bindings bindings;
    bindings.bound = ((Slots)1 << subject->monitor->instance_variables) - 1;
    FOR_INDEX (slot, subject->monitor->instance_variables)
        bindings.of[slot] = subject->values[slot];
    return bindings;
}

const Subject *watchers_subject(Watchers *watchers, uint32_t position, const Bindings *bindings) {
    Run *run = watchers->run;
    g_autoptr(GBytes) key = key_of(position, bindings);
    Subject *subject = g_hash_table_lookup(watchers->subjects, key);
    if (subject)
        return subject;
    const Monitor *monitor = watchers->monitors->pdata[position];
    run->inquiry->grounder->bindings = *bindings;
    subject =
        pool_alloc(run->pool, 1, sizeof(Subject) + monitor->instance_variables * sizeof(Value));
    *subject =
        (Subject){monitor, position, inquiry_ground(run->inquiry, monitor->context, 0), LIT_TRUE};
    if (subject->context != NO_LIT && subject->context != LIT_FALSE)
        subject->good = inquiry_ground(run->inquiry, monitor->formula, 0);
    if (subject->context == NO_LIT || subject->good == NO_LIT) {
        run->refused = run->stopped = true;
        return NULL;
    }
    subject->good = lit_flip(subject->good, monitor->mode == MONITOR_NEVER);
    FOR_INDEX (slot, monitor->instance_variables)
        subject->values[slot] = bindings->of[slot];
    store(watchers, watchers->subjects, key, subject);
    return subject;
}

typedef struct {
    Watchers *watchers;
    uint32_t position;
    GPtrArray *subjects;
} Gathering;

static bool gather_subject(Grounder *grounder, Lit context, void *data) {
    Gathering *gathering = data;
    (void)context;
    const Subject *subject =
        watchers_subject(gathering->watchers, gathering->position, &grounder->bindings);
    if (subject)
        list_add(gathering->subjects, subject);
    return subject != NULL;
}

// The variables that the event leaves free take every value that the context could allow.
static const GPtrArray *subjects_of(Watchers *watchers, uint32_t position,
                                    const Bindings *bindings) {
    g_autoptr(GBytes) key = key_of(position, bindings);
    Gathering gathering = {watchers, position, g_hash_table_lookup(watchers->triggered, key)};
    if (gathering.subjects)
        return gathering.subjects;
    gathering.subjects = pool_list(watchers->run->pool);
    store(watchers, watchers->triggered, key, gathering.subjects);
    const Monitor *monitor = watchers->monitors->pdata[position];
    g_autoptr(Pool) scratch = pool_new();
    GPtrArray *unbound = pool_list(scratch);
    FOR_EACH (const Variable, variable, monitor->variables) {
        if (variable->slot < monitor->instance_variables && !(bindings->bound & slot_of(variable)))
            list_add(unbound, variable);
    }
    Grounder *grounder = grounder_new(scratch, watchers->run->model.theory);
    grounder_restart(grounder, monitor->span);
    grounder->bindings = *bindings;
    Join join = plan_join(scratch, monitor->context, unbound, ~(Slots)0);
    ground_join(grounder, &join, gather_subject, &gathering);
    watchers->run->undecided |= grounder->exhausted;
    watchers->run->stopped |= grounder->exhausted;
    return gathering.subjects;
}

static void start_instances(Watchers *watchers, const Partial *match, int64_t time) {
    const Monitor *monitor = watchers->monitors->pdata[match->position];
    const GPtrArray *subjects = subjects_of(watchers, match->position, &match->bindings);
    FOR_EACH (const Subject, subject, subjects) {
        Instance instance = {
            .subject = subject,
            .start = time,
            .next_look = time + monitor->from,
            .unconfirmed = subject->context != LIT_TRUE,
            .armed = !monitor->expected || monitor->expected->matches_nothing,
            .doubtful = match->doubtful,
            .expected_awaits = monitor->expected ? step_set(monitor->expected->starts) : 0,
            .broken_awaits = monitor->broken_by ? step_set(monitor->broken_by->starts) : 0};
        g_array_append_val(watchers->instances, instance);
    }
}

void watchers_start(Watchers *watchers) {
    FOR_INDEX (position, watchers->monitors->len) {
        if (!((const Monitor *)watchers->monitors->pdata[position])->after)
            start_instances(watchers, &(Partial){.position = position}, 0);
    }
}

void watchers_conclude(Watchers *watchers, Instance *instance, MonitorVerdict verdict) {
    Run *run = watchers->run;
    const Subject *subject = instance->subject;
    run_announce(run, (Happening){.kind = HAPPENING_VERDICT,
                                  .monitor = subject->monitor,
                                  .verdict = verdict,
                                  .bindings = subject->values});
    instance->ended = true;
    run->missed |= verdict == MONITOR_VIOLATED;
    run->undecided |= verdict == MONITOR_UNCERTAIN;
    Repair repair = {subject, verdict == MONITOR_VIOLATED ? subject->monitor->on_violation
                                                          : subject->monitor->on_broken};
    if ((verdict == MONITOR_VIOLATED || verdict == MONITOR_BROKEN) && repair.options->len > 0 &&
        !run->model.settings.no_repair)
        g_array_append_val(watchers->repairs, repair);
}

bool watchers_confirm(Watchers *watchers, Instance *instance) {
    Truth truth = instance->unconfirmed
                      ? states_truth(watchers->run->states, instance->subject->context)
                      : TRUTH_TRUE;
    instance->unconfirmed = false;
    instance->ended |= truth == TRUTH_FALSE;
    instance->doubtful |= truth == TRUTH_OPEN;
    return !instance->ended;
}

void watchers_sweep(Watchers *watchers) {
    uint32_t kept = 0;
    FOR_INDEX (i, watchers->instances->len) {
        if (!AT(watchers->instances, Instance, i).ended)
            AT(watchers->instances, Instance, kept++) = AT(watchers->instances, Instance, i);
    }
    watchers->instances->len = kept;
}

static void show_event(Watchers *watchers, Instance *instance, const GArray *occurrences) {
    const Signature *signature = watchers->run->model.theory->signature;
    const Monitor *monitor = instance->subject->monitor;
    if ((instance->armed && !monitor->broken_by) || instance->ended ||
        watchers->run->time < instance->start)
        return;
    Bindings bindings = subject_bindings(instance->subject);
    if (!instance->armed)
        instance->armed = pattern_advance(signature, monitor->expected, &instance->expected_awaits,
                                          &bindings, occurrences, &instance->doubtful);
    bool unsure = false;
    bool broken = monitor->broken_by &&
                  pattern_advance(signature, monitor->broken_by, &instance->broken_awaits,
                                  &bindings, occurrences, &unsure);
    instance->doubtful |= unsure;
    if (broken && !unsure && watchers_confirm(watchers, instance))
        watchers_conclude(watchers, instance, MONITOR_BROKEN);
}

static bool includes(const Bindings *whole, const Bindings *part) {
    for (Slots rest = part->bound; rest; rest &= rest - 1) {
        int slot = __builtin_ctzll(rest);
        if (!(whole->bound >> slot & 1) || whole->of[slot] != part->of[slot])
            return false;
    }
    return true;
}

static void add_partial(GArray *partials, const Partial *partial) {
    FOR_INDEX (i, partials->len) {
        Partial *known = &AT(partials, Partial, i);
        if (known->position == partial->position && known->step == partial->step &&
            known->bindings.bound == partial->bindings.bound &&
            includes(&known->bindings, &partial->bindings)) {
            known->doubtful &= partial->doubtful;
            return;
        }
    }
    g_array_append_vals(partials, partial, 1);
}

// Adds to `advanced` what an event makes of a partial match; a complete one awaits NO_INDEX.
static void advance_partial(const Watchers *watchers, Partial *partial, const GArray *occurrences,
                            GArray *advanced) {
    const PatternStep *step =
        &AT(((const Monitor *)watchers->monitors->pdata[partial->position])->after->steps,
            PatternStep, partial->step);
    Slots bound = partial->bindings.bound;
    FOR_INDEX (i, step_is_wild(step) ? 1 : occurrences->len) {
        if (step_is_wild(step) ||
            step_matches(watchers->run->model.theory->signature, step,
                         AT(occurrences, Occurrence, i).atom, &partial->bindings)) {
            Partial next = *partial;
            next.doubtful |= !step_is_wild(step) && !AT(occurrences, Occurrence, i).certain;
            FOR_INDEX (j, step->ends ? 1 : step->follows->len) {
                next.step = step->ends ? NO_INDEX : indices_at(step->follows, j);
                add_partial(advanced, &next);
            }
        }
        partial->bindings.bound = bound;
    }
}

// A complete match uses up the partial ones that led to it, so the next needs all its events anew.
static void finish_match(Watchers *watchers, const Partial *match) {
    start_instances(watchers, match, watchers->run->time);
    for (uint32_t i = watchers->partials->len; i-- > 0;) {
        const Partial *partial = &AT(watchers->partials, Partial, i);
        if (partial->position == match->position && !match->doubtful &&
            includes(&match->bindings, &partial->bindings))
            g_array_remove_index(watchers->partials, i);
    }
}

void watchers_see(Watchers *watchers, const GArray *occurrences) {
    if (watchers->monitors->len == 0)
        return;
    FOR_INDEX (i, watchers->instances->len)
        show_event(watchers, &AT(watchers->instances, Instance, i), occurrences);
    GArray *advanced = watchers->advanced;
    advanced->len = 0;
    FOR_INDEX (i, watchers->partials->len)
        advance_partial(watchers, &AT(watchers->partials, Partial, i), occurrences, advanced);
    Partial fresh;
    FOR_INDEX (position, watchers->monitors->len) {
        const EventPattern *after = ((const Monitor *)watchers->monitors->pdata[position])->after;
        FOR_INDEX (i, after ? after->starts->len : 0) {
            fresh.position = position;
            fresh.step = indices_at(after->starts, i);
            fresh.doubtful = false;
            fresh.bindings.bound = 0;
            advance_partial(watchers, &fresh, occurrences, advanced);
        }
    }
    FOR_INDEX (i, advanced->len) {
        if (AT(advanced, Partial, i).step == NO_INDEX)
            finish_match(watchers, &AT(advanced, Partial, i));
    }
    FOR_INDEX (i, advanced->len) {
        if (AT(advanced, Partial, i).step != NO_INDEX)
            add_partial(watchers->partials, &AT(advanced, Partial, i));
    }
}
