// The timers' part of a saved run.
#include "run/timer/timers.h"

static int compare_serials(gconstpointer left, gconstpointer right) {
    uint64_t first = ((const Spell *)left)->serial;
    uint64_t second = ((const Spell *)right)->serial;
    return (first > second) - (first < second);
}

void timers_save(const Timers *timers, json_t *saved) {
    const Signature *signature = timers->stepper->description->signature;
    json_t *digests = json_array();
    FOR_EACH (const Timer, timer, timers->rules) {
        g_autofree char *digest = statement_digest(signature, timer->term, timer->variables);
        json_array_append_new(digests, json_string(digest));
    }
    json_t *spells = json_array();
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(timers->spells), compare_serials);
    for (const GList *link = sorted; link; link = link->next) {
        const Spell *spell = link->data;
        const Timer *timer = timers->rules->pdata[spell->key.position];
        json_array_append_new(
            spells, json_pack("{sisososo*}", "timer", (int)spell->key.position, "bindings",
                              saved_bindings(signature, timer->variables, &spell->key), "due",
                              spell->due == FOR_EVER ? json_null() : json_integer(spell->due),
                              "line", spell->line ? json_integer(spell->line) : NULL));
    }
    json_object_set_new(saved, timers->names.rules, digests);
    json_object_set_new(saved, timers->names.spells, spells);
}

static bool read_spell(Timers *timers, json_t *saved, int64_t time) {
    json_int_t position = -1, line = 0;
    json_t *values = NULL, *due = NULL;
    if (json_unpack(saved, "{sIsosos?I}", "timer", &position, "bindings", &values, "due", &due,
                    "line", &line) != 0 ||
        line < 0 || position < 0 || position >= timers->rules->len ||
        (!json_is_null(due) && (!json_is_integer(due) || !is_time(json_integer_value(due)) ||
                                json_integer_value(due) < time)))
        return false;
    const Timer *timer = timers->rules->pdata[position];
    Slots slots = first_slots(timer->variables->len);
    Bindings bindings;
    if (!saved_bindings_read(timers->stepper->description->signature, timer->variables, values,
                             &bindings) ||
        bindings.bound != slots)
        return false;
    Test *test = timers->stepper->test_new(timers->stepper, timer->condition, &bindings, false);
    if (!test)
        return false;
    bool holds = timer_runs(timer, timers->stepper->truth(timers->stepper, test));
    timers->stepper->test_free(timers->stepper, test);
    // It is cancelled if a change of the laws has made its condition false.
    if (!holds)
        return true;
    Spell *spell = spell_add(timers, (BindingKey){(uint32_t)position, slots, bindings.of});
    if (spell)
        spell_schedule(timers, spell, json_is_null(due) ? FOR_EVER : json_integer_value(due), line);
    return spell != NULL;
}

const char *timers_restore(Timers *timers, Pool *pool, json_t *saved, int64_t time) {
    const json_t *digests = json_object_get(saved, timers->names.rules);
    size_t count = json_array_size(digests);
    if (count != timers->rules->len)
        return pool_printf(
            pool, "it does not fit this run: it was saved with %zu %s%s, and there are now %u",
            count, timers->names.noun, count == 1 ? "" : "s", timers->rules->len);
    FOR_INDEX (i, count) {
        const Timer *timer = timers->rules->pdata[i];
        g_autofree char *digest = statement_digest(timers->stepper->description->signature,
                                                   timer->term, timer->variables);
        if (g_strcmp0(json_string_value(json_array_get(digests, i)), digest) != 0)
            return pool_printf(
                pool, "it does not fit this run: the %s of '%s' has changed since it was saved",
                timers->names.noun, timer->action->family->name);
    }
    const json_t *spells = json_object_get(saved, timers->names.spells);
    FOR_INDEX (i, json_array_size(spells)) {
        if (!read_spell(timers, json_array_get(spells, i), time))
            return pool_printf(
                pool,
                "the saved state is damaged (a %s is wrong, or has values that this spec lacks)",
                timers->names.noun);
    }
    return NULL;
}
