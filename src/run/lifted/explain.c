// Explanations on the lifted stepper. What is impossible is explained from the instance of a law
// that failed: the facts that decide its formula, and in turn what caused each of those.
#include "run/lifted/lifted.h"

enum { MOST_PARTS = 40, MOST_ADDENDS = 8 };

typedef struct {
    LiftedStepper *stepper;
    Pool *pool;
    Span place;    // of the event
    bool at_start; // there is no event
    GArray *parts;
    GHashTable *seen; // the texts of the parts, and of the constants that have been explained
} Explainer;

static bool is_fixed(const Stepper *interface, Ground constant) {
    return predicate_of(((const LiftedStepper *)interface)->schema, constant.family)->is_fixed;
}

static Origin *origin_of(Stepper *interface, Ground fluent) {
    if (!kind_is_simple(fluent.family->kind))
        return NULL;
    Table *table = predicate_of(((LiftedStepper *)interface)->schema, fluent.family)->table;
    Entry *entry = table->keeps_origins ? table_entry(table, fluent.arguments)
                                        : tuples_find(&table->entries, fluent.arguments);
    if (entry)
        entry->is_kept |= table->keeps_origins;
    // One with the base value is there only until the step is settled.
    bool stays = entry && (entry->is_kept ||
                           entry->value[table->database->versions[VERSION_CURRENT]] != table->base);
    return stays ? &entry->origin : NULL;
}

// Returns whether it is new, and there is room for more.
static bool add_part(Explainer *explainer, ConflictPartKind kind, Span span, const char *text) {
    ConflictPart part = {kind, span_as_typed(span), text};
    if (explainer->parts->len >= MOST_PARTS || !g_hash_table_add(explainer->seen, (char *)text))
        return false;
    g_array_append_val(explainer->parts, part);
    return true;
}

static void add_law(Explainer *explainer, const Law *law) {
    add_part(explainer, CONFLICT_LAW, law->span, conflict_law_text(explainer->pool, law));
}

static void add_literal(Explainer *explainer, const LiteralLaw *literal) {
    if (literal->law)
        add_law(explainer, literal->law);
    else
        add_part(explainer, CONFLICT_PREMISE, literal->span,
                 pool_adopt(explainer->pool, span_quote(span_as_typed(literal->span)), g_free));
}

static char *atom_words(const Explainer *explainer, Ground constant, Value value) {
    GString *text = pool_text(explainer->pool);
    ground_print_atom(explainer->stepper->database->signature, constant, value, text);
    return text->str;
}

static void explain_form(Explainer *explainer, const Form *form);

// What is planned here stays with the task's forms, so it comes from the stepper's pool.
static Compiler lasting_compiler(const Explainer *explainer) {
    return compiler_new(explainer->stepper->pool, explainer->stepper->schema, NO_SPAN,
                        GUESS_ANYTHING);
}

typedef struct {
    Explainer *explainer;
    const StepTask *task;
    Value value; // that the instance must give; or VALUE_UNDEFINED
} Causing;

static bool explain_instance(void *context) {
    const Causing *causing = context;
    const Instance *instance = &causing->task->instance;
    Explainer *explainer = causing->explainer;
    if (causing->value != VALUE_UNDEFINED &&
        form_evaluate(explainer->stepper->database, instance->value) != causing->value)
        return false;
    add_literal(explainer, causing->task->literal);
    explain_form(explainer, instance->body);
    explain_form(explainer, instance->value);
    return causing->value != VALUE_UNDEFINED || explainer->parts->len >= MOST_PARTS;
}

// Explains the instances of a task's law that have this constant as their head.
static void explain_causes(Explainer *explainer, StepTask *task, Ground constant, Value value) {
    if (!task->head_arguments) {
        Compiler compiler = lasting_compiler(explainer);
        task->head_arguments = pool_list(compiler.pool);
        Reference any =
            reference_to_any(&compiler, task->predicate, VERSION_AFTER, task->head_arguments);
        const Form *formula = task->instance.body;
        FOR_INDEX (i, constant.family->arity)
            formula = form_and(
                compiler.pool,
                form_equal(compiler.pool, task->instance.head.arguments[i], any.arguments[i]),
                formula);
        task->causes =
            compile_plan(&compiler, formula, task->head_arguments, task->instance.head_registers);
    }
    FOR_INDEX (i, constant.family->arity)
        ((Register *)task->head_arguments->pdata[i])->value = constant.arguments[i];
    if (task->causes)
        plan_run(explainer->stepper->database, task->causes, explain_instance,
                 &(Causing){explainer, task, value});
}

