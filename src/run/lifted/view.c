#include "run/lifted/view.h"

#include "run/lifted/translate.h"

// Finds the constants of a defined family that a step has given a value.
typedef struct {
    const Predicate *predicate;
    JoinPlan *plan;
    GPtrArray *arguments;
    const Form *value;
    bool has_warned;
} Change;

struct View {
    const Schema *schema;
    const Display *display;
    bool *may_show;    // by family
    GArray *changes;   // of Change; NULL until they are first asked for
    Change *change;    // whose plan is running
    GArray *listed;    // of FluentValues
    uint32_t room;     // of that array
    GArray *arguments; // of those that have no entry, one after another
};

View *lifted_view_new(const Schema *schema) {
    const GPtrArray *families = schema->description->signature->families;
    View *view =
        POOL_INIT(schema->pool, View, .schema = schema, .display = &schema->description->display,
                  .may_show = POOL_MANY(schema->pool, bool, families->len),
                  .listed = pool_array(schema->pool, sizeof(FluentValues)),
                  .arguments = pool_array(schema->pool, sizeof(Value)));
    FOR_EACH (const Family, family, families)
        view->may_show[family->index] =
            !kind_is_action(family->kind) && display_may_show(view->display, family);
    return view;
}

static void list_entry(View *view, const Table *table, const Entry *entry, Value value,
                       Value former) {
    if (display_shows_all(view->display, table->family) ||
        display_shows(view->display, entry_constant(table, entry)))
        REFILL(view->listed, &view->room, FluentValues, entry_constant(table, entry), 1, value,
               NULL, former);
}

// The arguments are copied, and `finish` points to them.
static void list(View *view, Ground constant, Value value, Value former) {
    if (!display_shows(view->display, constant))
        return;
    g_array_append_vals(view->arguments, constant.arguments, constant.family->arity);
    constant.arguments = NULL;
    REFILL(view->listed, &view->room, FluentValues, constant, 1, value, NULL, former);
}

// Only now does the array of arguments stay where it is.
static inline const GArray *finish(View *view, bool is_in_order) {
    for (uint32_t i = 0, next = 0; next < view->arguments->len; i++) {
        Ground *constant = &AT(view->listed, FluentValues, i).constant;
        if (constant->arguments)
            continue;
        constant->arguments = &AT(view->arguments, Value, next);
        next += constant->family->arity;
    }
    if (!is_in_order && view->listed->len > 1)
        g_array_sort_with_data(view->listed, compare_grounds, view->schema->description->signature);
    return view->listed;
}

static void warn_of_omission(const View *view, const Family *family, const char *what) {
    report_warning(view->display->signature->reader.diagnostics, WARNING_UNLISTED, family->span,
                   "the report leaves out %s; ':- hide %s.' leaves out the rest too", what,
                   family->name);
}

static bool list_declared(Ground constant, void *context) {
    View *view = context;
    Value value = predicate_value(view->schema, predicate_of(view->schema, constant.family),
                                  constant.arguments);
    // What a .kb file alone declares exists only where it is true.
    if (!value_is_error(value) && !(constant.family->is_knowledge && value == VALUE_FALSE))
        list(view, constant, value, VALUE_UNDEFINED);
    return false;
}

// Returns whether it listed any.
static bool list_entries(View *view, const Table *table, bool only_undeclared) {
    uint32_t before = view->listed->len;
    Version version = table->database->versions[VERSION_CURRENT];
    for (const Entry *entry = tuples_next(&table->entries, NULL); entry;
         entry = tuples_next(&table->entries, entry)) {
        bool is_wanted = !only_undeclared;
        FOR_INDEX (i, table->arity)
            is_wanted |= sort_position(table->family->parameters[i],
                                       entry_arguments(table, entry)[i]) == NO_INDEX;
        if (is_wanted && entry->value[version] != table->base)
            list_entry(view, table, entry, entry->value[version], VALUE_UNDEFINED);
    }
    return view->listed->len > before;
}

