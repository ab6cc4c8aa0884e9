// A C+ relation can be partial and nondeterministic, so the usual lifting of a predecessor to a
// cube would be unsound: obligations are whole states. Only lemmas are generalised, each by a
// check of relative induction, which needs nothing of the relation.
#include "engine/ic3/ic3.h"

#include "engine/sat.h"

enum { MOST_FAILED_DROPS = 12 };

typedef struct {
    Lit now, next;
} StateLit; // literals of the circuit

typedef struct {
    Lit guard;
    GPtrArray *cubes; // excluded from this frame and all earlier ones
} Frame;

typedef struct {
    Pool *pool;
    Reachability problem;
    Work *work;
    Unrolling *step;    // one transition, from a state that is no target
    Unrolling *initial; // the initial states
    GArray *frames;     // frame 0 is the initial states
} Prover;

static Frame frame_at(const Prover *prover, uint32_t level) {
    return AT(prover->frames, Frame, level);
}

static void add_frame(Prover *prover, Lit guard) {
    Frame frame = {guard, pool_list(prover->pool)};
    g_array_append_val(prover->frames, frame);
}

static Outcome solve_in_frame(Prover *prover, uint32_t level) {
    Sat *sat = prover->step->encoder->sat;
    for (uint32_t later = level; later < (level ? prover->frames->len : 1); later++)
        sat_assume(sat, frame_at(prover, later).guard);
    return sat_solve(sat, prover->work);
}

static GArray *model_state(Prover *prover) {
    const System *system = prover->problem.system;
    GArray *cube = ARRAY_OF(StateLit);
    FOR_INDEX (i, system->variables->len) {
        Var variable = system_variable(system, i);
        if (variable.lifetime == PER_EVENT)
            continue;
        uint32_t position = unrolling_position(prover->step, variable, 0);
        StateLit lit = {var_lit(system, variable, position, 0),
                        var_lit(system, variable, position, 1)};
        g_array_append_val(cube, lit);
    }
    return cube;
}

static void exclude(Prover *prover, Lit guard, const GArray *cube) {
    Encoder *encoder = prover->step->encoder;
    g_autoptr(GArray) clause = indices_new();
    indices_add(clause, lit_not(guard));
    FOR_INDEX (i, cube->len)
        indices_add(clause, lit_not(encode(encoder, AT(cube, StateLit, i).now)));
    sat_clause(encoder->sat, (const Lit *)clause->data, clause->len);
}

// On OUTCOME_NONE, marks the literals that keep the initial states out.
static Outcome meets_initial(Prover *prover, const GArray *cube, bool *needed) {
    Encoder *encoder = prover->initial->encoder;
    FOR_INDEX (i, cube->len)
        sat_assume(encoder->sat, encode(encoder, AT(cube, StateLit, i).now));
    Outcome outcome = sat_solve(encoder->sat, prover->work);
    FOR_INDEX (i, outcome == OUTCOME_NONE && needed ? cube->len : 0)
        needed[i] |= sat_failed(encoder->sat, encode(encoder, AT(cube, StateLit, i).now));
    return outcome;
}

static GArray *subcube(const GArray *cube, const bool *kept) {
    GArray *part = ARRAY_OF(StateLit);
    FOR_INDEX (i, cube->len) {
        if (kept[i])
            g_array_append_val(part, AT(cube, StateLit, i));
    }
    return part;
}

// Looks for a transition into `cube`, which has no initial state, from outside it in a frame.
// Leaves in `found` the state that has one, or else the part of the cube that rules all out.
static Outcome enter(Prover *prover, const GArray *cube, uint32_t level, GArray **found) {
    Encoder *encoder = prover->step->encoder;
    Lit outside = sat_variable(encoder->sat);
    exclude(prover, outside, cube);
    sat_assume(encoder->sat, outside);
    FOR_INDEX (i, cube->len)
        sat_assume(encoder->sat, encode(encoder, AT(cube, StateLit, i).next));
    Outcome outcome = solve_in_frame(prover, level);
    g_autofree bool *needed = g_new0(bool, cube->len + 1);
    FOR_INDEX (i, outcome == OUTCOME_NONE ? cube->len : 0)
        needed[i] = sat_failed(encoder->sat, encode(encoder, AT(cube, StateLit, i).next));
    *found = outcome == OUTCOME_FOUND ? model_state(prover) : subcube(cube, needed);
    SAT_CLAUSE(encoder->sat, lit_not(outside));
    if (outcome != OUTCOME_NONE || meets_initial(prover, *found, NULL) == OUTCOME_NONE)
        return outcome;
    outcome = meets_initial(prover, cube, needed) == OUTCOME_NONE ? OUTCOME_NONE : OUTCOME_UNKNOWN;
    g_array_unref(*found);
    *found = subcube(cube, needed);
    return outcome;
}

static void replace_cube(GArray *cube, const GArray *other) {
    g_array_append_vals(g_array_set_size(cube, 0), other->data, other->len);
}

static bool shrink_if_blocked(Prover *prover, GArray *cube, const GArray *candidate,
                              uint32_t level) {
    g_autoptr(GArray) found = NULL;
    if (meets_initial(prover, candidate, NULL) != OUTCOME_NONE ||
        enter(prover, candidate, level, &found) != OUTCOME_NONE)
        return false;
    replace_cube(cube, found);
    return true;
}

