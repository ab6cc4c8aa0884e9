// Semi-naive bottom-up evaluation, one stratum at a time: each new tuple is joined once with each
// body goal that it matches.
#include "front/formats/datalog.h"

#include "base/components.h"

// A goal of a recursive rule. A new tuple that matches it runs the rule again.
typedef struct {
    const Clause *clause;
    const Term *goal;
} Trigger;

// What the solver keeps for a predicate. The tables go from the value at a position to a list.
typedef struct {
    GPtrArray *clauses;
    GHashTable **tuples;      // by position; each is made when it is first needed
    GHashTable **triggers;    // by position: the goals whose first ground argument is there
    GPtrArray *open_triggers; // the goals with no ground argument
} Index;

typedef struct {
    const Predicate *predicate;
    const Symbol *tuple;
} Fact;

typedef struct {
    const char *name;
    Value value;
} Assignment;

typedef struct {
    const Reader *reader;
    Pool *scratch;
    Program program;
    GHashTable *known; // of Symbol
    Index *indexes;    // by predicate
    GArray *assignments;
    GArray *delta;       // of Fact
    const Term *counter; // the `is` that last ran in a recursive rule of this stratum
} Solver;

// A body that is being run.
typedef struct {
    const Clause *clause;
    const GArray *goals;
    bool is_negated;     // its first solution ends it, and derives nothing
    const Term *trigger; // the goal that a new tuple has matched, and so set it off; or NULL
} Join;

static void fail(Solver *solver, const Term *term, const char *message) {
    report_error(solver->reader->diagnostics, term->span, "%s", message);
    solver->program.failed = true;
}

static void fail_arithmetic(Solver *solver, const Term *term, Value error) {
    report_arithmetic_error(solver->reader->diagnostics, solver->reader->limits, term->span, error);
    solver->program.failed = true;
}

// Only `is` makes new values, so only a recursion through it can pass every limit.
static void note_counter(const Solver *solver) {
    if (solver->counter)
        report_note(solver->reader->diagnostics, solver->counter->span,
                    "this makes new numbers in a recursion, which may never end; bound them with "
                    "a comparison, such as 'N < 100'");
}

static bool look_up(const Solver *solver, const Term *term, Value *value) {
    if (is_prolog_variable(term)) {
        FOR_VALUE (Assignment, assignment, solver->assignments) {
            *value = assignment.value;
            if (g_str_equal(assignment.name, term->name))
                return true;
        }
        return false;
    }
    Arithmetic operation;
    Value operands[2];
    if (!arithmetic_named(term->name, term->arity, &operation)) {
        *value = term_value(solver->reader->values, term);
        return !has_prolog_variable(term);
    }
    if (!look_up(solver, term->arguments[0], &operands[0]) ||
        !look_up(solver, term->arguments[term->arity - 1], &operands[1]))
        return false;
    *value = arithmetic_apply(solver->reader->values, operation, operands[0], operands[1]);
    return true;
}

static bool unify(Solver *solver, const Term *term, Value value) {
    Value known = 0;
    if (look_up(solver, term, &known))
        return known == value;
    Assignment assignment = {term->name, value};
    if (!term_is(term, "_", 0))
        g_array_append_val(solver->assignments, assignment);
    return true;
}

static bool unify_tuple(Solver *solver, const Term *atom, const Symbol *tuple) {
    g_assert(atom->arity == tuple->arity);
    FOR_INDEX (i, atom->arity) {
        if (!unify(solver, atom->arguments[i], tuple->arguments[i]))
            return false;
    }
    return true;
}

static void index_add(Solver *solver, GHashTable *table, Value value, const void *item) {
    GPtrArray *items = g_hash_table_lookup(table, GSIZE_TO_POINTER(value));
    if (!items) {
        items = pool_list(solver->scratch);
        g_hash_table_insert(table, GSIZE_TO_POINTER(value), items);
    }
    list_add(items, item);
}

// NULL if there are none.
static const GPtrArray *tuples_with(Solver *solver, const Predicate *predicate, uint32_t position,
                                    Value value) {
    GHashTable **table = &solver->indexes[predicate->index].tuples[position];
    if (!*table) {
        *table = pool_table(solver->scratch, NULL, NULL);
        FOR_EACH (const Symbol, tuple, predicate->tuples)
            index_add(solver, *table, tuple->arguments[position], tuple);
    }
    return g_hash_table_lookup(*table, GSIZE_TO_POINTER(value));
}

