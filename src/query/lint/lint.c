// Runs all checks, and has those that ask a SAT solver about one state or one transition: no state,
// no transition, dead laws, actions that are never executable, and an open initial state.
#include "query/lint.h"

#include "query/lint/checks.h"

#include "query/sanity.h"

// How many fluents a warning names, and how many warnings come with a conflict.
enum { MOST_NAMED = 8, MOST_EXPLAINED = 2 };
// Fewer conditions are solved one by one. An attempt at a batch gets this much work for each gate.
enum { SMALLEST_BATCH = 64, EASY_WORK_PER_GATE = 20 };

// Past this system_size CaDiCaL is faster, as there are many calls on one large problem.
enum { LARGE_SYSTEM = 10000 };
// Of more than MANY_OBJECTS interchangeable objects, only FEW_OBJECTS take part in a first attempt.
enum { MANY_OBJECTS = 8, FEW_OBJECTS = 4 };

// Asks whether conditions are satisfiable.
typedef struct {
    Task *task;
    Encoder *encoder;
    Encoder *with_few; // the same, if the spare objects are as they start, and do not act; or NULL
} Prober;

// The states in which the spare objects are as they start, and will not act. NULL if there are no
// such objects.
static Unrolling *spare_objects_idle(Task *task, const Symmetry *symmetry) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = task->system;
    const bool *is_spare = symmetry_spare_constants(scratch, symmetry, FEW_OBJECTS, MANY_OBJECTS);
    uint32_t *idle = NULL;
    if (!is_spare || find_idle_start(scratch, (Reachability){system, system->initial, LIT_TRUE, 0},
                                     task->solver, &task->work, &idle) != OUTCOME_FOUND)
        return NULL;
    uint32_t opened = gate_open(task->circuit);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (is_spare[variable.constant] && idle[index] != NO_INDEX)
            gate_add(task->circuit, var_lit(system, variable, idle[index], 0));
    }
    return unrolling_from(task->pool, system, task->solver, gate_close_and(task->circuit, opened));
}

// Solves within a small budget; false if that runs out.
static bool is_easily_satisfiable(Task *task, Encoder *encoder) {
    Work work = {.allowance = EASY_WORK_PER_GATE * (uint64_t)circuit_size(encoder->circuit)};
    Outcome outcome = sat_solve(encoder->sat, &work);
    work_spend(&task->work, work.spent);
    return outcome == OUTCOME_FOUND;
}

static Lit first_disjunct(const Circuit *circuit, Lit lit) {
    while (lit_negated(lit) && circuit_node(circuit, lit_node(lit)).kind == NODE_AND)
        lit = lit_not(circuit_operand(circuit, circuit_node(circuit, lit_node(lit)), 0));
    return lit;
}

static bool is_possible_with_few(const Prober *prober, Lit lit) {
    if (!prober->with_few)
        return false;
    sat_assume(prober->with_few->sat, encode(prober->with_few, lit));
    return is_easily_satisfiable(prober->task, prober->with_few);
}

// Whether `lit` is satisfiable. One disjunct, such as one instance of a law, is much easier for the
// solver and is tried first. Once the work has run out the answer is true, so that no warning is
// false.
static bool is_possible(const Prober *prober, Lit lit) {
    Task *task = prober->task;
    Encoder *encoder = prober->encoder;
    if (task->work.stopped)
        return true;
    Lit instance = first_disjunct(encoder->circuit, lit);
    if (instance != lit) {
        sat_assume(encoder->sat, encode(encoder, instance));
        if (is_easily_satisfiable(task, encoder))
            return true;
    }
    return encoder_solve(encoder, lit, &task->work) != OUTCOME_NONE;
}

// A model of one condition often meets others too.
static void find_possible_by(const Prober *prober, bool (*test)(const Prober *, Lit),
                             Encoder *encoder, Lit *lits, uint32_t count) {
    FOR_INDEX (i, count)
        encode(encoder, lits[i]);
    FOR_INDEX (i, count) {
        if (lit_is_constant(lits[i]) || !test(prober, lits[i]))
            continue;
        lits[i] = LIT_TRUE;
        for (uint32_t later = i + 1; later < count && !prober->task->work.stopped; later++) {
            if (!lit_is_constant(lits[later]) && encoder_holds(encoder, lits[later]))
                lits[later] = LIT_TRUE;
        }
    }
}

