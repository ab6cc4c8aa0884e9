// Semi-naive bottom-up evaluation, one stratum at a time: each new tuple is joined once with each
// body goal that it matches.
#include "front/formats/datalog.h"

#include "base/components.h"

typedef struct {
    const Term *term;
    Predicate *predicate; // NULL for a comparison
    bool negated;
} Goal;

typedef struct {
    const Term *head;
    Predicate *predicate;
    GArray *goals; // the positive ones first, so that the others find their variables bound
} Clause;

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
    GPtrArray *predicates, *clauses;
    GHashTable *by_name;
    GHashTable *known; // of Symbol
    Index *indexes;    // by predicate
    GArray *assignments;
    GArray *delta; // of Fact
    int64_t steps;
    bool failed;
} Solver;

static bool is_variable(const Term *term) {
    bool quoted = strchr("'\"", term->span.source->text[term->span.start]) != NULL;
    return term_is_word(term) && !quoted &&
           (g_ascii_isupper(term->name[0]) || term->name[0] == '_');
}

static const Term *find_variable(const Term *term) {
    if (is_variable(term))
        return term;
    FOR_INDEX (i, term->arity) {
        const Term *found = find_variable(term->arguments[i]);
        if (found)
            return found;
    }
    return NULL;
}

static void fail(Solver *solver, const Term *term, const char *message) {
    report_error(solver->reader->diagnostics, term->span, "%s", message);
    solver->failed = true;
}

static Predicate *find_predicate(Solver *solver, const Term *atom, bool defining) {
    if (!term_is_application(atom) || atom->arity > MOST_ARGUMENTS || is_variable(atom)) {
        fail(solver, atom,
             "expected a predicate such as 'trusts(a,B)', a comparison or '\\+'; other Prolog "
             "goals are not supported");
        return NULL;
    }
    FOR_INDEX (i, atom->arity) {
        if (atom->arguments[i]->arity > 0 && find_variable(atom->arguments[i]))
            fail(solver, atom->arguments[i],
                 "rules are function-free; expected a variable or a ground term");
    }
    g_autofree char *key = g_strdup_printf("%s/%u", atom->name, atom->arity);
    Predicate *predicate = g_hash_table_lookup(solver->by_name, key);
    if (predicate)
        return predicate;
    if (!defining) {
        fail(solver, atom,
             "no fact or rule of a .kb file defines this predicate, and Prolog goals are not "
             "supported");
        return NULL;
    }
    Pool *pool = solver->reader->pool;
    predicate =
        POOL_INIT(pool, Predicate, .name = values_name(solver->reader->values, atom->name),
                  .arity = atom->arity, .index = solver->predicates->len, .first_head = atom,
                  .tuples = pool_list(pool), .sources = pool_list(pool));
    g_hash_table_insert(solver->by_name, pool_adopt(solver->scratch, g_steal_pointer(&key), g_free),
                        predicate);
    list_add(solver->predicates, predicate);
    return predicate;
}

static void read_goals(Solver *solver, Clause *clause, const Term *body) {
    g_autoptr(GPtrArray) terms = term_items(body, ",&");
    // The join recurses once for each goal.
    if (!reader_allows(solver->reader, LIMIT_NESTING, terms->len, body->span,
                       "this rule has too many goals")) {
        solver->failed = true;
        return;
    }
    clause->goals = pool_array(solver->scratch, sizeof(Goal));
    uint32_t positives = 0;
    FOR_EACH (const Term, term, terms) {
        Goal goal = {term_is(term, "not", 1) ? term->arguments[0] : term, NULL,
                     term_is(term, "not", 1)};
        if (term_is(term, "true", 0))
            continue;
        if (goal.term->arity != 2 || !comparison_named(goal.term->name))
            goal.predicate = find_predicate(solver, goal.term, false);
        uint32_t position = goal.predicate && !goal.negated ? positives++ : clause->goals->len;
        g_array_insert_val(clause->goals, position, goal);
    }
}