static void explain_earlier_value(Explainer *explainer, Ground constant) {
    const Schema *schema = explainer->stepper->schema;
    const Origin *origin = origin_of(&explainer->stepper->interface, constant);
    Value value =
        predicate_value(schema, predicate_of(schema, constant.family), constant.arguments);
    add_part(explainer, CONFLICT_PREMISE, NO_SPAN,
             pool_printf(explainer->pool, "%s%s", atom_words(explainer, constant, value),
                         origin ? origin_words(explainer->pool, origin) : ""));
}

// Quotes the literals that give the constant a value, whichever it is.
static void explain_by_literals(Explainer *explainer, const GPtrArray *literals, Ground constant) {
    const Schema *schema = explainer->stepper->schema;
    const Form *arguments[MOST_ARGUMENTS];
    FOR_INDEX (i, constant.family->arity)
        arguments[i] = form_value(explainer->pool, constant.arguments[i]);
    Reference reference = {predicate_of(schema, constant.family), arguments, VERSION_AFTER};
    FOR_EACH (const LiteralLaw, literal, literals) {
        if (literal->constant->family != constant.family)
            continue;
        Compiler compiler = compiler_new(explainer->pool, schema, NO_SPAN, GUESS_ANYTHING);
        const JoinPlan *plan = compile_plan(
            &compiler,
            translate_causes(&compiler, &(GPtrArray){(gpointer *)&literal, 1}, reference, NULL),
            NULL, NULL);
        if (plan && plan_run(schema->database, plan, NULL, NULL) == VALUE_TRUE)
            add_literal(explainer, literal);
    }
}

static void explain_sum(Explainer *explainer, const Predicate *predicate, Ground constant) {
    explain_earlier_value(explainer, constant);
    add_law(explainer, predicate->declaration);
    FOR_EACH (StepTask, task, explainer->stepper->step.program->tasks) {
        if (task->kind == TASK_CONTRIBUTE && task->predicate == predicate)
            explain_causes(explainer, task, constant, VALUE_UNDEFINED);
    }
}

static void explain_later_value(Explainer *explainer, Ground constant) {
    const Predicate *predicate = predicate_of(explainer->stepper->schema, constant.family);
    const Table *table = predicate->table;
    const Entry *entry = tuples_find(&table->entries, constant.arguments);
    Value value = entry ? entry->value[VERSION_AFTER] : table->base;
    const char *atom =
        atom_words(explainer, constant, value == VALUE_UNDEFINED ? VALUE_NONE : value);
    if (!g_hash_table_add(explainer->seen, pool_printf(explainer->pool, "\n%s", atom)))
        return;
    StepTask *cause = entry && entry->is_caused ? (StepTask *)entry->cause : NULL;
    if (table->is_fixed) {
        explain_by_literals(explainer, predicate->laws, constant);
    } else if (explainer->at_start && !(cause && cause->literal->law)) {
        explain_by_literals(explainer, explainer->stepper->start.literals, constant);
    } else if (constant.family->kind == KIND_ADDITIVE_FLUENT) {
        explain_sum(explainer, predicate, constant);
    } else if (cause && cause->literal) {
        explain_causes(explainer, cause, constant, value);
    } else if (table->is_action && entry && entry->is_caused && !cause) {
        add_part(explainer, CONFLICT_PREMISE, explainer->place, atom);
    } else if (predicate->inertia) {
        explain_earlier_value(explainer, constant);
        add_law(explainer, predicate->inertia);
    } else {
        bool is_false =
            constant.family->domain == table->database->signature->boolean && value == VALUE_FALSE;
        add_part(explainer, CONFLICT_NO_CAUSE, constant.family->span,
                 pool_printf(explainer->pool, "nothing causes %s%s here%s",
                             is_false ? "" : "another value than ",
                             is_false ? atom_words(explainer, constant, VALUE_TRUE) : atom,
                             predicate->is_exogenous ? " (the line does not name it)" : ""));
    }
}

static void explain_read(Explainer *explainer, const Form *read) {
    const Database *database = explainer->stepper->database;
    Value *arguments = POOL_MANY(explainer->pool, Value, read->count);
    if (form_evaluate_arguments(explainer->stepper->database, read, arguments) != VALUE_TRUE)
        return;
    Ground constant = ground_find(database->signature, read->table->family, arguments);
    if (constant.family && read->version == VERSION_BEFORE)
        explain_earlier_value(explainer, constant);
    else if (constant.family)
        explain_later_value(explainer, constant);
}

typedef struct {
    Explainer *explainer;
    const Form *body;
    uint32_t count;
} Addends;

static bool explain_addend(void *context) {
    Addends *addends = context;
    explain_form(addends->explainer, addends->body);
    return ++addends->count == MOST_ADDENDS;
}

