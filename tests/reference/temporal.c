#include "temporal.h"

Structure structure_of(const World *world) {
    return (Structure){.world = world, .fair = all_states(world)};
}

void structure_add_fairness(Structure *structure, const Term *formula) {
    Reading reading = {0};
    do {
        g_assert(structure->fairness_count < MOST_FAIRNESS);
        structure->fairness[structure->fairness_count].formula = formula;
        structure->fairness[structure->fairness_count++].reading = reading;
    } while (next_binding(free_variables(formula), &reading));
    structure->fair =
        lasting(structure, all_states(structure->world), fair_dead_ends(structure), NULL, reading);
}

unsigned constraints_met(const Structure *structure, Atoms step) {
    unsigned met = 0;
    EACH (i, structure->fairness_count) {
        if (event_satisfies(step, structure->fairness[i].formula, structure->fairness[i].reading))
            met |= 1U << i;
    }
    return met;
}

unsigned all_constraints(const Structure *structure) {
    return (1U << structure->fairness_count) - 1;
}

States fair_dead_ends(const Structure *structure) {
    const World *world = structure->world;
    States fair = 0;
    EACH (state, world->state_count) {
        if (constraints_met(structure, world->states[state] | dead_end_event(world)) ==
            all_constraints(structure))
            fair |= BIT(state);
    }
    return fair & dead_ends(world);
}

static Atoms step_of(const World *world, const Transition *transition) {
    return world->states[transition->from] | transition->event;
}

States lasting(const Structure *structure, States within, States ends, const Term *avoided,
               Reading reading) {
    const World *world = structure->world;
    g_autoptr(GPtrArray) allowed = g_ptr_array_new();
    States reaches[MOST_STATES] = {0}; // in one step or more
    EACH_TRANSITION (transition, world) {
        if ((within & BIT(transition->from)) && (within & BIT(transition->to)) &&
            !(avoided && event_satisfies(step_of(world, transition), avoided, reading))) {
            g_ptr_array_add(allowed, (Transition *)transition);
            reaches[transition->from] |= BIT(transition->to);
        }
    }
    EACH (middle, world->state_count) {
        EACH (from, world->state_count)
            reaches[from] |= reaches[from] & BIT(middle) ? reaches[middle] : 0;
    }
    unsigned met[MOST_STATES] = {0}; // by the transitions of the state's component
    States goals = ends & within;
    EACH (i, allowed->len) {
        const Transition *transition = allowed->pdata[i];
        unsigned constraints = constraints_met(structure, step_of(world, transition));
        EACH (state, world->state_count) {
            if (!(reaches[state] & BIT(transition->from)) ||
                !(reaches[transition->to] & BIT(state)))
                continue;
            met[state] |= constraints;
            goals |= met[state] == all_constraints(structure) ? BIT(state) : 0;
        }
    }
    States found = goals;
    EACH (state, world->state_count)
        found |= reaches[state] & goals ? BIT(state) : 0;
    return found;
}

States preceding(const World *world, const Term *guard, Reading reading, States targets) {
    States found = 0;
    EACH_TRANSITION (transition, world) {
        if ((targets & BIT(transition->to)) && !(found & BIT(transition->from)) &&
            (!guard || event_satisfies(step_of(world, transition), guard, reading)))
            found |= BIT(transition->from);
    }
    return found;
}

States reaching(const World *world, States within, States targets) {
    for (States more; (more = preceding(world, NULL, (Reading){0}, targets) & within & ~targets);)
        targets |= more;
    return targets;
}

bool is_temporal(const Term *formula) {
    return formula &&
           (formula->op >= OP_EX || is_temporal(formula->left) || is_temporal(formula->right));
}

static States next(const Structure *structure, States targets) {
    targets &= structure->fair;
    return preceding(structure->world, NULL, (Reading){0}, targets) |
           (targets & dead_ends(structure->world));
}

static States until(const Structure *structure, States meanwhile, States goals) {
    return reaching(structure->world, meanwhile, goals & structure->fair);
}

static States globally(const Structure *structure, States within) {
    return lasting(structure, within, fair_dead_ends(structure), NULL, (Reading){0});
}

// The bits beyond the last state are left for the caller to clear.
static States apply(const Structure *structure, Op op, States left, States right) {
    switch (op) {
    case OP_NOT:
        return ~left;
    case OP_AND:
    case OP_MU_AND:
    case OP_ALL:
        return left & right;
    case OP_IMPLIES:
        return ~left | right;
    case OP_IFF:
        return ~(left ^ right);
    case OP_EX:
        return next(structure, left);
    case OP_AX:
        return ~next(structure, ~left);
    case OP_EF:
        return until(structure, ~(States)0, left);
    case OP_AG:
        return ~until(structure, ~(States)0, ~left);
    case OP_EG:
        return globally(structure, left);
    case OP_AF:
        return ~globally(structure, ~left);
    case OP_EU:
        return until(structure, left, right);
    case OP_AU:
        return ~(until(structure, ~right, ~left & ~right) | globally(structure, ~right));
    default:
        return left | right;
    }
}

States satisfying(const Structure *structure, const Term *formula, Reading reading) {
    const World *world = structure->world;
    if (!is_temporal(formula))
        return states_where(world, formula, reading);
    if (formula->op == OP_MU_NAME)
        return structure->equations[formula->number];
    bool binds = formula->op == OP_ALL || formula->op == OP_SOME;
    const Term *second = binds ? formula->left : formula->right;
    Reading other = reading;
    if (binds) {
        reading.values[formula->number] = 0;
        other.values[formula->number] = 1;
    }
    States right = second ? satisfying(structure, second, other) : 0;
    if (formula->op == OP_DIAM)
        return preceding(world, formula->left, reading, right & structure->fair);
    if (formula->op == OP_BOX)
        return all_states(world) &
               ~preceding(world, formula->left, reading, ~right & structure->fair);
    return all_states(world) &
           apply(structure, formula->op, satisfying(structure, formula->left, reading), right);
}
