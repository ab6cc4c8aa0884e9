// Builds a witness or counterexample by following the operators of a formula along one path, as far
// as a single path can show anything (Clarke, Grumberg, McMillan and Zhao, "Efficient generation of
// counterexamples and witnesses in symbolic model checking", 1995).
#include "query/temporal/fixpoints.h"

typedef struct {
    Evaluator *evaluator;
    Space *space;
    PathBuilder path;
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

static void close_loop(Witness *witness, Formula *formula) {
    g_assert(formula->kind == FORMULA_GLOBALLY);
    formula_set(witness->evaluator, formula);
    witness->loop = fair_lasso(&witness->path, &formula->fair);
    witness->ends_dead = witness->loop == NO_INDEX;
}

// The conjunct to follow: the first that has the wanted truth value and a path to show. NULL if
// there is nothing more to show.
static Formula *choose_conjunct(Witness *witness, const Formula *formula, bool holds) {
    Diagrams *diagrams = witness->space->diagrams;
    Formula *chosen = NULL;
    Bdd chosen_states = witness->path.here;
    FOR_EACH (Formula, operand, formula->operands) {
        if (!operand->has_path[holds])
            continue;
        Bdd states = holds ? witness->path.here
                           : dd_minus(diagrams, witness->path.here,
                                      formula_set(witness->evaluator, operand));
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
                : dd_minus(diagrams, witness->path.here, formula_set(witness->evaluator, operand));
        if (states != BDD_EMPTY && (!chosen || formula->is_open)) {
            witness->path.here = states;
            return NULL;
        }
    }
    witness->path.here = chosen_states;
    return chosen;
}

// Returns the body to go on with, or NULL once the path has closed on itself.
static Formula *unfold(Witness *witness, Unknown *unknown, bool holds) {
    path_start(&witness->path);
    if (unknown->equation->least == holds) {
        // Resets the unknowns to the last approximation that did not yet decide this state. Each
        // unfolding uses an earlier one, so the unfolding terminates.
        for (bool decided = true; decided && unknown->history->len > 0;) {
            Revision revision = AT(unknown->history, Revision, --unknown->history->len);
            revision.unknown->value = revision.before;
            decided =
                dd_meets(witness->space->diagrams, witness->path.here, unknown->value) == holds;
        }
        return unknown->body;
    }
    Visit visit = {unknown, witness->path.here, walk_length(&witness->path.walk)};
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
        return path_extend(&witness->path, formula->lit,
                           formula_set(evaluator, formula->operands->pdata[0]),
                           formula_set(evaluator, last))
                   ? last
                   : NULL;
    case FORMULA_GLOBALLY:
        close_loop(witness, formula);
        return NULL;
    default:
        // Where there is no step, the state is a dead end and its own successor.
        path_step(&witness->path, formula->lit, formula_set(evaluator, last));
        return last;
    }
}

Trace *formula_witness(Evaluator *evaluator, Formula *formula, bool holds, Bdd states) {
    g_assert(states != BDD_EMPTY || space_stopped(evaluator->space));
    Witness witness = {.evaluator = evaluator,
                       .space = evaluator->space,
                       .path = path_builder(evaluator->space, evaluator->pool, states),
                       .loop = NO_INDEX,
                       .visits = pool_array(evaluator->pool, sizeof(Visit))};
    while (formula && formula->has_path[holds] && !space_stopped(witness.space))
        formula = advance(&witness, formula, &holds);
    path_start(&witness.path);
    Trace *trace = walk_trace(&witness.path.walk, evaluator->task->pool);
    trace->loop = witness.ends_dead ? trace->length : witness.loop;
    return trace;
}
