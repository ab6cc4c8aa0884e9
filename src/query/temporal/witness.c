// Follows a formula's operators along one path, for as long as one path can show anything.
#include "query/temporal/fixpoints.h"

typedef struct {
    Evaluator *evaluator;
    Space *space;
    Bdd here; // the last state; before the first step, all the states that could start the path
    Walk walk;
    bool started;
    uint32_t loop;
    bool ends_dead;
    GArray *visits; // to equations that never bottom out
} Guide;

typedef struct {
    const Unknown *unknown;
    Bdd state;
    uint32_t step;
} Visit;

static bool speaks_of_all_steps(const Formula *formula, bool holds) {
    bool found = formula->kind == FORMULA_STEP && !holds;
    FOR_EACH (const Formula, operand, formula->operands)
        found |= speaks_of_all_steps(operand, holds != (formula->kind == FORMULA_NOT));
    return found;
}

bool formula_is_existential(const Formula *formula) {
    if (formula->kind != FORMULA_REFERENCE)
        return formula->has_path[true];
    return formula->unknown->body->has_path[true] &&
           !speaks_of_all_steps(formula->unknown->body, true);
}

static void start(Guide *guide) {
    if (guide->started)
        return;
    guide->started = true;
    guide->walk = walk_start(guide->space, guide->evaluator->pool, guide->here);
    guide->here = walk_state(&guide->walk, 0);
}

static bool step(Guide *guide, Lit guard, Bdd to) {
    start(guide);
    bool stepped = walk_step(&guide->walk, guard, to);
    guide->here = walk_state(&guide->walk, walk_length(&guide->walk));
    return stepped;
}

static bool travel(Guide *guide, Lit guard, Bdd within, Bdd to) {
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    if (shortest_paths_find_any(guide->space, relation_of(guide->space, guard), guide->here, within,
                                to, layers) != OUTCOME_FOUND)
        return false;
    guide->here = AT(layers, Bdd, 0);
    for (uint32_t i = 1; i < layers->len; i++)
        step(guide, guard, AT(layers, Bdd, i));
    return true;
}

static bool is_here(const Guide *guide, Bdd set) {
    return dd_meets(guide->space->diagrams, guide->here, set);
}

// Whether a transition from step `origin` on has satisfied the demand.
static bool has_met(const Guide *guide, Lit demand, uint32_t origin) {
    g_autoptr(Pool) scratch = pool_new();
    const Trace *trace = walk_trace(&guide->walk, scratch);
    Moment moment;
    Fold *judge = moment_evaluator(scratch, guide->space->system, &moment);
    for (uint32_t at = origin; at < trace->length; at++) {
        moment.positions = trace_step(trace, at);
        fold_reset(judge);
        if (fold_lit(judge, demand) == LIT_TRUE)
            return true;
    }
    return false;
}

// Meets each fairness constraint and tries to return, or stops in one of the `sinks`. If it can do
// neither, it has come nearer to a component that it cannot leave.
static bool try_loop(Guide *guide, Lit allowed, Bdd set, Bdd sinks) {
    const GArray *fairness = guide->evaluator->fairness;
    Space *space = guide->space;
    start(guide);
    uint32_t origin = walk_length(&guide->walk);
    FOR_INDEX (kind, MAX(fairness->len, 1)) {
        Lit demand = fairness->len ? indices_at(fairness, kind) : LIT_TRUE;
        if (has_met(guide, demand, origin))
            continue;
        Lit guard = circuit_and(space->system->circuit, allowed, demand);
        travel(guide, allowed, set,
               dd_or(space->diagrams, sinks,
                     relation_preimage(space, relation_of(space, guard), set, set)));
        guide->ends_dead = is_here(guide, sinks);
        if (guide->ends_dead)
            return true;
        if (!step(guide, guard, walk_state(&guide->walk, origin)))
            step(guide, guard, set);
    }
    guide->loop = origin;
    return travel(guide, allowed, set, walk_state(&guide->walk, origin));
}

