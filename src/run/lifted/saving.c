// Saving on the lifted stepper. A small family is saved whole, as the ground stepper saves it. Of
// any other, only what may differ from the initial state is saved.
#include "run/lifted/lifted.h"

static void add_fact(Pool *pool, GArray *facts, Ground constant, Value value) {
    Fact fact = {ground_keep(pool, constant), value, true};
    g_array_append_val(facts, fact);
}

typedef struct {
    const Schema *schema;
    Pool *pool;
    GArray *facts;
    const char *misfit;
} Saving;

static bool save_constant(Ground constant, void *context) {
    const Saving *saving = context;
    add_fact(saving->pool, saving->facts, constant,
             predicate_value(saving->schema, predicate_of(saving->schema, constant.family),
                             constant.arguments));
    return false;
}

static void get_states(Stepper *interface, Pool *pool, GArray *shared, GPtrArray *rows) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    lifted_settle(stepper);
    list_add(rows, pool_array(pool, sizeof(Fact)));
    FOR_EACH (const Table, table, stepper->database->tables) {
        if (!table->family || !kind_is_simple(table->family->kind))
            continue;
        if (table->keeps_origins) {
            family_visit_constants(table->family, save_constant,
                                   &(Saving){stepper->schema, pool, shared, NULL});
            continue;
        }
        for (const Entry *entry = tuples_next(&table->entries, NULL); entry;
             entry = tuples_next(&table->entries, entry))
            save_constant(entry_constant(table, entry),
                          &(Saving){stepper->schema, pool, shared, NULL});
    }
    g_array_sort_with_data(shared, compare_grounds, (Signature *)stepper->database->signature);
}

static const char *misfit(const Saving *saving, const char *before, Ground constant,
                          const char *after) {
    GString *text = g_string_append(
        g_string_append(pool_text(saving->pool), "it does not fit this spec, "), before);
    ground_print(saving->schema->description->signature, constant, text);
    return g_string_append(text, after)->str;
}

static bool note_if_missing(Ground constant, void *context) {
    Saving *saving = context;
    const Entry *entry = tuples_find(&predicate_of(saving->schema, constant.family)->table->entries,
                                     constant.arguments);
    if (!entry || !entry->is_touched)
        saving->misfit = misfit(saving, "as it has no value for ", constant, "");
    return saving->misfit != NULL;
}

// The ground stepper leaves out a fluent whose value the static laws fix.
static bool must_be_saved(const Predicate *predicate) {
    bool has_static_law =
        predicate->fallback != VALUE_UNDEFINED && predicate->family->domain->size == 1;
    FOR_EACH (const LiteralLaw, literal, predicate->laws)
        has_static_law |= literal->law->timing == TIMING_STATIC;
    return predicate->table && predicate->table->keeps_origins && !has_static_law;
}

static void load_fluents(Saving *saving, const GArray *facts) {
    FOR_INDEX (i, facts->len) {
        Fact fact = AT(facts, Fact, i);
        if (!kind_is_simple(fact.constant.family->kind))
            continue;
        Table *table = predicate_of(saving->schema, fact.constant.family)->table;
        Entry *entry = table_touch(table, fact.constant.arguments);
        entry->is_kept |= fact.value == table->base;
        entry_set(table, entry, VERSION_AFTER, fact.value);
    }
}

// The ground stepper saves a defined fluent if it cannot see that the laws determine it.
static void compare_others(Saving *saving, const GArray *facts) {
    for (uint32_t i = 0; !saving->misfit && i < facts->len; i++) {
        Fact fact = AT(facts, Fact, i);
        const Predicate *predicate = predicate_of(saving->schema, fact.constant.family);
        if (kind_is_action(fact.constant.family->kind) ||
            predicate_value(saving->schema, predicate, fact.constant.arguments) != fact.value)
            saving->misfit =
                misfit(saving, "in which ", fact.constant, " is no fluent that can vary");
    }
}

static const char *set_states(Stepper *interface, Pool *pool, const GArray *shared,
                              const GPtrArray *rows) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    if (rows->len > 1)
        return "it has several possible states, which takes --stepper ground";
    if (interface->start(interface) != OUTCOME_FOUND)
        return "it does not fit this spec, which gives no single initial state to compare it with";
    stepper->is_at_spec_start = false;
    FOR_EACH (Table, table, stepper->database->tables)
        table->has_event_texts = true; // the saved origins follow
    Saving saving = {stepper->schema, pool, NULL, NULL};
    load_fluents(&saving, shared);
    load_fluents(&saving, rows->pdata[0]);
    stepper->database->versions[VERSION_CURRENT] = VERSION_AFTER;
    compare_others(&saving, shared);
    compare_others(&saving, rows->pdata[0]);
    FOR_EACH (const Family, family, interface->description->signature->families) {
        if (!saving.misfit && must_be_saved(predicate_of(stepper->schema, family)))
            family_visit_constants(family, note_if_missing, &saving);
    }
    if (!saving.misfit && step_check_state(&stepper->step) != STEP_FROM_ALL)
        saving.misfit = "it does not fit this spec, as a saved state breaks a static law";
    lifted_settle(stepper);
    return saving.misfit;
}

void lifted_add_saving(Stepper *interface) {
    interface->get_states = get_states;
    interface->set_states = set_states;
}