static void find_possible_singly(const Prober *prober, Lit *lits, uint32_t count) {
    if (prober->with_few)
        find_possible_by(prober, is_possible_with_few, prober->with_few, lits, count);
    find_possible_by(prober, is_possible, prober->encoder, lits, count);
}

// Replaces each satisfiable one of `lits` by true. Each solver call takes time linear in the
// description, so many are tried together first, and split in halves on failure.
static void find_possible(const Prober *prober, Lit *lits, uint32_t count) {
    Task *task = prober->task;
    Encoder *encoder = prober->encoder;
    if (count < SMALLEST_BATCH || task->work.stopped) {
        find_possible_singly(prober, lits, count);
        return;
    }
    FOR_INDEX (i, count) {
        if (!lit_is_constant(lits[i]))
            sat_assume(encoder->sat, encode(encoder, lits[i]));
    }
    if (!is_easily_satisfiable(task, encoder)) {
        find_possible(prober, lits, count / 2);
        find_possible(prober, lits + count / 2, count - count / 2);
        return;
    }
    FOR_INDEX (i, count)
        lits[i] = lits[i] == LIT_FALSE ? LIT_FALSE : LIT_TRUE;
}

static void note_conflict(Task *task, const Conflict *conflict) {
    if (!conflict)
        return;
    FOR_VALUE (ConflictPart, part, conflict->parts) {
        if (part.span.source)
            report_note(task->diagnostics, part.span, "%s",
                        part.kind == CONFLICT_NO_CAUSE ? part.text
                                                       : "this is part of the conflict");
    }
}

static void warn_of_conflict(Task *task, Warning warning, const char *message, uint32_t length,
                             bool from_initial) {
    if (!diagnostics_want(task->diagnostics, warning))
        return;
    Question *question = question_new(task->pool, QUESTION_QUERY, "", NO_SPAN);
    question->from_initial = from_initial;
    const Conflict *conflict =
        conflict_of_question(task_new(task->pool, task->model), question, length);
    uint32_t count = conflict ? conflict->parts->len : 0;
    report_warning(task->diagnostics, warning,
                   count ? AT(conflict->parts, ConflictPart, 0).span : NO_SPAN, "%s", message);
    note_conflict(task, conflict);
}

// By law: the condition, over atoms, that one of its rules fires.
static Lit *firing_conditions(Pool *pool, const Theory *theory) {
    Lit *fires = POOL_MANY(pool, Lit, theory->description->laws->len);
    FOR_EACH (const Law, law, theory->description->laws)
        fires[law->index] = theory->contributes[law->index];
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        Lit head =
            rule->defeasible ? theory_atom(theory, rule->atom, rule_head_step(rule)) : LIT_TRUE;
        fires[rule->law->index] = circuit_or(theory->circuit, fires[rule->law->index],
                                             circuit_and(theory->circuit, rule->body, head));
    }
    return fires;
}

static bool reads_any_of(const Law *law, GHashTable *families) {
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    law_add_body_families(law, read);
    FOR_EACH (const Family, family, read) {
        if (g_hash_table_contains(families, family))
            return true;
    }
    return false;
}

static bool is_constraint(const Law *law) {
    return !(law->head->reads & READS_CONSTANT);
}

// Marks the dead laws among the constraints, or among the other laws. No constraint fires in any
// model, so one counts as dead only if its body is contradictory; its `encoder` must have no laws.
static void mark_dead(const Prober *prober, const GPtrArray *laws, bool constraints,
                      const Lit *fires, bool *dead) {
    g_autoptr(GArray) lits = indices_new();
    FOR_EACH (const Law, law, laws) {
        if (is_constraint(law) == constraints)
            indices_add(lits, constraints ? fires[law->index]
                                          : fold_lit(prober->task->translator, fires[law->index]));
    }
    find_possible(prober, (Lit *)lits->data, lits->len);
    uint32_t next = 0;
    FOR_EACH (const Law, law, laws) {
        if (is_constraint(law) == constraints)
            dead[law->index] = indices_at(lits, next++) != LIT_TRUE;
    }
}

