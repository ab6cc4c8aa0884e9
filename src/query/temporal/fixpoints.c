// Computes the set of states of each operator, and solves equations by iteration.
#include "query/temporal/fixpoints.h"

static Bdd operand_set(Evaluator *evaluator, const Formula *formula, uint32_t position) {
    g_assert(position < formula->operands->len);
    return formula_set(evaluator, formula->operands->pdata[position]);
}

// A dead end loops on itself with no action, so it is fair if that satisfies every constraint.
static Bdd globally_set(Evaluator *evaluator, Formula *formula) {
    g_assert(!formula->is_open);
    Space *space = evaluator->space;
    Bdd ends = formula->ends_anywhere
                   ? evaluator->dead_ends
                   : space_set_within(space, evaluator->fair_when_idle, evaluator->dead_ends);
    Bdd within = operand_set(evaluator, formula, 0);
    formula->fair =
        fair_states(space, (FairPaths){formula->lit, evaluator->fairness, within, within, ends});
    dd_pin(space->diagrams, ends);
    dd_pin(space->diagrams, formula->fair.core);
    return formula->fair.starts;
}

static Bdd compute_set(Evaluator *evaluator, Formula *formula) {
    Space *space = evaluator->space;
    Diagrams *diagrams = space->diagrams;
    Bdd set = evaluator->reachable;
    switch (formula->kind) {
    case FORMULA_SET:
        return space_set_within(space, formula->lit, set);
    case FORMULA_NOT:
        return dd_minus(diagrams, set, operand_set(evaluator, formula, 0));
    case FORMULA_AND:
        for (uint32_t i = 0; i < formula->operands->len && set != BDD_EMPTY; i++)
            set = dd_and(diagrams, set, operand_set(evaluator, formula, i));
        return set;
    case FORMULA_STEP:
    case FORMULA_NEXT: {
        Bdd target = operand_set(evaluator, formula, 0);
        set = relation_preimage(space, relation_of(space, formula->lit), target, set);
        return formula->kind == FORMULA_NEXT
                   ? dd_or(diagrams, set, dd_and(diagrams, target, evaluator->dead_ends))
                   : set;
    }
    case FORMULA_UNTIL: {
        Bdd goal = operand_set(evaluator, formula, 1);
        return relation_reach_back(space, relation_of(space, formula->lit), goal,
                                   dd_or(diagrams, goal, operand_set(evaluator, formula, 0)),
                                   formula->focus);
    }
    case FORMULA_GLOBALLY:
        return globally_set(evaluator, formula);
    default:
        g_assert(formula->kind == FORMULA_REFERENCE);
        return formula->unknown->value;
    }
}

void formula_focus(Formula *formula, Bdd states) {
    bool was_met = formula->focus == states;
    formula->focus = states;
    if (was_met || (formula->kind != FORMULA_NOT && formula->kind != FORMULA_AND))
        return;
    FOR_EACH (Formula, operand, formula->operands)
        formula_focus(operand, states);
}

Bdd formula_set(Evaluator *evaluator, Formula *formula) {
    Diagrams *diagrams = evaluator->space->diagrams;
    if (formula->known)
        return formula->set;
    uint32_t scope = dd_scope(diagrams);
    formula->set = dd_keep(diagrams, scope, compute_set(evaluator, formula));
    formula->known = !formula->is_open;
    return formula->known ? dd_pin(diagrams, formula->set) : formula->set;
}

// The equations of one strongly connected component are all least or all greatest fixpoints (there
// is no alternation), so they can be iterated in any order.
static void solve_component(Evaluator *evaluator, const uint32_t *members, uint32_t count) {
    Diagrams *diagrams = evaluator->space->diagrams;
    GArray *history = pool_array(evaluator->pool, sizeof(Revision));
    FOR_INDEX (i, count) {
        Unknown *unknown = evaluator->in_order->pdata[members[i]];
        unknown->value = unknown->equation->least ? BDD_EMPTY : evaluator->reachable;
        unknown->history = history;
        g_assert(unknown->body);
    }
    uint32_t scope = dd_scope(diagrams);
    int64_t rounds = 0;
    for (uint32_t next = 0, unchanged = 0; unchanged < count; next = (next + 1) % count) {
        if (!space_can_rotate(evaluator->space, next, &rounds))
            break;
        Unknown *unknown = evaluator->in_order->pdata[members[next]];
        Revision revision = {unknown, unknown->value, formula_set(evaluator, unknown->body)};
        unchanged = revision.after == revision.before ? unchanged + 1 : 0;
        if (unchanged == 0) {
            unknown->value = dd_pin(diagrams, revision.after);
            g_array_append_val(history, revision);
        }
        dd_leave(diagrams, scope, NULL, 0);
    }
}

void evaluator_solve_equations(Evaluator *evaluator) {
    uint32_t count = evaluator->in_order->len;
    Components components = components_find(evaluator->pool, count, evaluator->dependencies);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        end = components_end(components, start, count);
        solve_component(evaluator, components.order + start, end - start);
    }
}

void evaluator_forget_equations(Evaluator *evaluator) {
    g_hash_table_remove_all(evaluator->unknowns);
    g_ptr_array_set_size(evaluator->in_order, 0);
    g_array_set_size(evaluator->dependencies, 0);
}
