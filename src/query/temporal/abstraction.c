#include "query/temporal/abstraction.h"

#include "engine/ic3.h"
#include "query/temporal.h"
#include "query/temporal/blocking.h"

struct Abstraction {
    Task *task;
    Unrolling *step; // a state, and any values at step 1
    Blocking *blocking;
    GArray *seeds;    // what the existential operators read
    bool *visible;    // by variable
    uint32_t refiner; // a variable of the family to make visible next, or NO_INDEX

    Pool *divided; // of the next three; NULL while they are out of date
    const Division *division;
    GPtrArray *families; // of actions, as in division_actions, less those found to be blocked
    bool is_certified;   // none of them is blocked

    Pool *built; // of the rest; NULL while they are out of date
    MustAbstraction must;
    Space *space;
    Bdd cut_points;
};

static void discard(void *data) {
    Abstraction *abstraction = data;
    g_clear_pointer(&abstraction->built, pool_free);
    g_clear_pointer(&abstraction->divided, pool_free);
}

Abstraction *abstraction_new(Pool *pool, Task *task) {
    Unrolling *step = unrolling_new(pool, task->system, task->solver);
    step->transition = LIT_TRUE;
    unrolling_extend(step);
    return pool_adopt(
        pool,
        POOL_INIT(pool, Abstraction, task, step, blocking_new(pool, step, task->solver),
                  pool_array(pool, sizeof(Lit)),
                  POOL_MANY(pool, bool, task->system->variables->len), .refiner = NO_INDEX),
        discard);
}

Outcome abstraction_find_state(Abstraction *abstraction, Lit states) {
    return unrolling_solve_once(abstraction->step, states, &abstraction->task->work);
}

static void divide(Abstraction *abstraction) {
    const System *system = abstraction->task->system;
    Pool *pool = abstraction->divided = pool_new();
    work_spend(&abstraction->task->work, system_size(system));
    abstraction->refiner = choose_visible(system, abstraction->seeds, abstraction->visible);
    abstraction->division = division_new(pool, system, abstraction->seeds, abstraction->visible);
    abstraction->families = division_actions(pool, abstraction->division);
    abstraction->is_certified = false;
}

static void build(Abstraction *abstraction) {
    Task *task = abstraction->task;
    if (!abstraction->divided)
        divide(abstraction);
    Pool *pool = abstraction->built = pool_new();
    GArray *actions = pool_array(pool, sizeof(uint32_t));
    FOR_EACH (const GArray, family, abstraction->families)
        g_array_append_vals(actions, family->data, family->len);
    abstraction->must = must_abstract(pool, abstraction->division, actions);
    const System *system = abstraction->must.system;
    Space *space = abstraction->space = space_new(pool, system, task->solver, &task->work);
    g_autoptr(GArray) bits = indices_new();
    FOR_INDEX (index, system->variables->len) {
        if (system_variable(system, index).constant == NO_INDEX)
            space_add_bits(space, index, 0, bits);
    }
    abstraction->cut_points = dd_pin(space->diagrams, space_cube_of(space, bits));
}

// Discards the abstraction if `lit` reads a variable that it does not have.
static void add_seed(Abstraction *abstraction, Lit lit) {
    const System *system = abstraction->task->system;
    g_autoptr(Pool) scratch = pool_new();
    Fold *cone = cone_new(scratch, system->circuit);
    fold_node(cone, lit_node(lit));
    g_autoptr(GArray) read = system_variables_read(system, cone, ANY_STEP);
    indices_add(abstraction->seeds, lit);
    FOR_VALUE (uint32_t, index, read) {
        if (!abstraction->built ||
            system_variable_of(abstraction->must.system,
                               system_variable(system, index).first_atom) == NO_INDEX)
            discard(abstraction);
    }
}

// `is_read` says that an existential operator above reads the formula's set.
static void add_seeds(Abstraction *abstraction, const Formula *formula, bool is_lower,
                      bool is_read) {
    bool is_operator = formula->kind > FORMULA_AND;
    is_read = is_operator ? is_lower : is_read;
    if (is_read && formula->lit != NO_LIT)
        add_seed(abstraction, formula->lit);
    FOR_EACH (const Formula, operand, formula->operands)
        add_seeds(abstraction, operand, is_lower != (formula->kind == FORMULA_NOT), is_read);
}

