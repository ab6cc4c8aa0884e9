#include "temporal.h"

Structure structure_of(const World *world) {
    return (Structure){.world = world, .fair = all_states(world)};
}

void structure_add_fairness(Structure *structure, const Term *premise, const Term *response) {
    Reading reading = {0};
    do {
        g_assert(structure->fairness_count < MOST_FAIRNESS);
        structure->fairness[structure->fairness_count].premise = premise;
        structure->fairness[structure->fairness_count].response = response;
        structure->fairness[structure->fairness_count++].reading = reading;
    } while (next_binding(free_variables(premise) | free_variables(response), &reading));
    structure->fair =
        lasting(structure, all_states(structure->world), fair_dead_ends(structure), NULL, reading);
}

unsigned premises_met(const Structure *structure, Atoms step) {
    unsigned met = 0;
    EACH (i, structure->fairness_count) {
        const Term *premise = structure->fairness[i].premise;
        if (!premise || event_satisfies(step, premise, structure->fairness[i].reading))
            met |= 1U << i;
    }
    return met;
}

unsigned responses_met(const Structure *structure, Atoms step) {
    unsigned met = 0;
    EACH (i, structure->fairness_count) {
        if (event_satisfies(step, structure->fairness[i].response, structure->fairness[i].reading))
            met |= 1U << i;
    }
    return met;
}

States fair_dead_ends(const Structure *structure) {
    const World *world = structure->world;
    States fair = 0;
    EACH (state, world->state_count) {
        Atoms step = world->states[state] | dead_end_event(world);
        if (!(premises_met(structure, step) & ~responses_met(structure, step)))
            fair |= BIT(state);
    }
    return fair & dead_ends(world);
}

static Atoms step_of(const World *world, const Transition *transition) {
    return world->states[transition->from] | transition->event;
}

typedef struct {
    int from, to;
    unsigned premises, responses;
} Move;

// By state: where one move or more can lead.
static void find_closure(const GArray *moves, States *reaches) {
    EACH (state, MOST_STATES)
        reaches[state] = 0;
    EACH (i, moves->len)
        reaches[g_array_index(moves, Move, i).from] |= BIT(g_array_index(moves, Move, i).to);
    EACH (middle, MOST_STATES) {
        EACH (from, MOST_STATES)
            reaches[from] |= reaches[from] & BIT(middle) ? reaches[middle] : 0;
    }
}

// Drops the moves that lie on no cycle, and those with a premise that no move of their component
// responds to. Returns whether there were any.
static bool drop_unfair_moves(GArray *moves) {
    States reaches[MOST_STATES];
    find_closure(moves, reaches);
    unsigned responses[MOST_STATES] = {0}; // of the state's component
    EACH (i, moves->len) {
        Move move = g_array_index(moves, Move, i);
        EACH (state, MOST_STATES) {
            if ((reaches[state] & BIT(move.from)) && (reaches[move.to] & BIT(state)))
                responses[state] |= move.responses;
        }
    }
    guint before = moves->len;
    for (guint i = moves->len; i-- > 0;) {
        Move move = g_array_index(moves, Move, i);
        if (!(reaches[move.to] & BIT(move.from)) || (move.premises & ~responses[move.from]))
            g_array_remove_index_fast(moves, i);
    }
    return moves->len < before;
}

States lasting(const Structure *structure, States within, States ends, const Term *avoided,
               Reading reading) {
    const World *world = structure->world;
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    EACH_TRANSITION (transition, world) {
        Atoms step = step_of(world, transition);
        if (!(within & BIT(transition->from)) || !(within & BIT(transition->to)) ||
            (avoided && event_satisfies(step, avoided, reading)))
            continue;
        Move move = {transition->from, transition->to, premises_met(structure, step),
                     responses_met(structure, step)};
        g_array_append_val(moves, move);
    }
    States reaches[MOST_STATES];
    find_closure(moves, reaches);
    while (drop_unfair_moves(moves))
        continue;
    States goals = ends & within;
    EACH (i, moves->len)
        goals |= BIT(g_array_index(moves, Move, i).from);
    States found = goals;
    EACH (state, world->state_count)
        found |= reaches[state] & goals ? BIT(state) : 0;
    return found;
}

Structure without_strong_fairness(const Structure *structure) {
    Structure weak = structure_of(structure->world);
    EACH (i, structure->fairness_count) {
        if (!structure->fairness[i].premise)
            weak.fairness[weak.fairness_count++] = structure->fairness[i];
    }
    weak.fair = lasting(&weak, all_states(weak.world), fair_dead_ends(&weak), NULL, (Reading){0});
    return weak;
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