static bool look_up(const Solver *solver, const Term *term, Value *value) {
    if (is_variable(term)) {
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
        return !find_variable(term);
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
    solver->steps += 4 + solver->assignments->len / 8;
    if (!solver->failed)
        solver->failed = !reader_allows(solver->reader, LIMIT_INSTANCES, solver->steps,
                                        clause->head->span, "this rule has too many instances");
}

static void derive(Solver *solver, const Clause *clause) {
    Predicate *predicate = clause->predicate;
    Value arguments[MOST_ARGUMENTS];
    FOR_INDEX (i, predicate->arity) {
        if (!look_up(solver, clause->head->arguments[i], &arguments[i]) ||
            value_is_error(arguments[i])) {
            fail(solver, clause->head->arguments[i],
                 "this has no value; expected each variable of the head in a positive goal of the "
                 "body");
            return;
        }
    }
    Symbol *tuple =
        values_intern(solver->reader->values, predicate->name, arguments, predicate->arity);
    if (!g_hash_table_add(solver->known, tuple))
        return;
    // Each fact becomes a Boolean constant, of two atoms.
    int64_t atoms = 2 * (int64_t)g_hash_table_size(solver->known);
    solver->failed |= !reader_allows(solver->reader, LIMIT_ATOMS, atoms, clause->head->span,
                                     "this gives too many facts");
    list_add(predicate->tuples, tuple);
    list_add(predicate->sources, clause->head);
    APPEND(solver->delta, Fact, predicate, tuple);
    FOR_INDEX (i, predicate->arity) {
        GHashTable *table = solver->indexes[predicate->index].tuples[i];
        if (table)
            index_add(solver, table, tuple->arguments[i], tuple);
    }
}

static bool comparison_holds(Solver *solver, const Goal *goal) {
    const Comparison *comparison = comparison_named(goal->term->name);
    const Term *left = goal->term->arguments[0];
    const Term *right = goal->term->arguments[1];
    Value sides[2] = {0};
    bool right_known = look_up(solver, right, &sides[1]);
    if (right_known && term_is(goal->term, "=", 2) && !goal->negated && is_variable(left) &&
        right->arity == 0)
        return unify(solver, left, sides[1]);
    if (!right_known || !look_up(solver, left, &sides[0])) {
        fail(solver, goal->term,
             "a comparison only tests; expected each of its variables in a positive goal of the "
             "body");
        return false;
    }
    Value truth = relation_apply(solver->reader->values, comparison->relation,
                                 sides[comparison->swapped], sides[!comparison->swapped]);
    if (value_is_error(truth)) {
        report_arithmetic_error(solver->reader->diagnostics, solver->reader->limits,
                                goal->term->span, truth);
        solver->failed = true;
    }
    return ((truth == VALUE_TRUE) != comparison->negated) != goal->negated;
}

static void join(Solver *solver, const Clause *clause, uint32_t position) {
    g_assert(position <= clause->goals->len);
    if (position == clause->goals->len) {
        derive(solver, clause);
        return;
    }
    const Goal *goal = &AT(clause->goals, Goal, position);
    if (!goal->predicate) {
        spend_step(solver, clause);
        if (comparison_holds(solver, goal))
            join(solver, clause, position + 1);
        return;
    }
    const GPtrArray *tuples = candidates(solver, goal);
    uint32_t assigned = solver->assignments->len;
    bool matched = false;
    // The tuples that this join derives are left to a later round.
    uint32_t count = tuples ? tuples->len : 0;
    for (uint32_t i = 0; i < count && !solver->failed; i++) {
        bool fits = unify_tuple(solver, goal->term, tuples->pdata[i]);
        spend_step(solver, clause);
        if (fits && !goal->negated)
            join(solver, clause, position + 1);
        matched |= fits;
        g_array_set_size(solver->assignments, assigned);
    }
    if (goal->negated && !matched) {
        spend_step(solver, clause);
        join(solver, clause, position + 1);
    }
}

static void add_trigger(Solver *solver, const Clause *clause, const Goal *goal) {
    g_assert(goal->predicate);
    Index *index = &solver->indexes[goal->predicate->index];
    const Trigger *trigger = POOL_INIT(solver->scratch, Trigger, clause, goal->term);
    FOR_INDEX (i, goal->term->arity) {
        const Term *argument = goal->term->arguments[i];
        if (find_variable(argument))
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
        if (solver->failed)
            return;
        g_array_set_size(solver->assignments, 0);
        if (unify_tuple(solver, trigger->goal, tuple))
            join(solver, trigger->clause, 0);
        spend_step(solver, trigger->clause);
    }
}

static void solve_stratum(Solver *solver, const GPtrArray *clauses, const uint32_t *strata) {
    g_array_set_size(solver->delta, 0);
    FOR_EACH (const Clause, clause, clauses) {
        FOR_ELEMENT (const Goal, goal, clause->goals) {
            if (!goal->predicate ||
                strata[goal->predicate->index] != strata[clause->predicate->index])
                continue;
            if (goal->negated)
                fail(solver, goal->term,
                     "this negation is part of a recursion, so the rules have no least fixpoint");
            add_trigger(solver, clause, goal);
        }
    }
    for (uint32_t i = 0; i < clauses->len && !solver->failed; i++) {
        g_array_set_size(solver->assignments, 0);
        join(solver, clauses->pdata[i], 0);
    }
    for (uint32_t next = 0; next < solver->delta->len && !solver->failed; next++) {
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
    solver->indexes = POOL_MANY(pool, Index, solver->predicates->len);
    FOR_EACH (const Predicate, predicate, solver->predicates)
        solver->indexes[predicate->index] =
            (Index){pool_list(pool), POOL_MANY(pool, GHashTable *, predicate->arity),
                    POOL_MANY(pool, GHashTable *, predicate->arity), pool_list(pool)};
    FOR_EACH (const Clause, clause, solver->clauses)
        list_add(solver->indexes[clause->predicate->index].clauses, clause);
}

static void solve_strata(Solver *solver) {
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    FOR_EACH (const Clause, clause, solver->clauses) {
        FOR_VALUE (Goal, goal, clause->goals) {
            const Predicate *used = goal.predicate;
            if (used)
                edges_add(edges, clause->predicate->index, used->index);
        }
    }
    uint32_t count = solver->predicates->len;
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
                     .predicates = pool_list(reader->pool),
                     .clauses = pool_list(scratch),
                     .by_name = pool_table(scratch, g_str_hash, g_str_equal),
                     .known = pool_table(scratch, NULL, NULL),
                     .assignments = pool_array(scratch, sizeof(Assignment)),
                     .delta = pool_array(scratch, sizeof(Fact))};
    GArray *no_goals = pool_array(scratch, sizeof(Goal));
    FOR_EACH (const Term, term, clauses) {
        Clause *clause = POOL_NEW(scratch, Clause);
        clause->head = term_is(term, ":-", 2) ? term->arguments[0] : term;
        clause->predicate = find_predicate(&solver, clause->head, true);
        clause->goals = no_goals;
        list_add(solver.clauses, clause);
    }
    FOR_INDEX (i, clauses->len) {
        const Term *term = clauses->pdata[i];
        if (term_is(term, ":-", 2))
            read_goals(&solver, solver.clauses->pdata[i], term->arguments[1]);
    }
    if (!solver.failed)
        solve_strata(&solver);
    return solver.predicates;
}
