// IC3. Frame i over-approximates the states reachable in at most i steps, and is a set of lemmas:
// cubes of states that it excludes. A state that leads to the target is a proof obligation. It is
// either traced back to an initial state, or blocked and generalised into a lemma.
//
// A C+ transition relation can be partial and nondeterministic, so the usual lifting of a
// predecessor to a cube would be unsound, and obligations are whole states. Lemmas are generalised
// by relative induction, which is sound for any relation.
#include "engine/ic3/frames.h"

#include "engine/sat.h"

// BDDs do better on long paths. In a portfolio, IC3 pays one more for so many frames.
enum { FRAMES_PER_SURCHARGE = 10 };
// With fewer values, a lemma for each costs less than trying to weaken them.
enum { FEWEST_VALUES_WEAKENED = 4 };

typedef struct {
    Lit now, next;
} StateLit; // literals of the circuit

typedef struct {
    Lit guard;        // the activation literal of its lemmas
    GPtrArray *cubes; // excluded from this frame and all earlier ones
} Frame;

struct Ic3 {
    Pool *pool;
    Solver solver;
    Work *work;
    uint32_t length;
    Reachability problem;
    const bool *visible;
    Unrolling *step;    // one transition, from a state that is no target
    Unrolling *initial; // the initial states
    uint32_t *start;    // by variable: its position in one of them; NULL if there is none
    GArray *frames;     // frame 0 is the initial states
};

static Frame frame_at(const Ic3 *ic3, uint32_t level) {
    g_assert(level < ic3->frames->len);
    return AT(ic3->frames, Frame, level);
}

static void add_frame(Ic3 *ic3, Lit guard) {
    APPEND(ic3->frames, Frame, guard, pool_list(ic3->pool));
}

// A lemma is stored only in the last frame that has it, so the later frames are activated too.
static Outcome solve_in_frame(Ic3 *ic3, uint32_t level) {
    Sat *sat = ic3->step->encoder->sat;
    uint32_t end = level == 0 ? 1 : ic3->frames->len;
    for (uint32_t later = level; later < end; later++)
        sat_assume(sat, frame_at(ic3, later).guard);
    return sat_solve(sat, ic3->work);
}

// Unsatisfiable cores favour the first literals. The auxiliary latches go there, as they say what
// the question is about.
static GArray *model_state(Ic3 *ic3) {
    const System *system = ic3->problem.system;
    GArray *cube = ARRAY_OF(StateLit);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime == PER_EVENT || (ic3->visible && !ic3->visible[index]))
            continue;
        uint32_t position = unrolling_position(ic3->step, variable, 0);
        StateLit lit = {var_lit(system, variable, position, 0),
                        var_lit(system, variable, position, 1)};
        bool is_latch = variable.constant == NO_INDEX && variable.lifetime == PER_STATE;
        g_array_insert_val(cube, is_latch ? 0 : cube->len, lit);
    }
    return cube;
}

static void add_blocking_clause(Ic3 *ic3, Lit guard, const GArray *cube) {
    Encoder *encoder = ic3->step->encoder;
    g_autoptr(GArray) clause = indices_new();
    indices_add(clause, lit_not(guard));
    FOR_VALUE (StateLit, lit, cube)
        indices_add(clause, lit_not(encode(encoder, lit.now)));
    encoder_add_clause(encoder, clause);
}