// The shortest indexed list that has every tuple which can match the goal; NULL if none can.
static const GPtrArray *candidates(Solver *solver, const Goal *goal) {
    const GPtrArray *fewest = goal->predicate->tuples;
    FOR_INDEX (i, goal->term->arity) {
        Value value = 0;
        if (!look_up(solver, goal->term->arguments[i], &value))
            continue;
        const GPtrArray *tuples = tuples_with(solver, goal->predicate, i, value);
        if (!tuples)
            return NULL;
        fewest = tuples->len < fewest->len ? tuples : fewest;
    }
    return fewest;
}

// Charges one join step to the limit on instances. It costs several of the grounder's steps, and
// more with many variables, whose lookup is linear.
static void spend_step(Solver *solver, const Clause *clause) {
    if (solver->program.failed)
        return;
    program_spend(&solver->program, solver->reader, 4 + solver->assignments->len / 8, clause->head);
    if (solver->program.failed)
        note_counter(solver);
}

static void derive(Solver *solver, const Clause *clause) {
    Predicate *predicate = clause->predicate;
    Value arguments[MOST_ARGUMENTS];
    FOR_INDEX (i, predicate->arity) {
        if (!look_up(solver, clause->head->arguments[i], &arguments[i]) ||
            value_is_error(arguments[i])) {
            fail(solver, clause->head->arguments[i],
                 "this has no value; expected each variable of the head in a positive goal of the "
                 "body, and of each of its alternatives");
            return;
        }
    }
    Symbol *tuple =
        values_intern(solver->reader->values, predicate->name, arguments, predicate->arity);
    if (!g_hash_table_add(solver->known, tuple))
        return;
    // Each fact becomes a Boolean constant, of two atoms.
    int64_t atoms = 2 * (int64_t)g_hash_table_size(solver->known);
    if (!solver->program.failed &&
        !reader_allows(solver->reader, LIMIT_ATOMS, atoms, clause->head->span,
                       "this gives too many facts")) {
        solver->program.failed = true;
        note_counter(solver);
    }
    list_add(predicate->tuples, tuple);
    list_add(predicate->sources, clause->head);
    APPEND(solver->delta, Fact, predicate, tuple);
    FOR_INDEX (i, predicate->arity) {
        GHashTable *table = solver->indexes[predicate->index].tuples[i];
        if (table)
            index_add(solver, table, tuple->arguments[i], tuple);
    }
}

static bool comparison_holds(Solver *solver, const Term *goal) {
    const Comparison *comparison = comparison_named(goal->name);
    Value sides[2] = {0};
    bool known[2];
    FOR_INDEX (i, 2)
        known[i] = look_up(solver, goal->arguments[i], &sides[i]);
    FOR_INDEX (i, 2) {
        if (!known[i] && known[1 - i] && !value_is_error(sides[1 - i]) &&
            equation_binds(goal, goal->arguments[i], goal->arguments[1 - i]))
            return unify(solver, goal->arguments[i], sides[1 - i]);
    }
    if (!known[0] || !known[1]) {
        fail(solver, goal,
             "a comparison only tests; expected each of its variables in a positive goal of the "
             "body, or on the left of 'is'");
        return false;
    }
    Value truth = relation_apply(solver->reader->values, comparison->relation,
                                 sides[comparison->swapped], sides[!comparison->swapped]);
    if (value_is_error(truth))
        fail_arithmetic(solver, goal, truth);
    return (truth == VALUE_TRUE) != comparison->negated;
}

static bool arithmetic_holds(Solver *solver, const Join *join, const Goal *goal) {
    const Term *left = goal->term->arguments[0];
    const Term *right = goal->term->arguments[1];
    Value value = 0, old = 0;
    bool is_known = look_up(solver, right, &value);
    bool binds = is_prolog_variable(left) && !look_up(solver, left, &old);
    if (binds && join->trigger && !join->is_negated)
        solver->counter = goal->term;
    if (binds && is_known && value_is_integer(value))
        return unify(solver, left, value);
    if (goal->kind == GOAL_EARLY_IS)
        return true;
    if (is_known && !binds)
        return comparison_holds(solver, goal->term);
    if (!is_known) {
        fail(solver, right,
             "this has no value; expected arithmetic on variables that other goals give values");
    } else if (value_is_error(value)) {
        fail_arithmetic(solver, right, value);
        if (value == VALUE_OVERFLOW)
            note_counter(solver);
    } else if (value_is_number(solver->reader->values, value)) {
        fail(solver, right, "this division is inexact; expected an integer, as '//' gives");
    } else {
        fail_arithmetic(solver, right, VALUE_NOT_A_NUMBER);
    }
    return false;
}