static Bdd set_of(Abstraction *abstraction, Lit lit) {
    return space_set_within(abstraction->space, fold_lit(abstraction->must.translator, lit),
                            abstraction->space->states);
}

// States that are sure to have a transition that satisfies `guard` into `goal`; or with `repeats`,
// a path of such transitions through `meanwhile`.
static Lit sure_to_reach(Abstraction *abstraction, Lit guard, Lit meanwhile, Lit goal,
                         bool repeats) {
    if (!abstraction->built)
        build(abstraction);
    Space *space = abstraction->space;
    Diagrams *diagrams = space->diagrams;
    const Relation *relation = relation_of(space, fold_lit(abstraction->must.translator, guard));
    uint32_t scope = dd_scope(diagrams);
    Bdd within = set_of(abstraction, meanwhile);
    Bdd set = set_of(abstraction, goal);
    set = repeats ? relation_attractor(space, relation, set, dd_or(diagrams, set, within),
                                       abstraction->cut_points)
                  : relation_preimage(space, relation, set, within);
    set = dd_simplify(diagrams, dd_for_all(diagrams, set, abstraction->cut_points), space->states);
    Lit states = space_stopped(space) ? LIT_FALSE : space_circuit(space, set);
    dd_leave(diagrams, scope, NULL, 0);
    return states;
}

static bool is_unreachable(Abstraction *abstraction, Lit starts, Lit target) {
    Task *task = abstraction->task;
    Outcome outcome = abstraction_find_state(abstraction, target);
    if (outcome == OUTCOME_FOUND)
        outcome = ic3_decide(task->pool, (Reachability){task->system, starts, target, UNBOUNDED},
                             task->solver, &task->work)
                      .outcome;
    task->work.surcharge = 0;
    return outcome == OUTCOME_NONE;
}

// A circuit that implies the formula, or without `is_lower` that follows from it, in the states
// that are reachable from `starts`.
static Lit bound(Abstraction *abstraction, const Formula *formula, Lit starts, bool is_lower) {
    Circuit *circuit = abstraction->task->circuit;
    Formula *const *operands = (Formula *const *)formula->operands->pdata;
    switch (formula->kind) {
    case FORMULA_SET:
        return formula->lit;
    case FORMULA_NOT:
        return lit_not(bound(abstraction, operands[0], starts, !is_lower));
    case FORMULA_AND: {
        Lit all = LIT_TRUE;
        for (uint32_t i = 0; i < formula->operands->len && all != LIT_FALSE; i++)
            all = circuit_and(circuit, all, bound(abstraction, operands[i], starts, is_lower));
        return all;
    }
    case FORMULA_STEP:
    case FORMULA_NEXT:
        return is_lower ? sure_to_reach(abstraction, formula->lit, LIT_TRUE,
                                        bound(abstraction, operands[0], starts, true), false)
                        : LIT_TRUE;
    case FORMULA_UNTIL: {
        Lit goal = bound(abstraction, operands[1], starts, is_lower);
        return is_lower ? sure_to_reach(abstraction, formula->lit,
                                        bound(abstraction, operands[0], starts, true), goal, true)
                        : lit_flip(LIT_TRUE, is_unreachable(abstraction, starts, goal));
    }
    default:
        return lit_flip(LIT_TRUE, is_lower);
    }
}

static bool refine(Abstraction *abstraction) {
    if (!abstraction->built || abstraction->refiner == NO_INDEX ||
        space_stopped(abstraction->space))
        return false;
    abstraction->visible[abstraction->refiner] = true;
    discard(abstraction);
    return !abstraction->task->work.stopped;
}

static bool is_implied(Abstraction *abstraction, const Formula *formula, Lit starts) {
    Lit unproved = lit_not(bound(abstraction, formula, starts, true));
    return abstraction_find_state(abstraction, circuit_and(abstraction->task->circuit, starts,
                                                           unproved)) == OUTCOME_NONE;
}

