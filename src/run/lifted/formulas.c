// Formulas on the lifted stepper. The tests of one formula share a plan. Those that are watched are
// also rows of a table, which is joined with the formula's delta after each step.
#include "run/lifted/delta.h"
#include "run/lifted/lifted.h"

enum { BYTES_PER_NODE = 256, MOST_SOLUTIONS_COMPARED = 4096 };

typedef struct {
    Span span;
    GPtrArray *variables, *registers; // in the same order
    const Form *formula;
    JoinPlan *plan;
    Table *watched; // NULL until a test is
    JoinPlan *changes[2];
} Query;

struct Test {
    Query *query;
    Pool *pool;   // of the query, unless the test is lasting
    void *owner;  // NULL unless it is watched
    GList link;   // in the list of its entry, if it is watched
    GList change; // in the queue of changed tests, if its data is set
    Value values[];
};

void lifted_refuse(LiftedStepper *stepper, Obstacle obstacle) {
    report_obstacle(stepper->database->signature->reader.diagnostics, obstacle);
    stepper->interface.has_failed = true;
}

bool lifted_run(LiftedStepper *stepper, JoinPlan *plan, Yield *yield, void *context) {
    Database *database = stepper->database;
    database->unnamed_witness = NULL;
    Value outcome = yield ? plan_run_distinct(database, plan, yield, context)
                          : plan_run(database, plan, NULL, NULL);
    database_note_fault(database, outcome);
    if (database->unnamed_witness) {
        g_autoptr(Pool) scratch = pool_new();
        lifted_refuse(stepper,
                      unguarded_obstacle(scratch, g_steal_pointer(&database->unnamed_witness)));
    }
    return outcome == VALUE_TRUE;
}

static void add_free_variables(const Expr *expr, Slots *missing, GPtrArray *variables) {
    if (expr->kind == EXPR_VARIABLE && (*missing & expr->free)) {
        *missing &= ~expr->free;
        list_add(variables, expr->variable);
    }
    for (uint32_t i = 0; (*missing & expr->free) && i < expr->count; i++)
        add_free_variables(expr->arguments[i], missing, variables);
}

// NULL after an error. A formula that is asked only now and then may try every object.
static Query *query_new(LiftedStepper *stepper, Pool *pool, const Expr *formula, bool is_lasting) {
    Compiler compiler = compiler_new(pool, stepper->schema, formula->span,
                                     is_lasting ? GUESS_NOTHING : GUESS_OBJECTS);
    const Source *text = span_as_typed(formula->span).source;
    // A narrative's line is gone by the time that its test is used again.
    if (text && !is_lasting && !strchr(text->text, '\n')) {
        Source *copy = source_new(pool, text->name, text->text, text->length);
        copy->lines_before = text->lines_before;
        compiler.passing = text;
        compiler.kept = copy;
    }
    Scope scope = scope_at(VERSION_CURRENT);
    Query *query = POOL_INIT(pool, Query, .span = formula->span, .variables = pool_list(pool));
    add_free_variables(formula, &(Slots){formula->free}, query->variables);
    query->registers = scope_add_registers(&compiler, &scope, query->variables, formula);
    query->formula = translate_formula(&compiler, &scope, formula);
    query->plan = compile_plan(&compiler, query->formula, query->registers, NULL);
    if (query->plan)
        return query;
    report_obstacle(stepper->database->signature->reader.diagnostics, compiler.obstacle);
    return NULL;
}

static Test *test_new(Stepper *interface, const Expr *formula, const Bindings *bindings,
                      bool is_lasting) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    g_assert(!(formula->free & ~bindings->bound));
    g_autoptr(Pool) own = is_lasting ? NULL : pool_new();
    Query *query = is_lasting ? g_hash_table_lookup(stepper->queries, formula) : NULL;
    if (!query) {
        query = query_new(stepper, is_lasting ? stepper->pool : own, formula, is_lasting);
        if (!query)
            return NULL;
        if (is_lasting)
            g_hash_table_insert(stepper->queries, (Expr *)formula, query);
    }
    Test *test = g_malloc(sizeof(Test) + query->variables->len * sizeof(Value));
    *test = (Test){.query = query, .pool = g_steal_pointer(&own), .link.data = test};
    FOR_INDEX (i, query->variables->len)
        test->values[i] = bindings->of[((const Variable *)query->variables->pdata[i])->slot];
    return test;
}

