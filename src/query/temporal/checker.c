// Checks one temporal property for each binding of its variables, and validates the path shown.
#include "query/temporal.h"

#include "query/temporal/abstraction.h"

struct Checker {
    Pool *pool; // of the BDDs
    Task *task;
    const Question *question;
    Evaluator *evaluator;
    Abstraction *abstraction; // if not NULL, the evaluator has no sets of states
    Bdd starts;               // the initial states that the property speaks of
    Bdd has_run;              // the states with a fair path, or for a deontic rule a complete run
    bool has_dead_end;
    const Trace *dead_end;
    const Expr *claim; // the question's, or a stronger one
    Result *result;
};

// A path from an initial state into `targets`, with values only for the variables of the system.
// NULL if none is found.
static Trace *path_into(Evaluator *evaluator, Bdd targets) {
    Space *space = evaluator->space;
    if (targets == BDD_EMPTY)
        return NULL;
    const Relation *relation = relation_of(space, LIT_TRUE);
    Bdd sources =
        relation_reach_back(space, relation, targets, evaluator->reachable, evaluator->initial);
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    g_autoptr(GPtrArray) traces = g_ptr_array_new();
    if (dd_meets(space->diagrams, sources, evaluator->initial) &&
        shortest_paths_find_any(space, relation, evaluator->initial, evaluator->reachable, targets,
                                layers) == OUTCOME_FOUND)
        shortest_paths_list(space, layers, 1, evaluator->task->pool, traces);
    return !space_stopped(space) && traces->len > 0 ? traces->pdata[0] : NULL;
}

static bool accept_from_initial(Task *task, Trace *trace) {
    return task_accept_trace(task, trace) == TRACE_ACCEPTED && validate_initial_state(task, trace);
}

static void find_dead_end(Checker *checker) {
    Trace *path = path_into(checker->evaluator, checker->evaluator->dead_ends);
    checker->has_dead_end = path != NULL;
    if (path && accept_from_initial(checker->task, path) && validate_dead_end(checker->task, path))
        checker->dead_end = path;
}

Checker *checker_new(Task *task, const Question *question) {
    Checker *checker = POOL_INIT(task->pool, Checker, .pool = pool_new(), .task = task,
                                 .question = question, .claim = question->claim);
    Evaluator *evaluator = checker->evaluator = evaluator_new(checker->pool, task, question);
    if (!evaluator)
        return checker;
    checker->has_run = evaluator->has_run ? formula_set(evaluator, evaluator->has_run) : BDD_FULL;
    checker->starts = evaluator->fair
                          ? dd_and(evaluator->space->diagrams, evaluator->initial, checker->has_run)
                          : evaluator->initial;
    if (question->loops_at_dead_ends)
        find_dead_end(checker);
    return checker;
}

Checker *checker_by_abstraction(Task *task, const Question *question) {
    Checker *checker = POOL_INIT(task->pool, Checker, .pool = pool_new(), .task = task,
                                 .question = question, .claim = question->claim);
    Abstraction *abstraction = checker->abstraction = abstraction_new(checker->pool, task);
    Evaluator *evaluator = evaluator_without_space(checker->pool, task);
    if (task->diagnostics->errors == 0 &&
        abstraction_find_state(abstraction, task->system->initial) == OUTCOME_FOUND &&
        abstraction_proves(abstraction, formula_responses_possible(evaluator),
                           task->system->initial, true))
        checker->evaluator = evaluator;
    return checker;
}

void checker_close(Checker *checker) {
    if (checker)
        g_clear_pointer(&checker->pool, pool_free);
}

const Trace *find_reachable_dead_end(Task *task) {
    Checker *checker = checker_new(task, &(Question){.loops_at_dead_ends = true});
    checker_close(checker);
    return checker->dead_end;
}

static bool accept_witness(Checker *checker, Trace *trace) {
    const Question *question = checker->question;
    LoopDemand demand = question->needs_complete_run ? LOOPS_FAIR_OR_DEAD
                        : question->uses_fairness    ? LOOPS_FAIR
                                                     : LOOPS_ANY;
    return accept_from_initial(checker->task, trace) && validate_loop(checker->task, trace, demand);
}

