// A timer has one duration, so its spells fall due in the order in which they started, and a queue
// for each timer is enough.
#include "run/timer/timers.h"

Timers *timers_new(Pool *pool, Stepper *stepper, const GPtrArray *rules, TimerNames names) {
    GHashTable *spells = g_hash_table_new_full(binding_key_hash, binding_key_equal, g_free, NULL);
    Timers *timers =
        POOL_INIT(pool, Timers, .stepper = stepper, .rules = rules, .names = names,
                  .finders = POOL_MANY(pool, Finder *, rules->len),
                  .running = POOL_MANY(pool, GQueue, rules->len),
                  .spells = pool_adopt(pool, spells, (GDestroyNotify)g_hash_table_unref),
                  .starting = pool_list(pool));
    FOR_INDEX (position, rules->len) {
        const Timer *timer = rules->pdata[position];
        timers->finders[position] =
            stepper->finder_new(stepper, timer->condition, timer->variables, 0);
        if (!timers->finders[position])
            return NULL;
    }
    return timers;
}

Spell *spell_add(Timers *timers, BindingKey key) {
    if (g_hash_table_contains(timers->spells, &key))
        return NULL;
    Spell *spell =
        g_malloc(sizeof(Spell) + (size_t)__builtin_popcountll(key.slots) * sizeof(Value));
    *spell = (Spell){.due = FOR_EVER, .link.data = spell};
    spell->key = binding_key_keep(key, spell->values);
    g_hash_table_add(timers->spells, spell);
    return spell;
}

// Only a spell from before time 0 is due before an earlier one, which counts from the outset.
void spell_schedule(Timers *timers, Spell *spell, int64_t due, int64_t line) {
    spell->line = line;
    spell->due = due;
    spell->serial = timers->started++;
    if (due == FOR_EVER)
        return;
    GQueue *queue = &timers->running[spell->key.position];
    GList *before = queue->tail;
    while (before && ((const Spell *)before->data)->due > due)
        before = before->prev;
    g_queue_insert_after_link(queue, before, &spell->link);
}

static void unschedule(Timers *timers, Spell *spell) {
    if (spell->due != FOR_EVER)
        g_queue_unlink(&timers->running[spell->key.position], &spell->link);
    spell->due = FOR_EVER;
}

static void take_change(const Bindings *bindings, Truth truth, void *context) {
    Timers *timers = context;
    const Timer *timer = timers->rules->pdata[timers->position];
    BindingKey key = {timers->position, first_slots(timer->variables->len), bindings->of};
    if (timer_runs(timer, truth)) {
        Spell *spell = spell_add(timers, key);
        if (spell)
            list_add(timers->starting, spell);
        return;
    }
    Spell *spell = g_hash_table_lookup(timers->spells, &key);
    if (!spell)
        return;
    unschedule(timers, spell);
    g_hash_table_remove(timers->spells, spell);
}

static int compare_spells(gconstpointer left, gconstpointer right, gpointer context) {
    const Timers *timers = context;
    const Timer *timer = timers->rules->pdata[timers->position];
    return binding_key_compare(timers->stepper->description->signature->reader.values,
                               timer->variables, *(const BindingKey *const *)left,
                               *(const BindingKey *const *)right);
}

void timers_follow(Timers *timers, int64_t time, int64_t line) {
    FOR_INDEX (position, timers->rules->len) {
        timers->position = position;
        timers->stepper->find_changes(timers->stepper, timers->finders[position], take_change,
                                      timers);
        if (timers->starting->len == 0)
            continue;
        if (timers->starting->len > 1)
            g_ptr_array_sort_with_data(timers->starting, compare_spells, timers);
        FOR_EACH (Spell, spell, timers->starting)
            spell_schedule(timers, spell,
                           time + ((const Timer *)timers->rules->pdata[position])->duration, line);
        timers->starting->len = 0;
    }
}

// A spell that counts from the outset may have a smaller serial than one that started before it.
static bool is_earlier(const Timers *timers, const Spell *spell, const Spell *other) {
    if (spell->due != other->due)
        return spell->due < other->due;
    int64_t duration = ((const Timer *)timers->rules->pdata[spell->key.position])->duration;
    int64_t other_duration = ((const Timer *)timers->rules->pdata[other->key.position])->duration;
    return duration != other_duration ? duration > other_duration : spell->serial < other->serial;
}

static Spell *earliest(const Timers *timers) {
    Spell *first = NULL;
    FOR_INDEX (position, timers->rules->len) {
        const GList *head = timers->running[position].head;
        if (head && (!first || is_earlier(timers, head->data, first)))
            first = head->data;
    }
    return first;
}

int64_t timers_next(const Timers *timers) {
    const Spell *spell = earliest(timers);
    return spell ? spell->due : FOR_EVER;
}

BindingKey timers_take(Timers *timers, int64_t *line) {
    Spell *spell = earliest(timers);
    g_assert(spell);
    unschedule(timers, spell);
    *line = spell->line;
    return spell->key;
}

bool timers_have_expired(const Timers *timers, BindingKey key, int64_t time) {
    const Spell *spell = g_hash_table_lookup(timers->spells, &key);
    return spell && (spell->due == FOR_EVER || spell->due <= time);
}

void timers_restart(Timers *timers, BindingKey key, int64_t time, int64_t line) {
    Spell *spell = g_hash_table_lookup(timers->spells, &key);
    if (!spell)
        return;
    unschedule(timers, spell);
    spell_schedule(timers, spell,
                   time + ((const Timer *)timers->rules->pdata[key.position])->duration, line);
}

void timers_visit_values(const Timers *timers, ValueVisitor *visit, void *context) {
    FOR_KEY (const BindingKey, spell, timers->spells)
        binding_key_visit(spell, visit, context);
}