static size_t test_size(const Test *test) {
    return test->pool ? (size_t)test->query->formula->size * BYTES_PER_NODE + 4096 : 0;
}

static Truth truth(Stepper *interface, Test *test) {
    FOR_INDEX (i, test->query->registers->len)
        ((Register *)test->query->registers->pdata[i])->value = test->values[i];
    return lifted_run((LiftedStepper *)interface, test->query->plan, NULL, NULL) ? TRUTH_TRUE
                                                                                 : TRUTH_FALSE;
}

static bool observe(Stepper *interface, Test *test) {
    lifted_settle((LiftedStepper *)interface);
    return truth(interface, test) == TRUTH_TRUE;
}

static void plan_watching(LiftedStepper *stepper, Query *query) {
    Pool *pool = stepper->pool;
    Compiler compiler = compiler_new(pool, stepper->schema, query->span, GUESS_NOTHING);
    query->watched = table_new(stepper->database, NULL, query->registers->len, VALUE_FALSE);
    const Form *arguments[SLOT_COUNT];
    FOR_INDEX (i, query->registers->len)
        arguments[i] = form_register(pool, query->registers->pdata[i]);
    const Form *is_watched = form_equal(
        pool, form_read(pool, query->watched, arguments, VERSION_AFTER), form_truth(true));
    FOR_INDEX (rising, 2) {
        query->changes[rising] = compile_delta(&compiler, delta_of(pool, query->formula, rising),
                                               is_watched, query->registers);
        g_assert(query->changes[rising]);
    }
    list_add(stepper->watched_queries, query);
}

static void watch(Stepper *interface, Test *test, void *owner) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    Query *query = test->query;
    bool was_watched = test->owner != NULL;
    test->owner = owner;
    if (was_watched == (owner != NULL))
        return;
    g_assert(!test->pool);
    if (!query->watched)
        plan_watching(stepper, query);
    Entry *entry = table_entry(query->watched, test->values);
    entry->tests = owner ? g_list_concat(&test->link, entry->tests)
                         : g_list_remove_link(entry->tests, &test->link);
    FOR_INDEX (version, 2)
        entry_set(query->watched, entry, version, entry->tests ? VALUE_TRUE : VALUE_FALSE);
    entry_release(query->watched, entry);
    if (g_steal_pointer(&test->change.data))
        g_queue_unlink(&stepper->changed_tests, &test->change);
}

static void test_free(Stepper *interface, Test *test) {
    watch(interface, test, NULL);
    pool_free(test->pool);
    g_free(test);
}

typedef struct {
    GQueue *changed;
    const Query *query;
} Following;

static bool note_changed_tests(void *context) {
    const Following *following = context;
    const Query *query = following->query;
    Value values[SLOT_COUNT];
    registers_read(query->registers, values);
    const Entry *entry = tuples_find(&query->watched->entries, values);
    for (const GList *link = entry->tests; link; link = link->next) {
        Test *test = link->data;
        if (test->change.data)
            continue;
        test->change.data = test;
        g_queue_push_tail_link(following->changed, &test->change);
    }
    return false;
}

void tests_follow(LiftedStepper *stepper) {
    Database *database = stepper->database;
    FOR_EACH (const Query, query, stepper->watched_queries) {
        for (uint32_t rising = 0; rising < 2 && query->watched->entries.count > 0; rising++) {
            if (plan_is_due(database, query->changes[rising]))
                database_note_fault(database,
                                    plan_run(database, query->changes[rising], note_changed_tests,
                                             &(Following){&stepper->changed_tests, query}));
        }
    }
}

static void visit_changes(Stepper *interface, TruthVisitor *visit, void *context) {
    GQueue *changed = &((LiftedStepper *)interface)->changed_tests;
    while (changed->head) {
        Test *test = g_steal_pointer(&g_queue_pop_head_link(changed)->data);
        visit(test->owner, truth(interface, test), context);
    }
}

static void values_of(Stepper *interface, Ground fluent, GArray *values) {
    const Schema *schema = ((LiftedStepper *)interface)->schema;
    Value value = predicate_value(schema, predicate_of(schema, fluent.family), fluent.arguments);
    database_note_fault(schema->database, value);
    value = value_is_error(value) ? VALUE_NONE : value;
    g_array_append_val(values, value);
}