// The items of the list in a `member` goal, which the caller frees. They are read one by one, as a
// written list may be longer than any value.
static GArray *list_items(Solver *solver, const Term *list) {
    GArray *items = ARRAY_OF(Value);
    Value value = 0;
    if (!is_prolog_variable(list)) {
        for (uint32_t i = 0; i < list->arity && !solver->program.failed; i++) {
            if (!look_up(solver, list->arguments[i], &value))
                fail(solver, list->arguments[i],
                     "this has no value; expected another goal to give it one");
            else if (value_is_error(value))
                fail_arithmetic(solver, list->arguments[i], value);
            g_array_append_val(items, value);
        }
        return items;
    }
    if (!look_up(solver, list, &value)) {
        fail(solver, list, "this has no value; expected another goal to give it a list");
        return items;
    }
    // As in Prolog, what is not a list has no members.
    const Symbol *symbol =
        value_is_integer(value) ? NULL : value_symbol(solver->reader->values, value);
    if (symbol && g_str_equal(symbol->name, TERM_LIST))
        g_array_append_vals(items, symbol->arguments, symbol->arity);
    return items;
}

static bool join_from(Solver *solver, const Join *join, uint32_t position);

static bool join_atom(Solver *solver, const Join *join, uint32_t position) {
    const Goal *goal = &AT(join->goals, Goal, position);
    const GPtrArray *tuples = candidates(solver, goal);
    uint32_t assigned = solver->assignments->len;
    // The tuples that this join derives are left to a later round.
    uint32_t count = tuples ? tuples->len : 0;
    for (uint32_t i = 0; i < count && !solver->program.failed; i++) {
        bool fits = unify_tuple(solver, goal->term, tuples->pdata[i]);
        spend_step(solver, join->clause);
        if (fits && join_from(solver, join, position + 1))
            return true;
        g_array_set_size(solver->assignments, assigned);
    }
    return false;
}

static bool join_member(Solver *solver, const Join *join, uint32_t position) {
    const Term *goal = AT(join->goals, Goal, position).term;
    g_autoptr(GArray) items = list_items(solver, goal->arguments[1]);
    uint32_t assigned = solver->assignments->len;
    // Charged first, as reading the list is work even if its first item ends the join.
    FOR_INDEX (i, items->len)
        spend_step(solver, join->clause);
    for (uint32_t i = 0; i < items->len && !solver->program.failed; i++) {
        if (unify(solver, goal->arguments[0], AT(items, Value, i)) &&
            join_from(solver, join, position + 1))
            return true;
        g_array_set_size(solver->assignments, assigned);
    }
    return false;
}

static bool negation_holds(Solver *solver, const Join *outer, const Goal *goal) {
    uint32_t assigned = solver->assignments->len;
    FOR_EACH (const GArray, body, goal->bodies) {
        spend_step(solver, outer->clause);
        bool found = join_from(solver, &(Join){outer->clause, body, .is_negated = true}, 0);
        g_array_set_size(solver->assignments, assigned);
        if (found)
            return false;
    }
    return true;
}

// Runs the goals from this position on. Returns true as soon as a negated body has a solution.
static bool join_from(Solver *solver, const Join *join, uint32_t position) {
    g_assert(position <= join->goals->len);
    for (; position < join->goals->len && !solver->program.failed; position++) {
        const Goal *goal = &AT(join->goals, Goal, position);
        if (goal->kind == GOAL_ATOM && goal->term == join->trigger)
            continue;
        if (goal->kind == GOAL_ATOM)
            return join_atom(solver, join, position);
        if (goal->kind == GOAL_MEMBER)
            return join_member(solver, join, position);
        bool holds = goal->kind == GOAL_NEGATION     ? negation_holds(solver, join, goal)
                     : goal->kind == GOAL_COMPARISON ? comparison_holds(solver, goal->term)
                                                     : arithmetic_holds(solver, join, goal);
        spend_step(solver, join->clause);
        if (!holds)
            return false;
    }
    if (!join->is_negated && !solver->program.failed)
        derive(solver, join->clause);
    return join->is_negated;
}

static void add_trigger(Solver *solver, const Clause *clause, const Goal *goal) {
    g_assert(goal->predicate);
    Index *index = &solver->indexes[goal->predicate->index];
    const Trigger *trigger = POOL_INIT(solver->scratch, Trigger, clause, goal->term);
    FOR_INDEX (i, goal->term->arity) {
        const Term *argument = goal->term->arguments[i];
        if (has_prolog_variable(argument))
            continue;
        if (!index->triggers[i])
            index->triggers[i] = pool_table(solver->scratch, NULL, NULL);
        index_add(solver, index->triggers[i], term_value(solver->reader->values, argument),
                  trigger);
        return;
    }
    list_add(index->open_triggers, trigger);
}

