// Builds a witness or counterexample by following the operators of a formula along one path, as far
// as a single path can show anything (Clarke, Grumberg, McMillan and Zhao, "Efficient generation of
// counterexamples and witnesses in symbolic model checking", 1995).
#include "query/temporal/fixpoints.h"

typedef struct {
    Evaluator *evaluator;
    Space *space;
    Bdd here; // the last state; before the first step, all the states that could start the path
    Walk walk;
    bool started;
    uint32_t loop;
    bool ends_dead;
    GArray *visits; // of Visit: unfoldings of equations that may unfold for ever
} Witness;

typedef struct {
    const Unknown *unknown;
    Bdd state;
    uint32_t step;
} Visit;

static bool has_universal_step(const Formula *formula, bool holds) {
    bool found = formula->kind == FORMULA_STEP && !holds;
    FOR_EACH (const Formula, operand, formula->operands)
        found |= has_universal_step(operand, holds != (formula->kind == FORMULA_NOT));
    return found;
}

bool formula_is_existential(const Formula *formula) {
    if (formula->kind != FORMULA_REFERENCE)
        return formula->has_path[true];
    return formula->unknown->body->has_path[true] &&
           !has_universal_step(formula->unknown->body, true);
}

static void start(Witness *witness) {
    if (witness->started)
        return;
    witness->started = true;
    witness->walk = walk_start(witness->space, witness->evaluator->pool, witness->here);
    witness->here = walk_state(&witness->walk, 0);
}

static bool step(Witness *witness, Lit guard, Bdd to) {
    start(witness);
    bool stepped = walk_step(&witness->walk, guard, to);
    witness->here = walk_state(&witness->walk, walk_length(&witness->walk));
    return stepped;
}

// Extends the path by a shortest way through `within` into `to`, if there is one.
static bool extend_to(Witness *witness, Lit guard, Bdd within, Bdd to) {
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    if (shortest_paths_find_any(witness->space, relation_of(witness->space, guard), witness->here,
                                within, to, layers) != OUTCOME_FOUND)
        return false;
    witness->here = AT(layers, Bdd, 0);
    for (uint32_t i = 1; i < layers->len; i++)
        step(witness, guard, AT(layers, Bdd, i));
    return true;
}

static bool is_here(const Witness *witness, Bdd set) {
    return dd_meets(witness->space->diagrams, witness->here, set);
}

// Whether a transition from step `loop_start` on satisfies the fairness constraint.
static bool has_met(const Witness *witness, Lit constraint, uint32_t loop_start) {
    g_autoptr(Pool) scratch = pool_new();
    const Trace *trace = walk_trace(&witness->walk, scratch);
    Moment moment;
    Fold *evaluation = moment_evaluator(scratch, witness->space->system, &moment);
    for (uint32_t at = loop_start; at < trace->length; at++) {
        moment.positions = trace_step(trace, at);
        fold_reset(evaluation);
        if (fold_lit(evaluation, constraint) == LIT_TRUE)
            return true;
    }
    return false;
}

// Tries to close a lasso at the current state: satisfies each fairness constraint in turn and
// returns, or ends in one of the `fair_dead_ends`. On failure the path has moved to a later
// strongly connected component, so repeated attempts must end.
static bool try_loop(Witness *witness, Lit allowed, Bdd set, Bdd fair_dead_ends) {
    const GArray *fairness = witness->evaluator->fairness;
    Space *space = witness->space;
    start(witness);
    uint32_t loop_start = walk_length(&witness->walk);
    FOR_INDEX (kind, MAX(fairness->len, 1)) {
        Lit constraint = fairness->len ? indices_at(fairness, kind) : LIT_TRUE;
        if (has_met(witness, constraint, loop_start))
            continue;
        Lit guard = circuit_and(space->system->circuit, allowed, constraint);
        extend_to(witness, allowed, set,
                  dd_or(space->diagrams, fair_dead_ends,
                        relation_preimage(space, relation_of(space, guard), set, set)));
        witness->ends_dead = is_here(witness, fair_dead_ends);
        if (witness->ends_dead)
            return true;
        if (!step(witness, guard, walk_state(&witness->walk, loop_start)))
            step(witness, guard, set);
    }
    witness->loop = loop_start;
    return extend_to(witness, allowed, set, walk_state(&witness->walk, loop_start));
}