// The actions are first taken not to be blocked, as showing that costs more than the fixpoints.
static bool is_proved(Abstraction *abstraction, const Formula *formula, Lit starts) {
    if (!is_implied(abstraction, formula, starts))
        return false;
    if (!abstraction->built || abstraction->is_certified)
        return true;
    uint32_t assumed = abstraction->families->len;
    abstraction->is_certified =
        drop_blocked(abstraction->blocking, abstraction->division, abstraction->families);
    if (!abstraction->is_certified || abstraction->families->len == assumed)
        return abstraction->is_certified;
    g_clear_pointer(&abstraction->built, pool_free);
    return is_implied(abstraction, formula, starts);
}

bool abstraction_proves(Abstraction *abstraction, const Formula *formula, Lit starts,
                        bool refines) {
    add_seeds(abstraction, formula, true, false);
    while (!is_proved(abstraction, formula, starts)) {
        if (!refines || !refine(abstraction))
            return false;
    }
    return true;
}

// Narrows `starts` to states where an operand shows the conjunction to have this truth value, and
// returns that. NULL if no such operand has a path to show.
static const Formula *choose_conjunct(Abstraction *abstraction, const Formula *formula, bool truth,
                                      Lit *starts) {
    FOR_EACH (const Formula, operand, formula->operands) {
        if (!operand->has_path[truth])
            continue;
        Lit states = circuit_and(abstraction->task->circuit, *starts,
                                 lit_flip(bound(abstraction, operand, *starts, truth), !truth));
        if (abstraction_find_state(abstraction, states) == OUTCOME_FOUND) {
            *starts = states;
            return operand;
        }
    }
    return NULL;
}

Trace *abstraction_witness(Abstraction *abstraction, const Formula *formula, Lit starts) {
    Task *task = abstraction->task;
    const System *system = task->system;
    for (bool truth = true; formula && formula->kind != FORMULA_UNTIL;) {
        truth ^= formula->kind == FORMULA_NOT;
        formula = formula->kind == FORMULA_NOT
                      ? formula->operands->pdata[0]
                      : choose_conjunct(abstraction, formula, truth, &starts);
    }
    Lit goal = formula ? bound(abstraction, formula->operands->pdata[1], starts, true) : LIT_TRUE;
    // The proof needed no other actions.
    g_autofree bool *is_idle = g_new0(bool, constant_count(task->theory->signature) + 1);
    FOR_VALUE (Var, variable, system->variables)
        is_idle[variable.constant] = var_null(system, variable) != NO_INDEX;
    for (uint32_t i = 0; formula && i < abstraction->families->len; i++) {
        FOR_VALUE (uint32_t, index, (const GArray *)abstraction->families->pdata[i])
            is_idle[system_variable(system, index).constant] = false;
    }
    Trace *path = find_path_without(task->pool, (Reachability){system, starts, goal, UNBOUNDED},
                                    is_idle, task->solver, &task->work);
    task->work.surcharge = 0;
    return path;
}

// `truth` is what the whole claim wants of this part, and `is_shown` says that a witness would go
// through it. Counts the operators that need the must abstraction.
static bool can_bound(const Expr *expr, bool truth, bool is_shown, uint32_t *existential) {
    if (!(expr->reads & READS_PATHS))
        return true;
    if (expr->kind == EXPR_TEMPORAL) {
        Temporal temporal = expr->temporal;
        bool is_dual =
            temporal == TEMPORAL_AG || temporal == TEMPORAL_AX || temporal == TEMPORAL_BOX;
        bool is_eventually = temporal == TEMPORAL_EF || temporal == TEMPORAL_AG;
        bool is_until = is_eventually || temporal == TEMPORAL_EU;
        if (!is_until && !is_dual && temporal != TEMPORAL_EX && temporal != TEMPORAL_DIAM)
            return false;
        bool is_lower = truth != is_dual;
        if (is_lower ? is_shown && (!is_eventually || expr->arguments[0]->reads & READS_PATHS)
                     : !is_until)
            return false;
        *existential += is_lower;
        is_shown = false;
    }
    bool fits = expr->kind != EXPR_IFF;
    for (uint32_t i = 0; fits && i < expr->count; i++)
        fits =
            can_bound(expr->arguments[i], truth != (expr->kind == EXPR_NOT), is_shown, existential);
    return fits;
}

bool suits_abstraction(const Expr *claim) {
    uint32_t existential = 0;
    return can_bound(claim, true, true, &existential) && existential > 0;
}