// A scout finds where a loop can be closed, so that its detours stay out of the path.
static void close_loop(Guide *guide, Formula *formula) {
    Evaluator *evaluator = guide->evaluator;
    Space *space = guide->space;
    Bdd set = formula_set(evaluator, formula);
    Bdd sinks = dd_and(space->diagrams, set, formula_sinks(evaluator, formula));
    Guide scout = {.evaluator = evaluator, .space = space, .here = guide->here};
    while (!try_loop(&scout, formula->lit, set, sinks) && !space_stopped(space))
        scout.started = false; // a new walk, from where this one ended
    travel(guide, formula->lit, set, scout.ends_dead ? sinks : walk_state(&scout.walk, 0));
    guide->ends_dead = scout.ends_dead;
    if (!guide->ends_dead)
        try_loop(guide, formula->lit, set, sinks);
}

// The operand that explains a conjunction best: one that has the right truth and a path to show.
static Formula *choose_conjunct(Guide *guide, const Formula *formula, bool holds) {
    Diagrams *diagrams = guide->space->diagrams;
    Formula *chosen = NULL;
    Bdd chosen_states = guide->here;
    FOR_EACH (Formula, operand, formula->operands) {
        if (!operand->has_path[holds])
            continue;
        Bdd states = holds
                         ? guide->here
                         : dd_minus(diagrams, guide->here, formula_set(guide->evaluator, operand));
        if (states == BDD_EMPTY || chosen)
            continue;
        chosen = operand;
        chosen_states = states;
    }
    // If a plain fact about this state settles it, there is nothing more to show.
    FOR_EACH (Formula, operand, formula->operands) {
        Bdd states = holds || operand->has_path[holds]
                         ? BDD_EMPTY
                         : dd_minus(diagrams, guide->here, formula_set(guide->evaluator, operand));
        if (states != BDD_EMPTY && (!chosen || formula->is_open)) {
            guide->here = states;
            return NULL;
        }
    }
    guide->here = chosen_states;
    return chosen;
}

// Returns the body to go on with, or NULL once the path has closed on itself.
static Formula *unfold(Guide *guide, Unknown *unknown, bool holds) {
    Diagrams *diagrams = guide->space->diagrams;
    start(guide);
    if (unknown->equation->least == holds) {
        // Goes back to before the revision that decided this state, so that the descent must end.
        for (bool decided = true; decided && unknown->history->len > 0;) {
            Revision revision = AT(unknown->history, Revision, --unknown->history->len);
            revision.unknown->value = revision.before;
            decided = dd_meets(diagrams, guide->here, unknown->value) == holds;
        }
        return unknown->body;
    }
    Visit visit = {unknown, guide->here, walk_length(&guide->walk)};
    FOR_INDEX (i, guide->visits->len) {
        Visit earlier = AT(guide->visits, Visit, i);
        if (earlier.unknown != unknown || earlier.state != visit.state)
            continue;
        guide->loop = earlier.step < visit.step ? earlier.step : NO_INDEX;
        return NULL;
    }
    g_array_append_val(guide->visits, visit);
    return unknown->body;
}

// Shows one operator. Returns the operand to show next, or NULL.
static Formula *advance(Guide *guide, Formula *formula, bool *holds) {
    Evaluator *evaluator = guide->evaluator;
    Formula *last =
        formula->operands->len ? formula->operands->pdata[formula->operands->len - 1] : NULL;
    switch (formula->kind) {
    case FORMULA_NOT:
        *holds = !*holds;
        return last;
    case FORMULA_AND:
        return choose_conjunct(guide, formula, *holds);
    case FORMULA_REFERENCE:
        return unfold(guide, formula->unknown, *holds);
    case FORMULA_UNTIL:
        return travel(guide, formula->lit, formula_set(evaluator, formula->operands->pdata[0]),
                      formula_set(evaluator, last))
                   ? last
                   : NULL;
    case FORMULA_GLOBALLY:
        close_loop(guide, formula);
        return NULL;
    default:
        // Where there is no step, the state is a dead end and its own successor.
        step(guide, formula->lit, formula_set(evaluator, last));
        return last;
    }
}

Trace *formula_witness(Evaluator *evaluator, Formula *formula, bool holds, Bdd states) {
    Guide guide = {.evaluator = evaluator,
                   .space = evaluator->space,
                   .here = states,
                   .loop = NO_INDEX,
                   .visits = pool_array(evaluator->pool, sizeof(Visit))};
    while (formula && formula->has_path[holds] && !space_stopped(guide.space))
        formula = advance(&guide, formula, &holds);
    start(&guide);
    Trace *trace = walk_trace(&guide.walk, evaluator->inquiry->pool);
    trace->loop = guide.ends_dead ? trace->length : guide.loop;
    return trace;
}