static void show_path(Checker *checker, Trace *trace) {
    result_bind(checker->result, &checker->task->grounder->bindings);
    list_add(checker->result->traces, trace);
    checker->result->length = trace->length;
}

static void add_witness(Checker *checker, Formula *formula, bool holds, Bdd states) {
    Result *result = checker->result;
    Trace *trace = formula_witness(checker->evaluator, formula, holds, states);
    g_ptr_array_set_size(result->traces, 0);
    g_array_set_size(result->bindings, 0);
    // If a limit is reached here, the verdict stands but has no path.
    Task *task = checker->task;
    const Space *space = checker->evaluator->space;
    result->remark = NULL;
    if (space_stopped(space) || !accept_witness(checker, trace)) {
        result->remark = pool_printf(task->pool, "no path is shown: %s",
                                     space_stopped(space) ? space_obstacle(task->pool, space)
                                                          : task_advice(task, LIMIT_WORK));
        return;
    }
    show_path(checker, trace);
}

// Checks the property under one binding of its variables. Returns whether to go on to the next.
static bool check_binding(Grounder *grounder, Lit premises, void *context) {
    Checker *checker = context;
    Evaluator *evaluator = checker->evaluator;
    Diagrams *diagrams = evaluator->space->diagrams;
    Result *result = checker->result;
    checker->task->grounder->bindings = grounder->bindings;
    uint32_t scope = dd_scope(diagrams);
    Bdd starts =
        grounder_check(grounder, &premises, 1)
            ? space_set_within(evaluator->space, fold_lit(checker->task->translator, premises),
                               checker->starts)
            : BDD_EMPTY;
    Formula *formula = dd_meets(diagrams, starts, checker->has_run)
                           ? formula_compile(evaluator, checker->claim)
                           : NULL;
    if (formula) {
        formula_focus(formula, starts);
        evaluator_solve_equations(evaluator);
    }
    Bdd satisfying =
        formula ? dd_and(diagrams, starts, formula_set(evaluator, formula)) : BDD_EMPTY;
    Bdd others = dd_minus(diagrams, starts, satisfying);
    if (space_stopped(evaluator->space) || checker->task->diagnostics->errors > 0) {
        result->verdict = VERDICT_UNKNOWN;
        return false;
    }
    if (!formula)
        return true;
    bool holds =
        checker->question->some_initial_state ? satisfying != BDD_EMPTY : others == BDD_EMPTY;
    bool shows_path =
        !holds || (result->verdict == VERDICT_VACUOUS && formula_is_existential(formula));
    if (shows_path && checker->claim == checker->question->claim)
        add_witness(checker, formula, holds, holds ? satisfying : others);
    result->verdict = holds ? VERDICT_HOLDS : VERDICT_FAILS;
    dd_leave(diagrams, scope, NULL, 0);
    return holds;
}

// The same by the abstraction. It is not refined for a stronger claim, which seldom holds.
static bool prove_binding(Grounder *grounder, Lit premises, void *context) {
    Checker *checker = context;
    Task *task = checker->task;
    Abstraction *abstraction = checker->abstraction;
    Result *result = checker->result;
    task->grounder->bindings = grounder->bindings;
    Lit starts = grounder_check(grounder, &premises, 1)
                     ? circuit_and(task->circuit, task->system->initial,
                                   fold_lit(task->translator, premises))
                     : NO_LIT;
    Outcome applies =
        starts == NO_LIT ? OUTCOME_UNKNOWN : abstraction_find_state(abstraction, starts);
    if (applies == OUTCOME_NONE)
        return true;
    const Formula *formula =
        applies == OUTCOME_FOUND ? formula_compile(checker->evaluator, checker->claim) : NULL;
    bool is_own_claim = checker->claim == checker->question->claim;
    bool holds = formula && abstraction_proves(abstraction, formula, starts, is_own_claim);
    if (holds && is_own_claim && result->verdict == VERDICT_VACUOUS &&
        formula_is_existential(formula)) {
        Trace *trace = abstraction_witness(abstraction, formula, starts);
        holds = trace && accept_from_initial(task, trace);
        if (holds)
            show_path(checker, trace);
    }
    result->verdict = holds ? VERDICT_HOLDS : VERDICT_UNKNOWN;
    return holds;
}

