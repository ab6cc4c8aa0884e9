#include "query/answer/executable.h"

#include "theory/next_state.h"

// What it costs to build and encode a gate of a Skolem function.
enum { WORK_PER_GATE = 20 };
// How many functions are made from states that need not be reachable.
enum { MOST_FROM_ANY_STATE = 16 };

typedef struct {
    Task *outer;
    Parameters *parameters; // the obligation's variables
    const NextState *next_state;
    const Norm *norm;
    const Expr *act; // with any values of the variables that are no parameters
    Lit performs;    // the same, as a circuit
    Lit *named;  // by atom: it is the latest witness's act, but with the values of the parameters
    Paths paths; // to a state where the act is obliged, and no function so far gives a transition
} Refinement;

static bool name_act(Grounder *grounder, Lit act, void *context) {
    Refinement *refinement = context;
    Circuit *circuit = grounder->circuit;
    Node node = circuit_node(circuit, lit_node(act));
    if (node.kind != NODE_INPUT)
        return true;
    // The first atom of a two-valued constant is the negation of the second.
    Lit *named = &refinement->named[node.atom - lit_negated(act)];
    *named = circuit_or(circuit, *named,
                        parameters_lit(refinement->parameters, &grounder->bindings, ~(Slots)0));
    return true;
}

static bool keep_bindings(Grounder *evaluator, Lit holds, void *bindings) {
    *(Bindings *)bindings = evaluator->bindings;
    return holds != LIT_TRUE;
}

// Fills in `named`, and returns the constant of the witness's act.
static uint32_t name_acts(Refinement *refinement, Pool *scratch, Trace *witness) {
    const Norm *norm = refinement->norm;
    Task *outer = refinement->outer;
    GPtrArray *others = pool_list(scratch);
    for (uint32_t slot = norm->obliged->len; slot < norm->variables->len; slot++)
        list_add(others, norm->variables->pdata[slot]);
    system_complete_trace(outer->system, witness);
    Grounder *grounder = grounder_new(scratch, outer->theory);
    Join join = plan_join(scratch, norm->act, others, ~(Slots)0);
    ground_join(task_evaluator(scratch, outer, witness), &join, keep_bindings, &grounder->bindings);
    Value name;
    uint32_t act = ground_constant(grounder, norm->act->arguments[0], &name);
    refinement->named = POOL_MANY(scratch, Lit, atom_count(outer->theory->signature));
    join = plan_join(scratch, norm->act, norm->obliged, ~(Slots)0);
    grounder->maxstep = 1;
    ground_join(grounder, &join, name_act, refinement);
    return act;
}

// One value of the variable, as a circuit for each position, that is the witness's value in the
// witness's state. It tries to fit other states and other parameters too: the act is the one that
// the parameters name, and a fluent that stayed as it was does so again.
static void generalise(const Refinement *refinement, Var variable, const Trace *witness,
                       uint32_t act, Lit *values) {
    const System *system = refinement->outer->system;
    Circuit *circuit = system->circuit;
    uint32_t before = trace_step(witness, 0)[variable.constant];
    if (variable.lifetime == PER_STATE) {
        uint32_t after = trace_step(witness, 1)[variable.constant];
        FOR_INDEX (i, variable.size)
            values[i] =
                after == before ? var_lit(system, variable, i, 0) : lit_flip(LIT_TRUE, i != after);
        return;
    }
    const Lit *named = refinement->named + variable.first_atom;
    uint32_t null = var_null(system, variable);
    uint32_t otherwise = variable.constant == act && null != NO_INDEX ? null : before;
    memcpy(values, named, variable.size * sizeof(Lit));
    values[otherwise] =
        circuit_or(circuit, named[otherwise], lit_not(circuit_any(circuit, named, variable.size)));
}

// Where the laws do not allow `values`, changes them to the first value that they do allow.
static void keep_to_options(Fold *solved, const Lit *options, uint32_t size, Lit *values) {
    Circuit *circuit = solved->circuit;
    Lit fits = LIT_FALSE;
    FOR_INDEX (i, size)
        fits = circuit_or(circuit, fits,
                          circuit_and(circuit, values[i], fold_lit(solved, options[i])));
    Lit unset = lit_not(fits);
    FOR_INDEX (i, size) {
        Lit allowed = i + 1 < size ? fold_lit(solved, options[i]) : LIT_TRUE;
        values[i] = circuit_or(circuit, circuit_and(circuit, fits, values[i]),
                               circuit_and(circuit, unset, allowed));
        unset = circuit_and(circuit, unset, lit_not(allowed));
    }
}

// The states and parameters for which the functions made from `witness` give a transition with the
// act. `act` is the constant of the witness's act. Each function has exactly one value, so the
// result is sound whatever they are.
static Lit served_like(const Refinement *refinement, const Trace *witness, uint32_t act) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = refinement->parameters->task->system;
    const NextState *next_state = refinement->next_state;
    Lit *values = POOL_MANY(scratch, Lit, atom_count(system->theory->signature));
    FOR_VALUE (OpenPart, part, next_state->open) {
        Var variable = system_variable(system, part.variable);
        generalise(refinement, variable, witness, act, values + variable.first_atom);
    }
    Fold *solved = next_state_rewriter(scratch, system, values);
    FOR_VALUE (OpenPart, part, next_state->open) {
        Var variable = system_variable(system, part.variable);
        if (part.options)
            keep_to_options(solved, part.options, variable.size, values + variable.first_atom);
    }
    Lit performs =
        fold_lit(next_state_rewriter(scratch, system, next_state->outcome), refinement->performs);
    return fold_lit(solved, circuit_and(system->circuit, next_state->valid, performs));
}