// A conjunction that is false is explained by one conjunct, and a quantifier by its witness.
static void explain_form(Explainer *explainer, const Form *form) {
    Database *database = explainer->stepper->database;
    Compiler compiler = lasting_compiler(explainer);
    if (explainer->parts->len >= MOST_PARTS || !plan_within(&compiler.planner, form))
        return;
    if (form->kind == FORM_SUM) {
        plan_run(database, form->plan, explain_addend,
                 &(Addends){explainer, form->arguments[0], 0});
        return;
    }
    Value value = form_evaluate(database, form);
    if (form->law)
        add_law(explainer, form->law);
    if (form->kind == FORM_EXISTS && value != VALUE_TRUE)
        return;
    FOR_INDEX (i, form->count) {
        if (form->kind == FORM_AND && form_evaluate(database, form->arguments[i]) != value)
            continue;
        explain_form(explainer, form->arguments[i]);
        if (form->kind == FORM_AND && value == VALUE_FALSE)
            break;
    }
    if (form->kind == FORM_READ)
        explain_read(explainer, form);
}

static void explain_concurrency(Explainer *explainer, const Law *law) {
    uint32_t counted = 0;
    bool has_excepted = false;
    FOR_EACH (const Table, table, explainer->stepper->database->tables) {
        for (const Entry *entry = table->touched; entry && counted < 2;
             entry = entry->next_touched) {
            if (!concurrency_counts(law, table, entry))
                continue;
            bool is_excepted = concurrency_excepts(law, table, entry);
            if (is_excepted && has_excepted)
                continue;
            has_excepted |= is_excepted;
            counted++;
            explain_later_value(explainer, entry_constant(table, entry));
        }
    }
}

static void explain_task(Explainer *explainer, const StepTask *task) {
    if (task->literal)
        add_literal(explainer, task->literal);
    else if (task->fault)
        add_part(explainer, CONFLICT_NO_CAUSE, task->predicate->family->span, task->fault);
    else
        add_law(explainer, task->predicate->declaration);
    Value arguments[MOST_ARGUMENTS];
    Value value = VALUE_UNDEFINED;
    bool writes = task->kind == TASK_CAUSE || task->kind == TASK_RESTORE;
    if (writes && instance_evaluate(&task->instance, explainer->stepper->database, arguments,
                                    &value) != VALUE_TRUE) {
        add_part(explainer, CONFLICT_NO_CAUSE, task->predicate->family->span,
                 pool_printf(explainer->pool, "the law would take '%s' outside its sorts",
                             task->predicate->family->name));
        explain_form(explainer, task->instance.body);
        explain_form(explainer, task->instance.value);
    } else if (task->violation) {
        explain_form(explainer, task->violation);
    }
    if (task->kind == TASK_CHECK_CONCURRENCY) {
        g_assert(task->literal);
        explain_concurrency(explainer, task->literal->law);
    }
}

// Premises first, as the ground stepper lists them, and laws as they come in the text.
static int compare_parts(gconstpointer left, gconstpointer right) {
    const ConflictPart *first = left;
    const ConflictPart *second = right;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    if (first->span.source != second->span.source)
        return !first->span.source - !second->span.source;
    return compare_indices(&first->span.start, &second->span.start);
}

static Explainer explainer_new(Stepper *interface, Pool *pool, Span place, bool at_start) {
    return (Explainer){(LiftedStepper *)interface,
                       pool,
                       place,
                       at_start,
                       pool_array(pool, sizeof(ConflictPart)),
                       pool_table(pool, g_str_hash, g_str_equal)};
}

static const Conflict *conflict_of(const Explainer *explainer) {
    g_array_sort(explainer->parts, compare_parts);
    return POOL_INIT(explainer->pool, Conflict, !explainer->at_start, explainer->parts, false);
}

static const Conflict *explain_start(Stepper *interface, Pool *pool) {
    Explainer explainer = explainer_new(interface, pool, NO_SPAN, true);
    explain_task(&explainer, explainer.stepper->start.violated);
    return conflict_of(&explainer);
}

static const Conflict *explain_event(Stepper *interface, Pool *pool, const GArray *actions,
                                     Span place) {
    Explainer explainer = explainer_new(interface, pool, place, false);
    Failure failure = explainer.stepper->step.failure;
    if (failure.task)
        explain_task(&explainer, failure.task);
    if (!failure.about.family)
        return conflict_of(&explainer);
    FOR_INDEX (i, actions->len) {
        const Fact *named = &AT(actions, Fact, i);
        if (ground_equal(&named->constant, &failure.about))
            add_part(&explainer, CONFLICT_PREMISE, place,
                     atom_words(&explainer, named->constant, named->value));
    }
    explain_later_value(&explainer, failure.about);
    if (failure.about.family->kind == KIND_ATTRIBUTE)
        explain_later_value(
            &explainer, (Ground){failure.about.family->action, failure.about.arguments, NO_INDEX});
    return conflict_of(&explainer);
}

void lifted_add_explanations(Stepper *interface) {
    interface->is_fixed = is_fixed;
    interface->origin = origin_of;
    interface->explain_start = explain_start;
    interface->explain_event = explain_event;
}