// `triggers` may be NULL.
static void fire(Solver *solver, const GPtrArray *triggers, const Symbol *tuple) {
    if (!triggers)
        return;
    FOR_EACH (const Trigger, trigger, triggers) {
        if (solver->program.failed)
            return;
        g_array_set_size(solver->assignments, 0);
        if (unify_tuple(solver, trigger->goal, tuple))
            join_from(solver,
                      &(Join){trigger->clause, trigger->clause->goals, .trigger = trigger->goal},
                      0);
        spend_step(solver, trigger->clause);
    }
}

static void add_triggers(Solver *solver, const Clause *clause, const GArray *goals, bool is_negated,
                         const uint32_t *strata) {
    FOR_ELEMENT (const Goal, goal, goals) {
        if (goal->kind == GOAL_NEGATION) {
            FOR_EACH (const GArray, body, goal->bodies)
                add_triggers(solver, clause, body, true, strata);
        }
        if (!goal->predicate || strata[goal->predicate->index] != strata[clause->predicate->index])
            continue;
        if (is_negated)
            fail(solver, goal->term,
                 "this negation is part of a recursion, so the rules have no least fixpoint");
        add_trigger(solver, clause, goal);
    }
}

static void solve_stratum(Solver *solver, const GPtrArray *clauses, const uint32_t *strata) {
    g_array_set_size(solver->delta, 0);
    solver->counter = NULL;
    FOR_EACH (const Clause, clause, clauses)
        add_triggers(solver, clause, clause->goals, false, strata);
    FOR_EACH (const Clause, clause, clauses) {
        g_array_set_size(solver->assignments, 0);
        join_from(solver, &(Join){.clause = clause, .goals = clause->goals}, 0);
    }
    for (uint32_t next = 0; next < solver->delta->len && !solver->program.failed; next++) {
        Fact fact = AT(solver->delta, Fact, next);
        const Index *index = &solver->indexes[fact.predicate->index];
        fire(solver, index->open_triggers, fact.tuple);
        FOR_INDEX (i, fact.tuple->arity) {
            if (index->triggers[i])
                fire(solver,
                     g_hash_table_lookup(index->triggers[i],
                                         GSIZE_TO_POINTER(fact.tuple->arguments[i])),
                     fact.tuple);
        }
    }
}

static void make_indexes(Solver *solver) {
    Pool *pool = solver->scratch;
    solver->indexes = POOL_MANY(pool, Index, solver->program.predicates->len);
    FOR_EACH (const Predicate, predicate, solver->program.predicates)
        solver->indexes[predicate->index] =
            (Index){pool_list(pool), POOL_MANY(pool, GHashTable *, predicate->arity),
                    POOL_MANY(pool, GHashTable *, predicate->arity), pool_list(pool)};
    FOR_EACH (const Clause, clause, solver->program.clauses)
        list_add(solver->indexes[clause->predicate->index].clauses, clause);
}

static void add_dependencies(GArray *edges, const Predicate *head, const GArray *goals) {
    FOR_ELEMENT (const Goal, goal, goals) {
        if (goal->predicate)
            edges_add(edges, head->index, goal->predicate->index);
        if (goal->kind != GOAL_NEGATION)
            continue;
        FOR_EACH (const GArray, body, goal->bodies)
            add_dependencies(edges, head, body);
    }
}

static void solve_strata(Solver *solver) {
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    FOR_EACH (const Clause, clause, solver->program.clauses)
        add_dependencies(edges, clause->predicate, clause->goals);
    uint32_t count = solver->program.predicates->len;
    Components strata = components_find(solver->scratch, count, edges);
    make_indexes(solver);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        end = components_end(strata, start, count);
        g_autoptr(GPtrArray) clauses = g_ptr_array_new();
        for (uint32_t i = start; i < end; i++)
            g_ptr_array_extend(clauses, solver->indexes[strata.order[i]].clauses, NULL, NULL);
        solve_stratum(solver, clauses, strata.component);
    }
}

GPtrArray *datalog_solve(const Reader *reader, const GPtrArray *clauses) {
    g_autoptr(Pool) scratch = pool_new();
    Solver solver = {.reader = reader,
                     .scratch = scratch,
                     .program = clauses_read(reader, scratch, clauses),
                     .known = pool_table(scratch, NULL, NULL),
                     .assignments = pool_array(scratch, sizeof(Assignment)),
                     .delta = pool_array(scratch, sizeof(Fact))};
    if (!solver.program.failed)
        solve_strata(&solver);
    return solver.program.predicates;
}
