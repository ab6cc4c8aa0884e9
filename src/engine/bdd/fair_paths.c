// The lasso is built as by Clarke, Grumberg, McMillan and Zhao ("Efficient generation of
// counterexamples and witnesses in symbolic model checking", 1995).
#include "engine/bdd/fair_paths.h"

// The weak constraints and then the strong ones. If none is weak, a first constraint demands only
// that the path goes on. The caller frees the array.
static GArray *ordered_constraints(const GArray *fairness) {
    GArray *constraints = ARRAY_OF(Fairness);
    FOR_VALUE (Fairness, constraint, fairness) {
        if (!fairness_is_strong(constraint))
            g_array_append_val(constraints, constraint);
    }
    if (constraints->len == 0)
        APPEND(constraints, Fairness, LIT_TRUE, LIT_TRUE);
    FOR_VALUE (Fairness, constraint, fairness) {
        if (fairness_is_strong(constraint))
            g_array_append_val(constraints, constraint);
    }
    return constraints;
}

static Lit in_core(const Space *space, const FairStates *fair, Lit condition) {
    return circuit_and(space->system->circuit, fair->core_guard, condition);
}

// The states of the core with a transition of the core that satisfies `condition`.
static Bdd sources_of(Space *space, const FairStates *fair, Lit condition) {
    const Relation *relation = relation_of(space, in_core(space, fair, condition));
    return space_minimise(space, relation_preimage(space, relation, fair->core, fair->core),
                          fair->core);
}

// The same, and the ends.
static Bdd goals_of(Space *space, const FairStates *fair, Lit response) {
    return dd_or(space->diagrams, sources_of(space, fair, response),
                 dd_and(space->diagrams, fair->paths.ends, fair->core));
}

// The states of the core that can reach such a goal. It may stop once it has all of `focus`.
static Bdd can_respond(Space *space, const FairStates *fair, Lit response, Bdd focus) {
    const Relation *relation = relation_of(space, fair->core_guard);
    Bdd goals = goals_of(space, fair, response);
    return space_minimise(space, relation_reach_back(space, relation, goals, fair->core, focus),
                          fair->core);
}

// Keeps the states that can reach the response. Returns whether the core changed.
static bool prune_by_weak(Space *space, FairStates *fair, Lit response) {
    Bdd before = fair->core;
    fair->core = response == LIT_TRUE ? goals_of(space, fair, response)
                                      : can_respond(space, fair, response, BDD_EMPTY);
    return fair->core != before;
}

static bool reads_transition(const System *system, Lit lit) {
    g_autoptr(Pool) scratch = pool_new();
    return step_range(step_ranges_new(scratch, system), lit).last > 0;
}

// Where the response is out of reach, the premise must not hold again. A premise about the state
// excludes those states. One about actions excludes only their transitions that satisfy it.
static bool prune_by_strong(Space *space, FairStates *fair, Fairness constraint) {
    Diagrams *diagrams = space->diagrams;
    Circuit *circuit = space->system->circuit;
    bool is_about_actions = reads_transition(space->system, constraint.premise);
    Bdd triggered = is_about_actions ? sources_of(space, fair, constraint.premise)
                                     : space_set_within(space, constraint.premise, fair->core);
    if (triggered == BDD_EMPTY)
        return false;
    Bdd unanswered =
        dd_minus(diagrams, triggered, can_respond(space, fair, constraint.response, triggered));
    if (!dd_meets(diagrams, unanswered, space->states))
        return false;
    if (is_about_actions)
        fair->core_guard = in_core(
            space, fair,
            lit_not(circuit_and(circuit, constraint.premise, space_circuit(space, unanswered))));
    else
        fair->core = dd_minus(diagrams, fair->core, unanswered);
    return true;
}

FairStates fair_states(Space *space, FairPaths paths) {
    g_autoptr(GArray) constraints = ordered_constraints(paths.fairness);
    FairStates fair = {.paths = paths, .core = paths.finally, .core_guard = paths.guard};
    uint32_t scope = dd_scope(space->diagrams);
    bool has_stem = paths.finally != paths.within;
    int64_t rounds = 0;
    for (uint32_t next = 0, unchanged = 0;
         unchanged < constraints->len && space_can_rotate(space, next, &rounds);
         next = (next + 1) % constraints->len) {
        Fairness constraint = AT(constraints, Fairness, next);
        bool is_strong = fairness_is_strong(constraint);
        bool changed = is_strong ? prune_by_strong(space, &fair, constraint)
                                 : prune_by_weak(space, &fair, constraint.response);
        has_stem |= is_strong && changed;
        unchanged = changed ? 0 : unchanged + 1;
        dd_keep(space->diagrams, scope, fair.core);
    }
    // A premise may hold a finite number of times on the way to the core.
    fair.starts = has_stem ? relation_reach_back(space, relation_of(space, paths.guard), fair.core,
                                                 paths.within, BDD_EMPTY)
                           : fair.core;
    return fair;
}

static bool is_unmet(const PathBuilder *loop, Fairness constraint) {
    return (!fairness_is_strong(constraint) || walk_meets(&loop->walk, constraint.premise)) &&
           !walk_meets(&loop->walk, constraint.response);
}

// Tries to close a loop at the first state: satisfies each unmet constraint in turn, and returns.
// The way back can meet new premises, and then it goes round again. It also succeeds if it comes to
// one of the `ends`, and sets `stops`. On failure the path has moved to a later strongly connected
// component, so repeated attempts must end.
static bool try_loop(PathBuilder *loop, const FairStates *fair, Bdd ends, bool *stops) {
    Space *space = loop->space;
    g_autoptr(GArray) constraints = ordered_constraints(fair->paths.fairness);
    path_start(loop);
    Bdd first = loop->here;
    for (bool is_fair = false; !is_fair;) {
        FOR_VALUE (Fairness, constraint, constraints) {
            if (!is_unmet(loop, constraint))
                continue;
            if (!path_extend(loop, fair->core_guard, fair->core,
                             goals_of(space, fair, constraint.response)))
                return false;
            *stops = path_is_in(loop, ends);
            if (*stops)
                return true;
            Lit guard = in_core(space, fair, constraint.response);
            if (!path_step(loop, guard, first))
                path_step(loop, guard, fair->core);
        }
        if (!path_extend(loop, fair->core_guard, fair->core, first))
            return false;
        is_fair = true;
        FOR_VALUE (Fairness, constraint, constraints)
            is_fair &= !is_unmet(loop, constraint);
    }
    return true;
}

// The loop is found first, so that the failed attempts do not appear in the path.
uint32_t fair_lasso(PathBuilder *path, const FairStates *fair) {
    Space *space = path->space;
    Bdd ends = dd_and(space->diagrams, fair->core, fair->paths.ends);
    PathBuilder loop = path_builder(space, path->pool, path->here);
    if (fair->core != fair->starts)
        path_extend(&loop, fair->paths.guard, fair->starts, fair->core);
    bool stops = false;
    do
        loop = path_builder(space, path->pool, loop.here);
    while (!try_loop(&loop, fair, ends, &stops) && !space_stopped(space));
    path_extend(path, fair->paths.guard, fair->starts, stops ? ends : walk_state(&loop.walk, 0));
    path_start(path);
    if (stops)
        return NO_INDEX;
    uint32_t start = walk_length(&path->walk);
    path_append(path, &loop);
    return start;
}
