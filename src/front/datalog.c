// Semi-naive: each new tuple is joined once with each body goal that it fits.
#include "front/datalog.h"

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

typedef struct {
    const char *name;
    Value value;
} Assignment;

typedef struct {
    const Reader *reader;
    Pool *scratch;
    GPtrArray *predicates, *clauses;
    GHashTable *by_name;
    GHashTable *known;   // of Symbol
    GHashTable *indexes; // Symbol(predicate, position, value) to a list of tuples
    GArray *assignments;
    GPtrArray *fresh;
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
    const Term *found = NULL;
    for (uint32_t i = 0; !found && i < term->arity; i++)
        found = find_variable(term->arguments[i]);
    return found;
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
    char *key = pool_printf(solver->scratch, "%s/%u", atom->name, atom->arity);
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
    predicate = POOL_NEW(pool, Predicate);
    *predicate = (Predicate){values_name(solver->reader->values, atom->name),
                             atom->arity,
                             solver->predicates->len,
                             atom,
                             pool_list(pool),
                             pool_list(pool)};
    g_hash_table_insert(solver->by_name, key, predicate);
    list_add(solver->predicates, predicate);
    return predicate;
}

static void read_goals(Solver *solver, Clause *clause, const Term *body) {
    g_autoptr(GPtrArray) terms = term_items(body, ",&");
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
        FOR_INDEX (i, solver->assignments->len) {
            Assignment assignment = AT(solver->assignments, Assignment, i);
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
    FOR_INDEX (i, atom->arity) {
        if (!unify(solver, atom->arguments[i], tuple->arguments[i]))
            return false;
    }
    return true;
}

static GPtrArray *tuples_with(Solver *solver, const Predicate *predicate, uint32_t position,
                              Value value) {
    Value parts[] = {value_of_integer(predicate->index), value_of_integer(position), value};
    Symbol *key = values_intern(solver->reader->values, predicate->name, parts, 3);
    GPtrArray *tuples = g_hash_table_lookup(solver->indexes, key);
    if (!tuples) {
        tuples = pool_list(solver->scratch);
        g_hash_table_insert(solver->indexes, key, tuples);
    }
    return tuples;
}

static const GPtrArray *candidates(Solver *solver, const Goal *goal) {
    const GPtrArray *fewest = goal->predicate->tuples;
    FOR_INDEX (i, goal->term->arity) {
        Value value = 0;
        const GPtrArray *tuples = look_up(solver, goal->term->arguments[i], &value)
                                      ? tuples_with(solver, goal->predicate, i, value)
                                      : fewest;
        fewest = tuples->len < fewest->len ? tuples : fewest;
    }
    return fewest;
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
    Diagnostics *diagnostics = solver->reader->diagnostics;
    if (g_hash_table_size(solver->known) > diagnostics->limits.of[LIMIT_ATOMS] / 2) {
        report_limit(diagnostics, LIMIT_ATOMS, clause->head->span, "this gives too many facts");
        solver->failed = true;
    }
    list_add(predicate->tuples, tuple);
    list_add(predicate->sources, clause->head);
    list_add(solver->fresh, tuple);
    FOR_INDEX (i, predicate->arity)
        list_add(tuples_with(solver, predicate, i, arguments[i]), tuple);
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
        report_arithmetic_error(solver->reader->diagnostics, goal->term->span, truth);
        solver->failed = true;
    }
    return ((truth == VALUE_TRUE) != comparison->negated) != goal->negated;
}

static void join(Solver *solver, const Clause *clause, uint32_t position) {
    if (position == clause->goals->len) {
        derive(solver, clause);
        return;
    }
    const Goal *goal = &AT(clause->goals, Goal, position);
    if (!goal->predicate) {
        if (comparison_holds(solver, goal))
            join(solver, clause, position + 1);
        return;
    }
    Diagnostics *diagnostics = solver->reader->diagnostics;
    const GPtrArray *tuples = candidates(solver, goal);
    uint32_t assigned = solver->assignments->len;
    bool matched = false;
    for (uint32_t i = 0, count = tuples->len; i < count && !solver->failed; i++) {
        bool fits = unify_tuple(solver, goal->term, tuples->pdata[i]);
        // A step here costs several of the grounder's.
        if ((solver->steps += 4) > diagnostics->limits.of[LIMIT_INSTANCES]) {
            report_limit(diagnostics, LIMIT_INSTANCES, clause->head->span,
                         "this rule has too many instances");
            solver->failed = true;
        }
        if (fits && !goal->negated)
            join(solver, clause, position + 1);
        matched |= fits;
        g_array_set_size(solver->assignments, assigned);
    }
    if (goal->negated && !matched)
        join(solver, clause, position + 1);
}

static void solve_stratum(Solver *solver, const GPtrArray *clauses) {
    g_ptr_array_set_size(solver->fresh, 0);
    FOR_EACH (const Clause, clause, clauses) {
        g_array_set_size(solver->assignments, 0);
        join(solver, clause, 0);
    }
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    FOR_EACH (const Clause, clause, clauses) {
        if (clause->goals->len > 0)
            list_add(rules, clause);
    }
    for (uint32_t next = 0; next < solver->fresh->len && !solver->failed; next++) {
        const Symbol *tuple = solver->fresh->pdata[next];
        FOR_EACH (const Clause, rule, rules) {
            FOR_INDEX (i, rule->goals->len) {
                const Goal *goal = &AT(rule->goals, Goal, i);
                g_array_set_size(solver->assignments, 0);
                if (term_is(goal->term, tuple->name, tuple->arity) &&
                    unify_tuple(solver, goal->term, tuple))
                    join(solver, rule, 0);
            }
        }
    }
}

static void solve_strata(Solver *solver) {
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    FOR_EACH (const Clause, clause, solver->clauses) {
        FOR_INDEX (i, clause->goals->len) {
            const Predicate *used = AT(clause->goals, Goal, i).predicate;
            if (used)
                edges_add(edges, clause->predicate->index, used->index);
        }
    }
    Components strata = components_find(solver->scratch, solver->predicates->len, edges);
    FOR_INDEX (position, solver->predicates->len) {
        uint32_t stratum = strata.order[position];
        g_autoptr(GPtrArray) clauses = g_ptr_array_new();
        FOR_EACH (const Clause, clause, solver->clauses) {
            if (strata.component[clause->predicate->index] != stratum)
                continue;
            list_add(clauses, clause);
            FOR_INDEX (i, clause->goals->len) {
                const Goal *goal = &AT(clause->goals, Goal, i);
                if (goal->negated && goal->predicate &&
                    strata.component[goal->predicate->index] == stratum)
                    fail(solver, goal->term,
                         "this negation is part of a recursion, so the rules have no least "
                         "fixpoint");
            }
        }
        if (!solver->failed)
            solve_stratum(solver, clauses);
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
                     .indexes = pool_table(scratch, NULL, NULL),
                     .assignments = pool_array(scratch, sizeof(Assignment)),
                     .fresh = pool_list(scratch)};
    FOR_EACH (const Term, term, clauses) {
        Clause *clause = POOL_NEW(scratch, Clause);
        clause->head = term_is(term, ":-", 2) ? term->arguments[0] : term;
        clause->predicate = find_predicate(&solver, clause->head, true);
        clause->goals = pool_array(scratch, sizeof(Goal));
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