// Whether `cube` has an initial state. If not, marks the literals of the unsatisfiable core in
// `in_core`, which may be NULL.
static Outcome meets_initial(Ic3 *ic3, const GArray *cube, bool *in_core) {
    Encoder *encoder = ic3->initial->encoder;
    FOR_VALUE (StateLit, lit, cube)
        sat_assume(encoder->sat, encode(encoder, lit.now));
    Outcome outcome = sat_solve(encoder->sat, ic3->work);
    if (outcome != OUTCOME_NONE || !in_core)
        return outcome;
    FOR_INDEX (i, cube->len)
        in_core[i] |= sat_failed(encoder->sat, encode(encoder, AT(cube, StateLit, i).now));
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

// The relative induction query: is there a transition into `cube` from a state of frame `level`
// outside it? `cube` must have no initial state. On OUTCOME_FOUND, `found` is that predecessor. On
// OUTCOME_NONE, it is a subcube that also has no such predecessor and no initial state. The caller
// frees it.
static Outcome find_predecessor(Ic3 *ic3, const GArray *cube, uint32_t level, GArray **found) {
    Encoder *encoder = ic3->step->encoder;
    Lit outside = sat_variable(encoder->sat);
    add_blocking_clause(ic3, outside, cube);
    sat_assume(encoder->sat, outside);
    FOR_VALUE (StateLit, lit, cube)
        sat_assume(encoder->sat, encode(encoder, lit.next));
    Outcome outcome = solve_in_frame(ic3, level);
    g_autofree bool *in_core = g_new0(bool, cube->len + 1);
    if (outcome == OUTCOME_NONE) {
        FOR_INDEX (i, cube->len)
            in_core[i] = sat_failed(encoder->sat, encode(encoder, AT(cube, StateLit, i).next));
    }
    *found = outcome == OUTCOME_FOUND ? model_state(ic3) : subcube(cube, in_core);
    SAT_CLAUSE(encoder->sat, lit_not(outside));
    if (outcome != OUTCOME_NONE || meets_initial(ic3, *found, NULL) == OUTCOME_NONE)
        return outcome;
    // The core has an initial state, so the literals that exclude those are added back.
    outcome = meets_initial(ic3, cube, in_core) == OUTCOME_NONE ? OUTCOME_NONE : OUTCOME_UNKNOWN;
    g_array_unref(*found);
    *found = subcube(cube, in_core);
    return outcome;
}

// If `candidate` is inductive relative to frame `level`, replaces `cube` by its core.
static bool shrink_if_blocked(Ic3 *ic3, GArray *cube, const GArray *candidate, uint32_t level) {
    g_autoptr(GArray) found = NULL;
    if (meets_initial(ic3, candidate, NULL) != OUTCOME_NONE ||
        find_predecessor(ic3, candidate, level, &found) != OUTCOME_NONE)
        return false;
    g_array_append_vals(g_array_set_size(cube, 0), found->data, found->len);
    return true;
}

// Tries "not as it starts" in place of the value at `index`. Else a fluent that can have any of
// many values once it is set would need a lemma for each.
static bool weaken_if_blocked(Ic3 *ic3, GArray *cube, uint32_t index, uint32_t level) {
    const System *system = ic3->problem.system;
    Lit own = AT(cube, StateLit, index).now;
    Var variable = system_owner(system, circuit_node(system->circuit, lit_node(own)).atom);
    if (variable.size < FEWEST_VALUES_WEAKENED || lit_negated(own) || !ic3->start)
        return false;
    uint32_t start = ic3->start[system_variable_of(system, variable.first_atom)];
    if (var_lit(system, variable, start, 0) == own)
        return false;
    g_autoptr(GArray) weaker = g_array_copy(cube);
    AT(weaker, StateLit, index) = (StateLit){lit_not(var_lit(system, variable, start, 0)),
                                             lit_not(var_lit(system, variable, start, 1))};
    return shrink_if_blocked(ic3, cube, weaker, level);
}

// Inductive generalisation: drops literals from a cube that is blocked at `level`, for as long as
// it stays blocked. Then adds it as a lemma to the latest frame in which it is.
static void generalise(Ic3 *ic3, GArray *cube, uint32_t level) {
    g_assert(level >= 1 && level < ic3->frames->len);
    for (uint32_t i = 0; i < cube->len && !ic3->work->stopped;) {
        g_autoptr(GArray) smaller = g_array_remove_index(g_array_copy(cube), i);
        if (!shrink_if_blocked(ic3, cube, smaller, level - 1))
            i++;
    }
    for (uint32_t i = 0; i < cube->len && !ic3->work->stopped; i++)
        weaken_if_blocked(ic3, cube, i, level - 1);
    while (level + 1 < ic3->frames->len && shrink_if_blocked(ic3, cube, cube, level))
        level++;
    list_add(frame_at(ic3, level).cubes, pool_adopt_array(ic3->pool, g_array_copy(cube)));
    add_blocking_clause(ic3, frame_at(ic3, level).guard, cube);
}

// Blocks `state` in the last frame, or finds a path to it from an initial state. Takes ownership of
// `state`. Obligations are never moved to a later frame, so such a path is a shortest one.
static Outcome block(Ic3 *ic3, GArray *state) {
    g_autoptr(GPtrArray) obligations =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    list_add(obligations, state);
    while (obligations->len > 0) {
        uint32_t level = ic3->frames->len - obligations->len;
        if (level == 0)
            return OUTCOME_FOUND;
        g_autoptr(GArray) found = NULL;
        Outcome outcome =
            find_predecessor(ic3, obligations->pdata[obligations->len - 1], level - 1, &found);
        if (outcome == OUTCOME_UNKNOWN)
            return outcome;
        if (outcome == OUTCOME_FOUND) {
            list_add(obligations, g_steal_pointer(&found));
        } else {
            generalise(ic3, found, level);
            g_ptr_array_remove_index(obligations, obligations->len - 1);
        }
    }
    return OUTCOME_NONE;
}

// Pushes each lemma to the next frame if it holds there. Returns a frame that then equals the next
// one, and so is inductive, or 0.
static uint32_t propagate(Ic3 *ic3) {
    Encoder *encoder = ic3->step->encoder;
    for (uint32_t level = 1; level + 1 < ic3->frames->len; level++) {
        GPtrArray *cubes = frame_at(ic3, level).cubes;
        for (uint32_t i = cubes->len; i-- > 0;) {
            const GArray *cube = cubes->pdata[i];
            FOR_VALUE (StateLit, lit, cube)
                sat_assume(encoder->sat, encode(encoder, lit.next));
            if (solve_in_frame(ic3, level) != OUTCOME_NONE)
                continue;
            list_add(frame_at(ic3, level + 1).cubes, g_ptr_array_remove_index(cubes, i));
            add_blocking_clause(ic3, frame_at(ic3, level + 1).guard, cube);
        }
        if (cubes->len == 0)
            return level;
    }
    return 0;
}

static Lit lemmas_from(const Ic3 *ic3, uint32_t level) {
    g_assert(level >= 1 && frame_at(ic3, level).cubes->len == 0);
    Circuit *circuit = ic3->problem.system->circuit;
    uint32_t opened = gate_open(circuit);
    for (; level < ic3->frames->len; level++) {
        FOR_EACH (const GArray, cube, frame_at(ic3, level).cubes) {
            uint32_t inner = gate_open(circuit);
            FOR_VALUE (StateLit, lit, cube)
                gate_add(circuit, lit.now);
            gate_add(circuit, lit_not(gate_close_and(circuit, inner)));
        }
    }
    return gate_close_and(circuit, opened);
}

// Clears the last frame of states that lead to the target.
static Outcome strengthen(Ic3 *ic3, Lit reaches_target) {
    for (;;) {
        sat_assume(ic3->step->encoder->sat, reaches_target);
        Outcome outcome = solve_in_frame(ic3, ic3->frames->len - 1);
        if (outcome != OUTCOME_FOUND)
            return outcome;
        outcome = block(ic3, model_state(ic3));
        if (outcome != OUTCOME_NONE)
            return outcome;
    }
}

Ic3 *ic3_new(Pool *pool, Solver solver, Work *work) {
    return POOL_INIT(pool, Ic3, pool, solver, work, .frames = pool_array(pool, sizeof(Frame)));
}

uint32_t ic3_length(const Ic3 *ic3) {
    return ic3->length;
}

// Gives the frames to a new solver.
static void load_frames(Ic3 *ic3) {
    if (ic3->frames->len == 0)
        add_frame(ic3, NO_LIT);
    FOR_INDEX (level, ic3->frames->len) {
        Frame *frame = &AT(ic3->frames, Frame, level);
        frame->guard = level == 0 ? unrolling_guard(ic3->step, ic3->problem.initial)
                                  : sat_variable(ic3->step->encoder->sat);
        FOR_EACH (const GArray, cube, frame->cubes)
            add_blocking_clause(ic3, frame->guard, cube);
    }
}

Outcome ic3_run(Ic3 *ic3, Reachability problem, const bool *visible, Lit *lemmas) {
    g_autoptr(Pool) solvers = pool_new();
    ic3->problem = problem;
    ic3->visible = visible;
    ic3->initial = unrolling_new(solvers, problem.system, ic3->solver);
    encoder_require(ic3->initial->encoder, LIT_TRUE, problem.initial);
    if (ic3->frames->len == 0) {
        sat_assume(ic3->initial->encoder->sat, unrolling_guard(ic3->initial, problem.target));
        Outcome outcome = sat_solve(ic3->initial->encoder->sat, ic3->work);
        if (outcome != OUTCOME_NONE || problem.longest == 0)
            return outcome;
    }
    ic3->start = NULL;
    if (sat_solve(ic3->initial->encoder->sat, ic3->work) == OUTCOME_FOUND) {
        ic3->start = POOL_MANY(solvers, uint32_t, problem.system->variables->len);
        FOR_INDEX (index, problem.system->variables->len) {
            Var variable = system_variable(problem.system, index);
            if (variable.lifetime != PER_EVENT)
                ic3->start[index] = unrolling_position(ic3->initial, variable, 0);
        }
    }
    ic3->step = unrolling_new(solvers, problem.system, ic3->solver);
    unrolling_extend(ic3->step);
    encoder_require(ic3->step->encoder, LIT_TRUE, lit_not(problem.target));
    Lit reaches_target = unrolling_guard(ic3->step, shift(ic3->step->shifter, problem.target, 1));
    load_frames(ic3);
    for (;;) {
        ic3->length = ic3->frames->len;
        work_note_cleared(ic3->work, ic3->length);
        ic3->work->surcharge = ic3->length / FRAMES_PER_SURCHARGE;
        Outcome outcome = strengthen(ic3, reaches_target);
        if (outcome != OUTCOME_NONE || ic3->length == problem.longest)
            return outcome;
        add_frame(ic3, sat_variable(ic3->step->encoder->sat));
        uint32_t fixed = propagate(ic3);
        if (fixed) {
            *lemmas = lemmas_from(ic3, fixed);
            return OUTCOME_NONE;
        }
    }
}
