// Breadth-first search, and the extraction of concrete paths from its layers. counting.c has the
// counts.
#include "engine/bdd/shortest_paths.h"

Outcome shortest_paths_find(Space *space, const Relation *relation, PathSearch sought,
                            uint32_t longest, GArray *layers) {
    Diagrams *diagrams = space->diagrams;
    uint64_t last_work = space_work_after(space, sought.budget);
    Bdd sets[] = {sought.from, sought.from}; // the frontier, and all that has been seen
    g_array_set_size(layers, 0);
    for (int64_t rounds = 0;;) {
        Bdd arrived = dd_and(diagrams, sets[0], sought.to);
        bool is_within = rounds > 0 && sought.within == space->states;
        Bdd layer = arrived != BDD_EMPTY
                        ? arrived
                        : dd_and(diagrams, sets[0], is_within ? BDD_FULL : sought.within);
        g_array_append_val(layers, layer);
        if (arrived != BDD_EMPTY)
            break;
        if (layer == BDD_EMPTY || layers->len > longest)
            return space_stopped(space) ? OUTCOME_UNKNOWN : OUTCOME_NONE;
        if (diagrams->work->spent > last_work || !space_count_round(space, &rounds))
            return OUTCOME_UNKNOWN;
        uint32_t scope = dd_scope(diagrams);
        Bdd seen = dd_or(diagrams, sets[1], relation_image(space, relation, layer));
        sets[0] = dd_xor(diagrams, seen, sets[1]);
        sets[1] = seen;
        dd_leave(diagrams, scope, sets, 2);
    }
    for (uint32_t step = layers->len - 1; step-- > 0;)
        AT(layers, Bdd, step) =
            relation_preimage(space, relation, AT(layers, Bdd, step + 1), AT(layers, Bdd, step));
    return space_stopped(space) ? OUTCOME_UNKNOWN : OUTCOME_FOUND;
}

Outcome shortest_paths_find_any(Space *space, const Relation *relation, Bdd from, Bdd within,
                                Bdd to, GArray *layers) {
    PathSearch sought = {from, within, to,
                         space->has_dont_cares ? space_forward_work(space) : UINT64_MAX};
    Outcome outcome = shortest_paths_find(space, relation, sought, UNBOUNDED, layers);
    if (outcome != OUTCOME_UNKNOWN || space_stopped(space))
        return outcome;
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    Relation needed = {relation->guard, groups};
    sought.budget = UINT64_MAX;
    outcome = relation_find_groups(space, relation, sought, path);
    FOR_EACH (const TransitionGroup, group, path) {
        if (!g_ptr_array_find(groups, group, NULL))
            list_add(groups, group);
    }
    return outcome == OUTCOME_FOUND ? shortest_paths_find(space, &needed, sought, UNBOUNDED, layers)
                                    : outcome;
}

// A step has room for one position more than there are variables, so that it is never empty.
static uint32_t walk_width(const Walk *walk) {
    return walk->space->system->variables->len + 1;
}

static uint32_t *walk_row(const Walk *walk, uint32_t step) {
    return &AT(walk->positions, uint32_t, (size_t)step * walk_width(walk));
}

static void walk_resize(Walk *walk, uint32_t length) {
    g_array_set_size(walk->positions, (length + 1) * walk_width(walk));
}

Walk walk_start(Space *space, Pool *pool, Bdd states) {
    Walk walk = {space, pool_array(pool, sizeof(uint32_t))};
    walk_resize(&walk, 0);
    space_pick(space, states, walk_row(&walk, 0));
    return walk;
}

Bdd walk_state(const Walk *walk, uint32_t step) {
    g_assert(step <= walk_length(walk));
    return space_state(walk->space, walk_row(walk, step));
}

Bdd walk_take(Walk *walk, const Disjunct *disjunct, uint32_t action, Bdd transitions) {
    Space *space = walk->space;
    const System *system = space->system;
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    // Drops each action that can be dropped. It starts from the last, so that of two alternatives
    // the one declared first remains.
    for (uint32_t index = system->variables->len; index-- > 0;) {
        uint32_t null_value = var_null(system, system_variable(system, index));
        if (null_value == NO_INDEX || space->partition.is_split[index])
            continue;
        Bdd without = dd_and(diagrams, transitions, space_value(space, index, null_value, 0));
        transitions = without != BDD_EMPTY ? without : transitions;
    }
    g_autofree bool *values = g_new(bool, diagrams->variable_count + 1);
    dd_least(diagrams, transitions, values);
    uint32_t step = walk_length(walk);
    walk_resize(walk, step + 1);
    uint32_t *now = walk_row(walk, step);
    uint32_t *next = walk_row(walk, step + 1);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        next[index] = now[index];
        if (space->partition.is_split[index]) {
            now[index] = action != NO_INDEX && system_variable_of(system, action) == index
                             ? action - variable.first_atom
                             : var_null(system, variable);
        } else if (variable.lifetime == PER_EVENT) {
            now[index] = space_decode(space, index, values, 0);
            transitions = dd_and(diagrams, transitions, space_value(space, index, now[index], 0));
        }
    }
    FOR_VALUE (uint32_t, index, disjunct->changed) {
        next[index] = space_decode(space, index, values, 1);
        transitions = dd_and(diagrams, transitions, space_value(space, index, next[index], 1));
    }
    return dd_keep(diagrams, scope, transitions);
}