// A trial walk first finds a state at which a loop can be closed, so that the failed attempts do
// not appear in the path.
static void close_loop(Witness *witness, Formula *formula) {
    g_assert(formula->kind == FORMULA_GLOBALLY);
    Evaluator *evaluator = witness->evaluator;
    Space *space = witness->space;
    Bdd set = formula_set(evaluator, formula);
    Bdd fair_dead_ends = dd_and(space->diagrams, set, formula_fair_dead_ends(evaluator, formula));
    Witness trial = {.evaluator = evaluator, .space = space, .here = witness->here};
    while (!try_loop(&trial, formula->lit, set, fair_dead_ends) && !space_stopped(space))
        trial.started = false; // a new walk, from where this one ended
    extend_to(witness, formula->lit, set,
              trial.ends_dead ? fair_dead_ends : walk_state(&trial.walk, 0));
    witness->ends_dead = trial.ends_dead;
    if (!witness->ends_dead)
        try_loop(witness, formula->lit, set, fair_dead_ends);
}

// The conjunct to follow: the first that has the wanted truth value and a path to show. NULL if
// there is nothing more to show.
static Formula *choose_conjunct(Witness *witness, const Formula *formula, bool holds) {
    Diagrams *diagrams = witness->space->diagrams;
    Formula *chosen = NULL;
    Bdd chosen_states = witness->here;
    FOR_EACH (Formula, operand, formula->operands) {
        if (!operand->has_path[holds])
            continue;
        Bdd states =
            holds ? witness->here
                  : dd_minus(diagrams, witness->here, formula_set(witness->evaluator, operand));
        if (states == BDD_EMPTY || chosen)
            continue;
        chosen = operand;
        chosen_states = states;
    }
    // A conjunct that is false here and needs no path is a complete explanation.
    FOR_EACH (Formula, operand, formula->operands) {
        Bdd states =
            holds || operand->has_path[holds]
                ? BDD_EMPTY
                : dd_minus(diagrams, witness->here, formula_set(witness->evaluator, operand));
        if (states != BDD_EMPTY && (!chosen || formula->is_open)) {
            witness->here = states;
            return NULL;
        }
    }
    witness->here = chosen_states;
    return chosen;
}

// Returns the body to go on with, or NULL once the path has closed on itself.
static Formula *unfold(Witness *witness, Unknown *unknown, bool holds) {
    start(witness);
    if (unknown->equation->least == holds) {
        // Resets the unknowns to the last approximation that did not yet decide this state. Each
        // unfolding uses an earlier one, so the unfolding terminates.
        for (bool decided = true; decided && unknown->history->len > 0;) {
            Revision revision = AT(unknown->history, Revision, --unknown->history->len);
            revision.unknown->value = revision.before;
            decided = dd_meets(witness->space->diagrams, witness->here, unknown->value) == holds;
        }
        return unknown->body;
    }
    Visit visit = {unknown, witness->here, walk_length(&witness->walk)};
    FOR_VALUE (Visit, earlier, witness->visits) {
        if (earlier.unknown != unknown || earlier.state != visit.state)
            continue;
        witness->loop = earlier.step < visit.step ? earlier.step : NO_INDEX;
        return NULL;
    }
    g_array_append_val(witness->visits, visit);
    return unknown->body;
}

// Extends the path for the top operator. Returns the operand to follow next, or NULL.
static Formula *advance(Witness *witness, Formula *formula, bool *holds) {
    Evaluator *evaluator = witness->evaluator;
    Formula *last =
        formula->operands->len ? formula->operands->pdata[formula->operands->len - 1] : NULL;
    switch (formula->kind) {
    case FORMULA_NOT:
        *holds = !*holds;
        return last;
    case FORMULA_AND:
        return choose_conjunct(witness, formula, *holds);
    case FORMULA_REFERENCE:
        return unfold(witness, formula->unknown, *holds);
    case FORMULA_UNTIL:
        return extend_to(witness, formula->lit, formula_set(evaluator, formula->operands->pdata[0]),
                         formula_set(evaluator, last))
                   ? last
                   : NULL;
    case FORMULA_GLOBALLY:
        close_loop(witness, formula);
        return NULL;
    default:
        // Where there is no step, the state is a dead end and its own successor.
        step(witness, formula->lit, formula_set(evaluator, last));
        return last;
    }
}

Trace *formula_witness(Evaluator *evaluator, Formula *formula, bool holds, Bdd states) {
    g_assert(states != BDD_EMPTY || space_stopped(evaluator->space));
    Witness witness = {.evaluator = evaluator,
                       .space = evaluator->space,
                       .here = states,
                       .loop = NO_INDEX,
                       .visits = pool_array(evaluator->pool, sizeof(Visit))};
    while (formula && formula->has_path[holds] && !space_stopped(witness.space))
        formula = advance(&witness, formula, &holds);
    start(&witness);
    Trace *trace = walk_trace(&witness.walk, evaluator->task->pool);
    trace->loop = witness.ends_dead ? trace->length : witness.loop;
    return trace;
}