const GArray *lifted_view_state(View *view) {
    const Signature *signature = view->display->signature;
    bool is_in_order = true;
    view->listed->len = view->arguments->len = 0;
    FOR_EACH (const Family, family, signature->families) {
        if (!view->may_show[family->index])
            continue;
        const Predicate *predicate = predicate_of(view->schema, family);
        int64_t count = sorts_tuple_count(family->parameters, family->arity);
        bool is_listable = count <= signature->reader.limits->of[LIMIT_ATOMS];
        if (!is_listable)
            warn_of_omission(view, family, "the opening values of this, as they are too many");
        else
            family_visit_constants(family, list_declared, view);
        if (predicate->table && list_entries(view, predicate->table, is_listable))
            is_in_order = false;
    }
    return finish(view, is_in_order);
}

static void add_change(View *view, const Predicate *predicate, const Form *value, bool rising) {
    Pool *pool = view->schema->pool;
    const Family *family = predicate->family;
    Compiler compiler = compiler_new(pool, view->schema, family->span, GUESS_OBJECTS);
    Change change = {predicate, NULL, pool_list(pool), rising ? value : form_truth(false), false};
    Reference reference = reference_to_any(&compiler, predicate, VERSION_AFTER, change.arguments);
    GPtrArray *wanted = pool_list(pool);
    g_ptr_array_extend(wanted, change.arguments, NULL, NULL);
    if (value->kind == FORM_REGISTER)
        list_add(wanted, value->variable);
    change.plan =
        compile_change(&compiler, translate_atom(&compiler, reference, value), rising, wanted);
    if (change.plan)
        g_array_append_val(view->changes, change);
    else
        warn_of_omission(view, family, "changes of this, as they are too many to find");
}

static void plan_changes(View *view) {
    const Signature *signature = view->display->signature;
    Pool *pool = view->schema->pool;
    view->changes = pool_array(pool, sizeof(Change));
    FOR_EACH (const Family, family, signature->families) {
        const Predicate *predicate = predicate_of(view->schema, family);
        if (!view->may_show[family->index] || predicate->is_fixed || predicate_is_stored(predicate))
            continue;
        if (family->domain != signature->boolean) {
            add_change(
                view, predicate,
                form_register(pool, register_new(pool, family->name, family->domain, family->span)),
                true);
            continue;
        }
        FOR_INDEX (rising, 2)
            add_change(view, predicate, form_truth(true), rising);
    }
}

static bool list_change(void *context) {
    View *view = context;
    Change *change = view->change;
    Database *database = view->schema->database;
    if (g_steal_pointer(&database->unnamed_witness)) {
        if (!change->has_warned)
            warn_of_omission(view, change->predicate->family,
                             "changes of this for objects that no stored fluent mentions");
        change->has_warned = true;
        return false;
    }
    Value arguments[MOST_ARGUMENTS];
    registers_read(change->arguments, arguments);
    database->versions[VERSION_CURRENT] = VERSION_BEFORE;
    Value former = predicate_value(view->schema, change->predicate, arguments);
    database->versions[VERSION_CURRENT] = VERSION_AFTER;
    list(view, (Ground){change->predicate->family, arguments, NO_INDEX},
         form_evaluate(database, change->value), former);
    return false;
}

const GArray *lifted_view_changes(View *view) {
    Database *database = view->schema->database;
    view->listed->len = view->arguments->len = 0;
    for (const Table *table = database->touched; table; table = table->next_touched) {
        if (!view->may_show[table->family->index] ||
            predicate_of(view->schema, table->family)->reads_initial)
            continue;
        for (const Entry *entry = table->touched; entry; entry = entry->next_touched) {
            if (entry->value[VERSION_AFTER] != entry->value[VERSION_BEFORE])
                list_entry(view, table, entry, entry->value[VERSION_AFTER],
                           entry->value[VERSION_BEFORE]);
        }
    }
    if (!view->changes)
        plan_changes(view);
    FOR_INDEX (i, view->changes->len) {
        view->change = &AT(view->changes, Change, i);
        database->unnamed_witness = NULL;
        if (plan_is_due(database, view->change->plan))
            database_note_fault(database,
                                plan_run_distinct(database, view->change->plan, list_change, view));
    }
    database->unnamed_witness = NULL;
    return finish(view, false);
}