// A law that reads an action in `never_executable` is skipped: that warning already explains it.
static void check_laws(const Prober *prober, bool static_ones, GHashTable *never_executable) {
    Task *task = prober->task;
    if (!diagnostics_want(task->diagnostics, WARNING_DEAD_LAW))
        return;
    g_autoptr(Pool) scratch = pool_new();
    GPtrArray *laws = pool_list(scratch);
    FOR_EACH (const Law, law, task->theory->description->laws) {
        if (!law->implied && !span_is_in_library(law->span) && law->form != LAW_NOCONCURRENCY &&
            (law->timing == TIMING_STATIC) == static_ones && !reads_any_of(law, never_executable))
            list_add(laws, law);
    }
    const Lit *fires = firing_conditions(scratch, task->theory);
    bool *dead = POOL_MANY(scratch, bool, task->theory->description->laws->len);
    RuleEncoding *bare = rule_encoding_new(scratch, task->theory, task->solver, 1);
    mark_dead(&(Prober){task, bare->encoder, NULL}, laws, true, fires, dead);
    mark_dead(prober, laws, false, fires, dead);
    const Lit *unfolded_fires = NULL;
    FOR_EACH (const Law, law, laws) {
        if (!dead[law->index])
            continue;
        // A constraint that was folded to false by the fixed constants is satisfied, not dead.
        if (is_constraint(law) && fires[law->index] == LIT_FALSE) {
            const Theory *unfolded = model_unfolded(task->model);
            if (unfolded->folds)
                continue;
            unfolded_fires = unfolded_fires ? unfolded_fires : firing_conditions(scratch, unfolded);
            if (unfolded_fires[law->index] != LIT_FALSE)
                continue;
        }
        report_warning(task->diagnostics, WARNING_DEAD_LAW, law->span,
                       "this law can never fire: no %s meets its conditions",
                       static_ones ? "state" : "transition");
    }
}

// The condition, over the atoms of `theory`, that one of the family's actions occurs.
static Lit occurrence(const Theory *theory, const Family *family) {
    uint32_t opened = gate_open(theory->circuit);
    FOR_VALUE (uint32_t, index, family->constants)
        gate_add(theory->circuit, theory_occurs(theory, index));
    return gate_close_or(theory->circuit, opened);
}

static bool involves_user_file(const Conflict *conflict) {
    FOR_VALUE (ConflictPart, part, conflict->parts) {
        Span span = part.span;
        if (span.source && !span_is_in_library(span))
            return true;
    }
    return false;
}

// The user's own `:- initially`, if there is one.
static Span place_of_initially(const GPtrArray *initially) {
    g_assert(initially->len > 0);
    FOR_EACH (const Condition, condition, initially) {
        if (!span_is_in_library(condition->span))
            return condition->span;
    }
    return ((const Condition *)initially->pdata[0])->span;
}

// Adds the families that it finds to `never_executable`.
static void check_actions(const Prober *prober, GHashTable *never_executable) {
    Task *task = prober->task;
    if (!diagnostics_want(task->diagnostics, WARNING_NEVER_EXECUTABLE))
        return;
    const GPtrArray *families = task->theory->signature->families;
    Lit *occurs = POOL_MANY(task->pool, Lit, families->len);
    FOR_EACH (const Family, family, families)
        occurs[family->index] = kind_is_proper_action(family->kind) && family->constants->len > 0
                                    ? fold_lit(task->translator, occurrence(task->theory, family))
                                    : LIT_TRUE;
    find_possible(prober, occurs, families->len);
    uint32_t reported = 0;
    FOR_EACH (const Family, family, families) {
        if (occurs[family->index] == LIT_TRUE)
            continue;
        g_hash_table_add(never_executable, (Family *)family);
        // Only the first few are explained, as one mistake usually causes them all.
        const Conflict *conflict = NULL;
        if (reported < MOST_EXPLAINED || span_is_in_library(family->span))
            conflict = conflict_of_premise(task, family->name,
                                           occurrence(model_unfolded(task->model), family));
        if (span_is_in_library(family->span) && !(conflict && involves_user_file(conflict)))
            continue;
        reported++;
        report_warning(task->diagnostics, WARNING_NEVER_EXECUTABLE, family->span,
                       "the action '%s' is never executable", family->name);
        note_conflict(task, conflict);
    }
}