bool walk_step(Walk *walk, Lit guard, Bdd to) {
    Space *space = walk->space;
    Bdd from = walk_state(walk, walk_length(walk));
    to = dd_and(space->diagrams, to, space->states);
    FOR_EACH (const Disjunct, disjunct, space->partition.disjuncts) {
        Bdd transitions = disjunct_transitions(space, disjunct, from, to);
        if (transitions == BDD_EMPTY)
            continue;
        FOR_VALUE (uint32_t, action, disjunct->actions) {
            Bdd allowed =
                space_set_within(space, disjunct_guard(space, guard, action), transitions);
            if (allowed != BDD_EMPTY)
                return walk_take(walk, disjunct, action, allowed) != BDD_EMPTY;
        }
    }
    return false;
}

void walk_append(Walk *walk, const Walk *rest) {
    g_assert(walk->space == rest->space);
    g_array_set_size(walk->positions, walk_length(walk) * walk_width(walk));
    g_array_append_vals(walk->positions, rest->positions->data, rest->positions->len);
}

typedef struct {
    const Walk *walk;
    uint32_t step;
} WalkStep;

static Lit walk_input(void *context, Node input, G_GNUC_UNUSED Lit own) {
    const WalkStep *at = context;
    const System *system = at->walk->space->system;
    uint32_t index = system_variable_of(system, input.atom);
    uint32_t position = walk_row(at->walk, at->step + input.step)[index];
    return system_variable(system, index).first_atom + position == input.atom ? LIT_TRUE
                                                                              : LIT_FALSE;
}

bool walk_meets(const Walk *walk, Lit condition) {
    g_autoptr(Pool) scratch = pool_new();
    WalkStep at = {walk, 0};
    Fold *evaluator = rewriter_new(scratch, walk->space->system->circuit, walk_input, &at);
    for (; at.step < walk_length(walk); at.step++) {
        fold_reset(evaluator);
        if (fold_lit(evaluator, condition) == LIT_TRUE)
            return true;
    }
    return false;
}

Trace *walk_trace(const Walk *walk, Pool *pool) {
    const System *system = walk->space->system;
    Trace *trace = trace_new(pool, system->theory->signature, walk_length(walk));
    FOR_INDEX (step, trace->length + 1) {
        FOR_INDEX (index, system->variables->len) {
            uint32_t constant = system_variable(system, index).constant;
            if (constant != NO_INDEX)
                trace_step(trace, step)[constant] = walk_row(walk, step)[index];
        }
    }
    return trace;
}

// For the backtracking enumeration of paths: the untried transitions out of one state of a walk.
typedef struct {
    uint32_t disjunct, action; // how many disjuncts were started; the current action of the last
    Bdd of_disjunct, untried;
    uint32_t scope;
} ChoicePoint;

static bool take_next(Walk *walk, ChoicePoint *choice, Bdd to) {
    Space *space = walk->space;
    const GPtrArray *disjuncts = space->partition.disjuncts;
    Bdd from = choice->untried == BDD_EMPTY ? walk_state(walk, walk_length(walk)) : BDD_EMPTY;
    while (choice->untried == BDD_EMPTY) {
        if (choice->of_disjunct == BDD_EMPTY ||
            ++choice->action ==
                ((const Disjunct *)disjuncts->pdata[choice->disjunct - 1])->actions->len) {
            if (choice->disjunct == disjuncts->len)
                return false;
            choice->of_disjunct =
                disjunct_transitions(space, disjuncts->pdata[choice->disjunct++], from, to);
            choice->action = 0;
        }
        choice->untried = choice->of_disjunct;
    }
    const Disjunct *disjunct = disjuncts->pdata[choice->disjunct - 1];
    choice->untried = dd_minus(
        space->diagrams, choice->untried,
        walk_take(walk, disjunct, indices_at(disjunct->actions, choice->action), choice->untried));
    dd_leave(space->diagrams, choice->scope, (const Bdd[]){choice->of_disjunct, choice->untried},
             2);
    return true;
}

void shortest_paths_list(Space *space, const GArray *layers, uint64_t wanted, Pool *pool,
                         GPtrArray *traces) {
    g_assert(layers->len > 0);
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    g_autofree ChoicePoint *choices = g_new0(ChoicePoint, layers->len);
    for (Bdd starts = AT(layers, Bdd, 0); starts != BDD_EMPTY && traces->len < wanted;) {
        g_autoptr(Pool) scratch = pool_new();
        Walk walk = walk_start(space, scratch, starts);
        starts = dd_keep(diagrams, scope, dd_minus(diagrams, starts, walk_state(&walk, 0)));
        choices[0] = (ChoicePoint){.scope = dd_scope(diagrams)};
        while (traces->len < wanted && !space_stopped(space)) {
            uint32_t step = walk_length(&walk);
            if (step + 1 == layers->len) {
                list_add(traces, walk_trace(&walk, pool));
            } else if (take_next(&walk, &choices[step], AT(layers, Bdd, step + 1))) {
                choices[step + 1] = (ChoicePoint){.scope = dd_scope(diagrams)};
                continue;
            }
            if (step == 0)
                break;
            walk_resize(&walk, step - 1);
        }
    }
}