static uint32_t state_count(G_GNUC_UNUSED const Stepper *interface) {
    return 1;
}

static bool pick_state(Stepper *interface, G_GNUC_UNUSED uint32_t state, Test *test) {
    return truth(interface, test) == TRUTH_TRUE;
}

static Scope scope_of_bindings(Pool *pool, const Bindings *bindings, Slots slots) {
    Scope scope = scope_at(VERSION_CURRENT);
    for (Slots rest = bindings->bound & slots; rest; rest &= rest - 1)
        scope.of[__builtin_ctzll(rest)] = form_value(pool, bindings->of[__builtin_ctzll(rest)]);
    return scope;
}

static Value evaluate(Stepper *interface, const Expr *expr, const Bindings *bindings) {
    const LiftedStepper *stepper = (LiftedStepper *)interface;
    g_autoptr(Pool) scratch = pool_new();
    Compiler compiler = compiler_new(scratch, stepper->schema, expr->span, GUESS_ANYTHING);
    Scope scope = scope_of_bindings(scratch, bindings, expr->free);
    bool is_formula = expr->kind >= EXPR_ATOM;
    Conditions conditions = conditions_new(scratch, false);
    GPtrArray *wanted = pool_list(scratch);
    Register *result = register_new(scratch, "_", NULL, expr->span);
    const Form *form = is_formula ? translate_formula(&compiler, &scope, expr)
                                  : translate_term(&compiler, &scope, expr, &conditions);
    if (!is_formula)
        list_add(wanted, result);
    list_add(conditions.formulas,
             is_formula ? form : form_equal(scratch, form_register(scratch, result), form));
    const JoinPlan *plan =
        compile_plan(&compiler, form_all(scratch, conditions.formulas), NULL, wanted);
    bool holds = plan && plan_run(stepper->database, plan, NULL, NULL) == VALUE_TRUE;
    if (is_formula)
        return holds ? VALUE_TRUE : VALUE_FALSE;
    return holds ? result->value : VALUE_UNDEFINED;
}

typedef struct {
    const Values *values;
    const GPtrArray *variables, *registers;
    Bindings *least;
    uint32_t count;
} Solutions;

static bool keep_least(void *context) {
    Solutions *solutions = context;
    int order = solutions->count++ == 0 ? -1 : 0;
    FOR_INDEX (i, solutions->variables->len) {
        const Variable *variable = solutions->variables->pdata[i];
        Value value = ((const Register *)solutions->registers->pdata[i])->value;
        order = order ? order
                      : sort_compare(solutions->values, variable->sort, value,
                                     solutions->least->of[variable->slot]);
        solutions->least->of[variable->slot] =
            order < 0 ? value : solutions->least->of[variable->slot];
        solutions->least->bound |= slot_of(variable);
    }
    return solutions->count == MOST_SOLUTIONS_COMPARED;
}

static bool solve(Stepper *interface, const Expr *formula, const GPtrArray *variables,
                  Bindings *bindings) {
    const LiftedStepper *stepper = (LiftedStepper *)interface;
    g_autoptr(Pool) scratch = pool_new();
    Compiler compiler = compiler_new(scratch, stepper->schema, formula->span, GUESS_ANYTHING);
    Slots sought = 0;
    FOR_EACH (const Variable, variable, variables)
        sought |= slot_of(variable);
    Scope scope = scope_of_bindings(scratch, bindings, ~sought);
    Solutions solutions = {stepper->database->signature->reader.values, variables,
                           scope_add_registers(&compiler, &scope, variables, formula), bindings, 0};
    const JoinPlan *plan = compile_plan(&compiler, translate_formula(&compiler, &scope, formula),
                                        NULL, solutions.registers);
    if (plan)
        plan_run(stepper->database, plan, keep_least, &solutions);
    return solutions.count > 0;
}

void lifted_add_formulas(Stepper *interface) {
    interface->test_new = test_new;
    interface->test_free = test_free;
    interface->test_size = test_size;
    interface->truth = truth;
    interface->observe = observe;
    interface->watch = watch;
    interface->visit_changes = visit_changes;
    interface->values_of = values_of;
    interface->state_count = state_count;
    interface->pick_state = pick_state;
    interface->evaluate = evaluate;
    interface->solve = solve;
}