// Names the variables that `initially` leaves open. It finds one initial state, and then others
// that differ from it in a variable not yet named.
static void check_initial_states(Task *task, Unrolling *states) {
    const System *system = task->system;
    Outcome some = encoder_solve(states->encoder, system->initial, &task->work);
    if (some == OUTCOME_NONE)
        warn_of_conflict(task, WARNING_NO_STATE, "there is no initial state", 0, true);
    if (some != OUTCOME_FOUND)
        return;
    const Trace *first = unrolling_trace(states, task->pool);
    bool *open = POOL_MANY(task->pool, bool, system->variables->len);
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t count = 0; count <= MOST_NAMED;) {
        uint32_t opened = gate_open(system->circuit);
        FOR_INDEX (i, system->variables->len) {
            Var variable = system_variable(system, i);
            if (!open[i] && variable.lifetime != PER_EVENT)
                gate_add(system->circuit, lit_not(var_lit(system, variable,
                                                          first->positions[variable.constant], 0)));
        }
        Lit differs = gate_close_or(system->circuit, opened);
        if (encoder_solve(states->encoder, circuit_and(system->circuit, system->initial, differs),
                          &task->work) != OUTCOME_FOUND)
            break;
        FOR_INDEX (i, system->variables->len) {
            Var variable = system_variable(system, i);
            if (open[i] || variable.lifetime == PER_EVENT ||
                unrolling_position(states, variable, 0) == first->positions[variable.constant])
                continue;
            open[i] = true;
            g_autofree char *name = constant_text(task->theory->signature, variable.constant);
            if (++count <= MOST_NAMED + 1)
                g_string_append_printf(names, "%s%s", count > 1 ? ", " : "",
                                       count > MOST_NAMED ? "..." : name);
        }
    }
    if (names->len > 0)
        report_warning(task->diagnostics, WARNING_OPEN_INITIAL_STATE,
                       place_of_initially(task->theory->description->initially),
                       "the initial state is left open: no value is settled for %s", names->str);
}

static void check_behaviour(Task *task) {
    Model *model = task->model;
    Unrolling *unrolling = unrolling_new(task->pool, model->system, model->settings.solver);
    const Symmetry *symmetry = symmetry_find(task->pool, task->theory->description, NULL);
    Unrolling *few = spare_objects_idle(task, symmetry);
    Prober prober = {task, unrolling->encoder, few ? few->encoder : NULL};
    if (!is_possible_with_few(&prober, LIT_TRUE) && !is_possible(&prober, LIT_TRUE)) {
        warn_of_conflict(task, WARNING_NO_STATE, "the description has no state", 0, false);
        return;
    }
    if (task->theory->description->initially->len > 0)
        check_initial_states(task, unrolling);
    g_autoptr(GHashTable) never_executable = g_hash_table_new(NULL, NULL);
    check_laws(&prober, true, never_executable);
    lint_clashes(model, symmetry, 0, &task->work);
    lint_clashes(model, symmetry, 1, &task->work);
    lint_positive_loops(model, &task->work);
    unrolling_extend(unrolling);
    if (few)
        unrolling_extend(few);
    if (!is_possible_with_few(&prober, LIT_TRUE) && !is_possible(&prober, LIT_TRUE)) {
        warn_of_conflict(task, WARNING_NO_TRANSITION, "the description has no transition", 1,
                         false);
        return;
    }
    check_actions(&prober, never_executable);
    check_laws(&prober, false, never_executable);
}

void lint_syntax(const Description *description, Diagnostics *diagnostics) {
    lint_constants(description, diagnostics);
    lint_singletons(description, diagnostics);
}

const Result *lint(Pool *pool, Model *model) {
    const Theory *theory = model->theory;
    if (model->settings.solver == SOLVER_AUTO && system_size(model->system) > LARGE_SYSTEM)
        model->settings.solver = SOLVER_CADICAL;
    Task *task = task_new(pool, model);
    lint_syntax(theory->description, theory->diagnostics);
    lint_formulas(task_new(pool, model));
    check_behaviour(task);
    if (task->work.stopped)
        report_limit(theory->diagnostics, theory->limits, LIMIT_WORK, NO_SPAN,
                     "not all the checks could be finished");
    Question *reachable = question_new(pool, QUESTION_INVARIANT, "", NO_SPAN);
    reachable->from_initial = true;
    Result *result = result_new(pool, reachable);
    result->longest = UNBOUNDED;
    lint_ranges(task_new(pool, model), result);
    return result;
}