static bool is_stopped(const Checker *checker) {
    return checker->abstraction ? checker->task->work.stopped
                                : space_stopped(checker->evaluator->space);
}

static void check_bindings(Checker *checker, const GPtrArray *variables, Result *result) {
    Task *task = checker->task;
    checker->result = result;
    result->verdict = is_stopped(checker) ? VERDICT_UNKNOWN : VERDICT_VACUOUS;
    Join join = plan_join(task->pool, property_formula(task->pool, checker->question, false),
                          variables, ~(Slots)0);
    // Compiling the claim restarts the task's grounder, which would forget the arithmetic faults in
    // premises that later bindings share.
    Grounder *joining = grounder_new(task->pool, task->theory);
    joining->bindings = task->grounder->bindings;
    grounder_restart(joining, checker->question->span);
    ground_join(joining, &join, checker->abstraction ? prove_binding : check_binding, checker);
    task->grounder->bindings = joining->bindings;
    task->grounder->exhausted |= joining->exhausted;
}

static const char never_applies[] = "its condition never holds";

void checker_judge(Checker *checker, Result *result) {
    g_assert(checker->pool);
    Task *task = checker->task;
    const Evaluator *evaluator = checker->evaluator;
    result->engine = ENGINE_BDD;
    result->longest = UNBOUNDED;
    if (!evaluator)
        return;
    if (checker->abstraction) {
        check_bindings(checker, property_variables(task->pool, checker->question), result);
        result->remark = result->verdict == VERDICT_VACUOUS ? never_applies : NULL;
        return;
    }
    bool has_fair_start =
        dd_meets(evaluator->space->diagrams, evaluator->initial, checker->has_run);
    check_bindings(checker, property_variables(task->pool, checker->question), result);
    if (result->verdict == VERDICT_UNKNOWN) {
        result->remark = space_obstacle(task->pool, evaluator->space);
        g_ptr_array_set_size(result->traces, 0);
    } else if (result->verdict == VERDICT_VACUOUS && evaluator->initial != BDD_EMPTY) {
        result->remark = !has_fair_start      ? "no path from an initial state is fair"
                         : evaluator->has_run ? "its condition never holds where a fair path starts"
                                              : never_applies;
    }
}

void checker_warn_of_dead_end(const Checker *checker, Result *result) {
    if (checker->has_dead_end)
        warn_of_dead_end(checker->task, result, checker->dead_end,
                         "CTL takes it to loop on itself");
}

void checker_find_unfair_state(Checker *checker, Result *result) {
    g_assert(checker->pool);
    Evaluator *evaluator = checker->evaluator;
    if (!evaluator || !evaluator->has_run)
        return;

    Trace *path = path_into(
        evaluator, dd_minus(evaluator->space->diagrams, evaluator->reachable, checker->has_run));
    if (path && accept_from_initial(checker->task, path))
        result_warn(checker->task->pool, result, WARNING_UNFAIR_STATE, checker->question->span,
                    "a state with no fair path is reachable, and the property says nothing of it. "
                    "The path to it:")
            ->path = path;
}

bool checker_claim_holds(const Expr *claim, void *context) {
    Checker *checker = context;
    g_assert(checker->pool && checker->evaluator);
    Result trial = {.question = checker->question};
    checker->claim = claim;
    diagnostics_restart(checker->task->diagnostics);
    evaluator_forget_equations(checker->evaluator);
    if (!is_stopped(checker))
        check_bindings(checker, checker->question->variables, &trial);
    return trial.verdict == VERDICT_HOLDS && !checker->task->grounder->exhausted;
}
