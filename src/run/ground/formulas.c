// Formulas on the ground stepper: each is ground to a literal, which is evaluated in every state.
#include "run/ground/ground.h"

struct Test {
    Watched watched;  // with the literal of a lasting test
    Subcircuit *part; // of any other
    GBytes *key;      // of a lasting test
};

// Identifies a formula with the values of these slots.
static GBytes *ground_key(const Expr *formula, const Bindings *bindings, Slots slots) {
    Value words[SLOT_COUNT + 1] = {(Value)(uintptr_t)formula};
    size_t count = 1;
    for (; slots; slots &= slots - 1)
        words[count++] = bindings->of[__builtin_ctzll(slots)];
    return g_bytes_new(words, count * sizeof(Value));
}

// Its gates stay in the circuit, so one that is freed is kept for when it is next asked for.
static Test *lasting_test_new(GroundStepper *stepper, const Expr *formula,
                              const Bindings *bindings) {
    g_autoptr(GBytes) key = ground_key(formula, bindings, bindings->bound);
    Test *spare = g_hash_table_lookup(stepper->spare_tests, key);
    if (spare) {
        g_hash_table_remove(stepper->spare_tests, key);
        return spare;
    }
    stepper->task->grounder->bindings = *bindings;
    Lit lit = task_ground(stepper->task, formula, 0);
    if (lit == NO_LIT)
        return NULL;
    return POOL_INIT(stepper->test_pool, Test, .watched.lit = lit,
                     .key = pool_adopt_bytes(stepper->test_pool, g_bytes_ref(key)));
}

static Test *test_new(Stepper *interface, const Expr *formula, const Bindings *bindings,
                      bool is_lasting) {
    GroundStepper *stepper = (GroundStepper *)interface;
    Task *task = stepper->task;
    if (is_lasting)
        return lasting_test_new(stepper, formula, bindings);
    g_autoptr(Pool) scratch = pool_new();
    uint32_t size = circuit_size(task->circuit);
    Grounder *grounder = grounder_new(scratch, stepper->model.theory);
    grounder->bindings = *bindings;
    grounder_restart(grounder, formula->span);
    Lit lit = ground_checked(grounder, formula);
    Test *test = lit == NO_LIT ? NULL : g_new0(Test, 1);
    if (test)
        test->part = subcircuit_extract(task->circuit, size, fold_lit(task->translator, lit));
    fold_reset(task->translator);
    circuit_truncate(task->circuit, size);
    return test;
}

static void test_free(Stepper *interface, Test *test) {
    if (!test->part) {
        test->watched.is_wanted = false;
        g_hash_table_insert(((GroundStepper *)interface)->spare_tests, test->key, test);
        return;
    }
    subcircuit_free(test->part);
    g_free(test);
}

static size_t test_size(const Test *test) {
    return test->part ? subcircuit_bytes(test->part) : 0;
}

// The gates of a test that is not lasting are in the circuit only until `withdraw`.
static Lit insert(const GroundStepper *stepper, const Test *test, uint32_t *size) {
    *size = circuit_size(stepper->task->circuit);
    return test->part ? subcircuit_insert(test->part, stepper->task->circuit) : test->watched.lit;
}

static void withdraw(GroundStepper *stepper, uint32_t size) {
    if (circuit_size(stepper->task->circuit) > size)
        fold_reset(stepper->states->evaluator);
    circuit_truncate(stepper->task->circuit, size);
}

static Truth truth(Stepper *interface, Test *test) {
    GroundStepper *stepper = (GroundStepper *)interface;
    uint32_t size = 0;
    Truth found = states_truth(stepper->states, insert(stepper, test, &size));
    withdraw(stepper, size);
    return found;
}

static bool observe(Stepper *interface, Test *test) {
    GroundStepper *stepper = (GroundStepper *)interface;
    States *states = stepper->states;
    uint32_t size = 0;
    Lit lit = insert(stepper, test, &size);
    states_begin(states);
    FOR_INDEX (row, states->row_count) {
        if (!states_satisfy(states, row, lit))
            continue;
        states_differ_as_row(states, row);
        states_end_state(states);
    }
    withdraw(stepper, size);
    if (states_collected(states) == 0)
        return false;
    ground_commit_states(stepper);
    return true;
}

