// The monitors with values for their variables, and how instances are broken and ended.
#include "run/watchers.h"

// A subject is kept for the whole run, so it counts as this many ground instances.
enum { SUBJECT_COST = 64 };

// The queues that the instances are in have gone by now.
static void release(void *data) {
    Watchers *watchers = data;
    while (watchers->instances.head)
        instance_free(watchers, watchers->instances.head->data);
    g_sequence_free(watchers->alarms);
    g_hash_table_unref(watchers->partial_groups);
}

Watchers *watchers_new(Run *run) {
    Pool *pool = run->pool;
    const GPtrArray *monitors = run->model.theory->description->monitors;
    Watchers *watchers = POOL_NEW(pool, Watchers);
    *watchers = (Watchers){.run = run,
                           .monitors = monitors,
                           .concluded = pool_array(pool, sizeof(Member)),
                           .awaiting_event = waiters_new(pool, run->model.theory->signature),
                           .alarms = g_sequence_new(NULL),
                           .lookout = lookout_new(pool, run->states),
                           .looked = BEFORE_ALL_TIME,
                           .partial_groups = g_hash_table_new_full(
                               g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                               (GDestroyNotify)g_ptr_array_unref),
                           .bound_sets = POOL_MANY(pool, GArray *, monitors->len),
                           .awaiting_after = waiters_new(pool, run->model.theory->signature),
                           .repairs = pool_array(pool, sizeof(Repair)),
                           .advanced = pool_array(pool, sizeof(Partial)),
                           .starting = pool_list(pool),
                           .moved = pool_list(pool),
                           .due = pool_list(pool),
                           .known = pool_list(pool),
                           .subjects = pool_table(pool, g_bytes_hash, g_bytes_equal),
                           .triggered = pool_table(pool, g_bytes_hash, g_bytes_equal),
                           .chain = 1};
    watchers_await_starts(watchers);
    return pool_adopt(pool, watchers, release);
}

GBytes *bindings_key(uint32_t position, const Bindings *bindings) {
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

Subject *watchers_subject(Watchers *watchers, uint32_t position, const Bindings *bindings) {
    Run *run = watchers->run;
    g_autoptr(GBytes) key = bindings_key(position, bindings);
    Subject *subject = g_hash_table_lookup(watchers->subjects, key);
    if (subject)
        return subject;
    const Monitor *monitor = watchers->monitors->pdata[position];
    run->inquiry->grounder->bindings = *bindings;
    subject =
        pool_alloc(run->pool, 1, sizeof(Subject) + monitor->instance_variables * sizeof(Value));
    *subject = (Subject){.monitor = monitor,
                         .position = position,
                         .context = inquiry_ground(run->inquiry, monitor->context, 0),
                         .sentry.owner = subject};
    Lit rule = subject->context != NO_LIT && subject->context != LIT_FALSE
                   ? inquiry_ground(run->inquiry, monitor->formula, 0)
                   : LIT_TRUE;
    if (subject->context == NO_LIT || rule == NO_LIT) {
        *(run->inquiry->grounder->exhausted ? &run->undecided : &run->refused) = true;
        run->stopped = true;
        return NULL;
    }
    subject->sentry.lit = lit_flip(rule, monitor->mode == MONITOR_NEVER);
    FOR_INDEX (slot, monitor->instance_variables)
        subject->values[slot] = bindings->of[slot];
    store(watchers, watchers->subjects, key, subject);
    list_add(watchers->known, subject);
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
    if (!grounder_spend(grounder, SUBJECT_COST))
        return false;
    const Subject *subject =
        watchers_subject(gathering->watchers, gathering->position, &grounder->bindings);
    if (subject)
        list_add(gathering->subjects, subject);
    return subject != NULL;
}

const GPtrArray *watchers_subjects(Watchers *watchers, uint32_t position,
                                   const Bindings *bindings) {
    g_autoptr(GBytes) key = bindings_key(position, bindings);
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

void watchers_conclude(Watchers *watchers, Instance *instance, MonitorVerdict verdict) {
    members_add(watchers->concluded, instance, verdict);
    instance->ended = true;
}

static void announce(Watchers *watchers, const Instance *instance, MonitorVerdict verdict) {
    Run *run = watchers->run;
    Subject *subject = instance->subject;
    run_announce(run, (RunItem){.kind = ITEM_VERDICT,
                                .monitor = subject->monitor,
                                .verdict = verdict,
                                .bindings = subject->values});
    run->missed |= verdict == MONITOR_VIOLATED;
    run->undecided |= verdict == MONITOR_UNCERTAIN;
    Repair repair = {subject,
                     verdict == MONITOR_VIOLATED ? subject->monitor->on_violation
                                                 : subject->monitor->on_broken,
                     instance->by_repair};
    if ((verdict == MONITOR_VIOLATED || verdict == MONITOR_BROKEN) && repair.options->len > 0 &&
        !run->model.settings.no_repair)
        g_array_append_val(watchers->repairs, repair);
}

void watchers_announce(Watchers *watchers) {
    members_sort(watchers->concluded);
    FOR_INDEX (i, watchers->concluded->len) {
        Member member = AT(watchers->concluded, Member, i);
        announce(watchers, member.instance, member.verdict);
    }
    watchers->concluded->len = 0;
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

static void show_event(void *owner, const GArray *occurrences, void *context) {
    Instance *instance = owner;
    Watchers *watchers = context;
    const Signature *signature = watchers->run->model.theory->signature;
    const Monitor *monitor = instance->subject->monitor;
    if (watchers->run->time < instance->start)
        return;
    list_add(watchers->moved, instance);
    Bindings bindings = subject_bindings(instance->subject);
    if (!instance->armed)
        instance->armed = pattern_advance(signature, monitor->expected, &instance->expected_awaits,
                                          &bindings, occurrences, &instance->doubtful);
    if (!monitor->broken_by)
        return;
    bool may_be_broken = pattern_advance(signature, monitor->broken_by, &instance->broken_may_await,
                                         &bindings, occurrences, &(bool){false});
    if (pattern_advance(signature, monitor->broken_by, &instance->broken_awaits, &bindings,
                        occurrences, NULL) &&
        watchers_confirm(watchers, instance))
        watchers_conclude(watchers, instance, MONITOR_BROKEN);
    instance->doubtful |= may_be_broken;
}

void watchers_see(Watchers *watchers, const GArray *occurrences) {
    if (watchers->monitors->len == 0)
        return;
    watchers_merge_twins(watchers);
    g_ptr_array_set_size(watchers->moved, 0);
    waiters_visit(watchers->awaiting_event, occurrences, show_event, watchers);
    watchers_announce(watchers);
    FOR_EACH (Instance, instance, watchers->moved)
        instance_settle(watchers, instance);
    watchers_trigger(watchers, occurrences);
}