static void learn(Prover *prover, GArray *cube, uint32_t level) {
    uint32_t failures = 0;
    for (uint32_t i = 0; i < cube->len && failures < MOST_FAILED_DROPS && !prover->work->stopped;) {
        g_autoptr(GArray) smaller = g_array_remove_index(g_array_copy(cube), i);
        bool dropped = shrink_if_blocked(prover, cube, smaller, level - 1);
        failures = dropped ? 0 : failures + 1;
        i += !dropped;
    }
    while (level + 1 < prover->frames->len && shrink_if_blocked(prover, cube, cube, level))
        level++;
    list_add(frame_at(prover, level).cubes,
             pool_adopt(prover->pool, g_array_copy(cube), (GDestroyNotify)g_array_unref));
    exclude(prover, frame_at(prover, level).guard, cube);
}

// Obligations are never moved to a later frame, so a path that is found is a shortest one.
static Outcome block(Prover *prover, GArray *state) {
    g_autoptr(GPtrArray) path = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    list_add(path, state);
    while (path->len > 0) {
        uint32_t level = prover->frames->len - path->len;
        if (level == 0)
            return OUTCOME_FOUND;
        g_autoptr(GArray) found = NULL;
        Outcome outcome = enter(prover, path->pdata[path->len - 1], level - 1, &found);
        if (outcome == OUTCOME_UNKNOWN)
            return outcome;
        if (outcome == OUTCOME_FOUND) {
            list_add(path, g_steal_pointer(&found));
        } else {
            learn(prover, found, level);
            g_ptr_array_remove_index(path, path->len - 1);
        }
    }
    return OUTCOME_NONE;
}

// Moves lemmas forward. Returns a frame that then equals the next, or 0.
static uint32_t propagate(Prover *prover) {
    Encoder *encoder = prover->step->encoder;
    for (uint32_t level = 1; level + 1 < prover->frames->len; level++) {
        GPtrArray *cubes = frame_at(prover, level).cubes;
        for (uint32_t i = cubes->len; i-- > 0;) {
            const GArray *cube = cubes->pdata[i];
            FOR_INDEX (j, cube->len)
                sat_assume(encoder->sat, encode(encoder, AT(cube, StateLit, j).next));
            if (solve_in_frame(prover, level) != OUTCOME_NONE)
                continue;
            list_add(frame_at(prover, level + 1).cubes, g_ptr_array_remove_index(cubes, i));
            exclude(prover, frame_at(prover, level + 1).guard, cube);
        }
        if (cubes->len == 0)
            return level;
    }
    return 0;
}

static Lit invariant_of(const Prover *prover, uint32_t level) {
    Circuit *circuit = prover->problem.system->circuit;
    uint32_t opened = gate_open(circuit);
    gate_add(circuit, lit_not(prover->problem.target));
    for (; level < prover->frames->len; level++) {
        FOR_EACH (const GArray, cube, frame_at(prover, level).cubes) {
            uint32_t inner = gate_open(circuit);
            FOR_INDEX (i, cube->len)
                gate_add(circuit, AT(cube, StateLit, i).now);
            gate_add(circuit, lit_not(gate_close_and(circuit, inner)));
        }
    }
    return gate_close_and(circuit, opened);
}

// Clears the last frame of states that lead to the target.
static Outcome strengthen(Prover *prover, Lit reaches_target) {
    for (;;) {
        sat_assume(prover->step->encoder->sat, reaches_target);
        Outcome outcome = solve_in_frame(prover, prover->frames->len - 1);
        if (outcome != OUTCOME_FOUND)
            return outcome;
        outcome = block(prover, model_state(prover));
        if (outcome != OUTCOME_NONE)
            return outcome;
    }
}

Outcome ic3_decide(Reachability problem, Solver solver, Work *work, uint32_t *length,
                   Lit *invariant) {
    g_autoptr(Pool) pool = pool_new();
    Prover prover = {pool,
                     problem,
                     work,
                     NULL,
                     unrolling_new(pool, problem.system, solver),
                     pool_array(pool, sizeof(Frame))};
    encoder_require(prover.initial->encoder, LIT_TRUE, problem.initial);
    sat_assume(prover.initial->encoder->sat, unrolling_guard(prover.initial, problem.target));
    Outcome outcome = sat_solve(prover.initial->encoder->sat, work);
    *length = 0;
    if (outcome != OUTCOME_NONE || problem.longest == 0)
        return outcome;

    prover.step = unrolling_new(pool, problem.system, solver);
    unrolling_extend(prover.step);
    encoder_require(prover.step->encoder, LIT_TRUE, lit_not(problem.target));
    Lit reaches_target =
        unrolling_guard(prover.step, shift(prover.step->shifter, problem.target, 1));
    add_frame(&prover, unrolling_guard(prover.step, problem.initial));
    for (;;) {
        *length = prover.frames->len;
        outcome = strengthen(&prover, reaches_target);
        if (outcome != OUTCOME_NONE || *length == problem.longest)
            return outcome;
        add_frame(&prover, sat_variable(prover.step->encoder->sat));
        uint32_t fixed = propagate(&prover);
        if (fixed) {
            *invariant = invariant_of(&prover, fixed);
            return OUTCOME_NONE;
        }
    }
}