static void watch(Stepper *interface, Test *test, void *owner) {
    g_assert(!test->part);
    test->watched.is_wanted = owner != NULL;
    if (!owner)
        return;
    test->watched.owner = owner;
    watcher_add(((GroundStepper *)interface)->watcher, &test->watched);
}

static void visit_changes(Stepper *interface, TruthVisitor *visit, void *context) {
    watcher_report(((GroundStepper *)interface)->watcher, visit, context);
}

static void values_of(Stepper *interface, Ground fluent, GArray *values) {
    GroundStepper *stepper = (GroundStepper *)interface;
    const Constant *constant = constant_at(interface->description->signature, fluent.index);
    FOR_INDEX (position, sort_size(constant->domain)) {
        Value value = sort_member(constant->domain, position);
        if (states_truth(stepper->states,
                         stepper->model.system->meaning[constant->first_atom + position]) !=
            TRUTH_FALSE)
            g_array_append_val(values, value);
    }
}

static uint32_t state_count(const Stepper *interface) {
    return ((const GroundStepper *)interface)->states->row_count;
}

static uint32_t picked_position(const void *context, uint32_t constant,
                                G_GNUC_UNUSED uint32_t step) {
    return ((const Trace *)context)->positions[constant];
}

// The state is filled in only when something is evaluated, as most that are picked are passed over.
static bool pick_state(Stepper *interface, uint32_t state, Test *test) {
    GroundStepper *stepper = (GroundStepper *)interface;
    uint32_t size = 0;
    bool holds = states_satisfy(stepper->states, state, insert(stepper, test, &size));
    withdraw(stepper, size);
    g_clear_pointer(&stepper->picked_pool, pool_free);
    stepper->picked_state = state;
    return holds;
}

static Grounder *evaluator(GroundStepper *stepper, const Bindings *bindings) {
    if (!stepper->picked_pool) {
        stepper->picked_pool = pool_new();
        stepper->picked = grounder_new(stepper->picked_pool, stepper->model.theory);
        stepper->picked->oracle = picked_position;
        stepper->picked->oracle_context =
            states_trace(stepper->states, stepper->picked_state, stepper->picked_pool);
    }
    grounder_restart(stepper->picked, NO_SPAN);
    stepper->picked->bindings = *bindings;
    return stepper->picked;
}

static Value evaluate(Stepper *interface, const Expr *expr, const Bindings *bindings) {
    Grounder *grounder = evaluator((GroundStepper *)interface, bindings);
    grounder->subject = expr->span;
    if (expr->kind >= EXPR_ATOM)
        return ground_formula(grounder, expr) == LIT_TRUE ? VALUE_TRUE : VALUE_FALSE;
    Cases cases = ground_term(grounder, expr);
    grounder->cases->len = cases.first;
    return cases.count == 1 ? case_at(grounder->cases, cases, 0).value : VALUE_UNDEFINED;
}

static bool keep_bindings(Grounder *grounder, Lit tests, void *found) {
    if (tests == LIT_TRUE)
        *(Bindings *)found = grounder->bindings;
    return tests != LIT_TRUE;
}

// Quantifiers are planned to be far cheaper than a join that finds nothing, so they are tried
// first.
static bool solve(Stepper *interface, const Expr *formula, const GPtrArray *variables,
                  Bindings *bindings) {
    g_autoptr(Pool) scratch = pool_new();
    if (evaluate(interface, plan_formula(scratch, expr_for_some(scratch, variables, formula)),
                 bindings) != VALUE_TRUE)
        return false;
    Join join = plan_join(scratch, formula, variables, ~(Slots)0);
    ground_join(evaluator((GroundStepper *)interface, bindings), &join, keep_bindings, bindings);
    return true;
}

void ground_add_formulas(Stepper *interface) {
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