// Finds parameters for which the last state of `path` is a target, and binds the variables to them.
static Outcome bind_parameters(const Refinement *refinement, Lit state) {
    g_autoptr(Pool) scratch = pool_new();
    const Parameters *parameters = refinement->parameters;
    Task *task = parameters->task;
    Unrolling *unrolling = unrolling_from(scratch, task->system, task->solver, state);
    sat_assume(unrolling->encoder->sat, unrolling_guard(unrolling, refinement->paths.at_end));
    Outcome outcome = sat_solve(unrolling->encoder->sat, &task->work);
    if (outcome == OUTCOME_NONE)
        report_error(task->diagnostics, NO_SPAN,
                     "internal error: an engine gave a path that is no counterexample");
    if (outcome != OUTCOME_FOUND)
        return OUTCOME_UNKNOWN;
    FOR_EACH (const Variable, variable, parameters->variables)
        refinement->outer->grounder->bindings.of[variable->slot] =
            sort_member(variable->sort,
                        unrolling_position(unrolling, AT(parameters->of, Var, variable->slot), 0));
    return outcome;
}

// Looks for a transition with the act from the last state of `path`, and if there is one, takes out
// of the target what it serves.
static Outcome refine(Refinement *refinement, const Trace *path) {
    g_autoptr(Pool) scratch = pool_new();
    Task *outer = refinement->outer;
    Work *work = &refinement->parameters->task->work;
    Lit state = system_state_lit(outer->system, trace_step(path, path->length));
    if (bind_parameters(refinement, state) != OUTCOME_FOUND)
        return OUTCOME_UNKNOWN;
    uint32_t size = circuit_size(outer->circuit);
    Unrolling *step = unrolling_from(scratch, outer->system, outer->solver, state);
    unrolling_extend(step);
    Lit performs = task_ground(outer, refinement->act, 1);
    if (performs == NO_LIT)
        return OUTCOME_UNKNOWN;
    Lit guard = unrolling_guard(step, performs);
    sat_assume(step->encoder->sat, guard);
    Outcome outcome = sat_solve(step->encoder->sat, work);
    if (outcome != OUTCOME_FOUND)
        return outcome;
    Trace *witness = unrolling_simplify(step, scratch, guard, unrolling_trace(step, scratch));
    uint32_t act = name_acts(refinement, scratch, witness);
    refinement->paths.at_end = circuit_and(outer->circuit, refinement->paths.at_end,
                                           lit_not(served_like(refinement, witness, act)));

    return work_spend(work,
                      WORK_PER_GATE * (uint64_t)(circuit_size(outer->circuit) - size + path->width))
               ? OUTCOME_FOUND
               : OUTCOME_UNKNOWN;
}

// False after an error.
static bool start(Refinement *refinement, Task *outer, const Norm *norm) {
    Pool *pool = outer->pool;
    Parameters *parameters = parameters_new(outer, norm->obliged, 0);
    Task *task = parameters->task;
    *refinement = (Refinement){.outer = outer,
                               .parameters = parameters,
                               .next_state = next_state_new(pool, outer->system),
                               .norm = norm,
                               .act = norm_for_some(pool, norm, norm->act),
                               .paths = paths_between(task, LIT_TRUE, LIT_TRUE, 0, UNBOUNDED)};
    Paths *paths = &refinement->paths;
    paths->parameters = parameters;
    paths->from_initial = true;
    refinement->performs = paths_ground(paths, refinement->act, 1);
    paths->at_end = paths_ground(paths, norm->obligation, 0);
    return refinement->performs != NO_LIT && paths->at_end != NO_LIT;
}

// Any state will do to make a function from, and is far easier to find than a reachable one. If the
// functions come to serve every state, the outcome is OUTCOME_NONE.
static SearchResult refine_by_any_states(Refinement *refinement, Searcher *searcher) {
    for (uint32_t round = 0;; round++) {
        Paths states = refinement->paths;
        states.from_initial = false;
        states.longest = 0;
        SearchResult found = search(searcher, &states, (Request){.traces = 1});
        if (found.outcome != OUTCOME_FOUND || round == MOST_FROM_ANY_STATE ||
            refine(refinement, found.traces->pdata[0]) != OUTCOME_FOUND)
            return found;
    }
}

void answer_executable(Task *task, const Norm *norm, Result *result) {
    Refinement refinement;
    if (!start(&refinement, task, norm))
        return;
    Searcher *searcher = searcher_new(refinement.parameters->task);
    SearchResult found = refine_by_any_states(&refinement, searcher);
    Outcome transition = OUTCOME_FOUND;
    while (found.outcome == OUTCOME_FOUND && transition == OUTCOME_FOUND) {
        found = search(searcher, &refinement.paths, (Request){.traces = 1});
        if (found.outcome == OUTCOME_FOUND)
            transition = refine(&refinement, found.traces->pdata[0]);
    }
    result->engine = found.engine;
    result->longest = UNBOUNDED;
    if (found.outcome == OUTCOME_NONE) {
        result->verdict = VERDICT_HOLDS;
    } else if (transition == OUTCOME_NONE) {
        result->verdict = VERDICT_FAILS;
        result->traces = found.traces;
        result->length = found.length;
        result_bind(result, &task->grounder->bindings);
    } else {
        result->remark = found.obstacle ? found.obstacle : task_advice(task, LIMIT_WORK);
    }
}
