// Counterexample-guided abstraction refinement (Clarke, Grumberg, Jha, Lu and Veith, 2000). IC3
// runs on an over-approximation. If that has a path, one of the same length is sought in which the
// invisible fluents keep their initial values. If there is none, an unsatisfiable core names the
// fluents that cannot or must not stay so, and they become visible.
#include "engine/ic3.h"

#include "engine/ic3/frames.h"
#include "engine/sat.h"
#include "theory/approximation.h"

// The tuning constants of refinement.
enum {
    // A target that reads up to this many fluents starts with them visible, which makes IC3's first
    // query plain induction.
    MOST_FIRST_VISIBLE = 12,
    // Cores are no longer relied on after so many refinements.
    MOST_REFINEMENTS_BY_CORE = 24,
    // Once abstract paths are this long, bounded search goes first. It may do a part of the work
    // that has been done.
    LONG_PATH = 3,
    BOUNDED_SEARCH_DIVISOR = 2,
    // Making an approximation goes through the whole circuit.
    NODES_PER_WORK = 2,
    // In a larger system, checking an invariant on the whole system costs more than finding it.
    LARGEST_CERTIFIED = 100000,
    // In a smaller one, an abstraction that takes more work than this is harder than the whole.
    MOST_WORK_IF_SMALL = 3000000,
};

typedef struct {
    Pool *pool;
    Reachability whole;
    Solver solver;
    Work *work;
    bool *visible;   // by variable
    uint32_t *start; // by variable: its position in one initial state, where nobody acts; NULL
                     // until it is needed
    uint32_t refinements;
    uint32_t cleared; // there is no shorter path
} Refiner;

static bool is_fluent(const Refiner *refiner, uint32_t variable) {
    return system_variable(refiner->whole.system, variable).lifetime != PER_EVENT;
}

static bool is_invisible(const Refiner *refiner, uint32_t variable) {
    return is_fluent(refiner, variable) && !refiner->visible[variable];
}

// The paths of `length` steps to the target.
static Unrolling *paths_to_target(Pool *pool, const Refiner *refiner, Reachability problem,
                                  uint32_t length) {
    Unrolling *unrolling = unrolling_new(pool, problem.system, refiner->solver);
    FOR_INDEX (step, length)
        unrolling_extend(unrolling);
    encoder_require(unrolling->encoder, LIT_TRUE,
                    circuit_and(problem.system->circuit, problem.initial,
                                shift(unrolling->shifter, problem.target, length)));
    return unrolling;
}

// That a fluent keeps its initial value.
typedef struct {
    uint32_t variable;
    Lit guard;
} Assumption;

// Solves under the assumptions. If there is no model, makes the fluents of the core visible, and
// sets `is_refined` if there are any.
static Outcome solve_or_refine(Refiner *refiner, Sat *sat, const GArray *assumptions,
                               bool *is_refined) {
    FOR_VALUE (Assumption, assumption, assumptions)
        sat_assume(sat, assumption.guard);
    Outcome outcome = sat_solve(sat, refiner->work);
    if (outcome != OUTCOME_NONE)
        return outcome;
    FOR_VALUE (Assumption, assumption, assumptions) {
        if (sat_failed(sat, assumption.guard))
            refiner->visible[assumption.variable] = *is_refined = true;
    }
    return outcome;
}

static Trace *whole_path(Pool *pool, const Refiner *refiner, Unrolling *unrolling,
                         const GArray *assumptions, const uint32_t *held) {
    Sat *sat = unrolling->encoder->sat;
    Trace *path = unrolling_trace(unrolling, pool);
    FOR_VALUE (Assumption, assumption, assumptions)
        SAT_CLAUSE(sat, assumption.guard);
    path = unrolling_simplify(unrolling, pool, LIT_TRUE, path);
    fill_in_held(refiner->whole.system, held, path);
    return path;
}

// Looks for a path with the visible fluents and the abstraction's actions alone. The core has the
// fluents that such a path would change.
static Trace *find_real_path(Pool *pool, Refiner *refiner, const Approximation *abstract,
                             uint32_t length, bool *is_refined) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t count = refiner->whole.system->variables->len;
    uint32_t *held =
        memcpy(POOL_MANY(scratch, uint32_t, count), refiner->start, count * sizeof(uint32_t));
    FOR_VALUE (uint32_t, index, abstract->originals) {
        if (!is_invisible(refiner, index))
            held[index] = NO_INDEX;
    }
    GArray *updates = pool_array(scratch, sizeof(Update));
    Reachability problem = under_approximate(scratch, refiner->whole, held, updates).problem;
    Unrolling *unrolling = paths_to_target(scratch, refiner, problem, length);
    GArray *assumptions = pool_array(scratch, sizeof(Assumption));
    FOR_VALUE (Update, update, updates)
        APPEND(assumptions, Assumption, update.variable, sat_variable(unrolling->encoder->sat));
    FOR_INDEX (step, length) {
        FOR_INDEX (i, updates->len)
            encoder_require(unrolling->encoder, AT(assumptions, Assumption, i).guard,
                            shift(unrolling->shifter, AT(updates, Update, i).condition, step));
    }
    return solve_or_refine(refiner, unrolling->encoder->sat, assumptions, is_refined) ==
                   OUTCOME_FOUND
               ? whole_path(pool, refiner, unrolling, assumptions, held)
               : NULL;
}

// The core has the fluents that an abstract path needs to change.
static void refine_by_needs(Refiner *refiner, const Approximation *abstract, uint32_t length,
                            bool *is_refined) {
    g_autoptr(Pool) scratch = pool_new();
    Unrolling *unrolling = paths_to_target(scratch, refiner, abstract->problem, length);
    const System *system = refiner->whole.system;
    GArray *assumptions = pool_array(scratch, sizeof(Assumption));
    FOR_VALUE (uint32_t, index, abstract->originals) {
        if (!is_invisible(refiner, index))
            continue;
        uint32_t opened = gate_open(system->circuit);
        FOR_INDEX (step, length + 1)
            gate_add(system->circuit,
                     var_lit(system, system_variable(system, index), refiner->start[index], step));
        APPEND(assumptions, Assumption, index,
               unrolling_guard(unrolling, gate_close_and(system->circuit, opened)));
    }
    solve_or_refine(refiner, unrolling->encoder->sat, assumptions, is_refined);
}

// Returns a real path; or else makes more fluents visible, unless all those of the abstraction are.
static Trace *check_path(Pool *pool, Refiner *refiner, const Approximation *abstract,
                         uint32_t length, bool *is_refined) {
    refine_by_needs(refiner, abstract, length, is_refined);
    Trace *path = *is_refined ? NULL : find_real_path(pool, refiner, abstract, length, is_refined);
    if (path || (*is_refined && ++refiner->refinements <= MOST_REFINEMENTS_BY_CORE))
        return path;
    FOR_VALUE (uint32_t, index, abstract->originals) {
        if (is_invisible(refiner, index))
            refiner->visible[index] = *is_refined = true;
    }
    return NULL;
}

static void choose_first_visible(Refiner *refiner) {
    const System *system = refiner->whole.system;
    g_autofree bool *is_read = system_mark_read(system, &refiner->whole.target, 1, ANY_STEP);
    uint32_t count = 0;
    FOR_INDEX (index, system->variables->len)
        count += is_read[index];
    FOR_INDEX (index, system->variables->len)
        refiner->visible[index] =
            is_fluent(refiner, index) && (system_variable(system, index).constant == NO_INDEX ||
                                          (is_read[index] && count <= MOST_FIRST_VISIBLE));
}

// IC3 is slow to find a long path. Returns whether there is one of `refiner->cleared` steps.
static bool search_bounded(Refiner *refiner, Reachability problem) {
    g_autoptr(Pool) scratch = pool_new();
    uint64_t budget = refiner->work->done / BOUNDED_SEARCH_DIVISOR;
    uint64_t last_work = refiner->work->done + budget;
    Unrolling *unrolling =
        unrolling_from(scratch, problem.system, refiner->solver, problem.initial);
    for (; refiner->cleared < problem.longest && refiner->work->done < last_work;
         refiner->cleared++) {
        work_note_cleared(refiner->work, refiner->cleared);
        while (unrolling->length < refiner->cleared)
            unrolling_extend(unrolling);
        Encoder *encoder = unrolling->encoder;
        sat_assume(encoder->sat,
                   encode(encoder, shift(unrolling->shifter, problem.target, unrolling->length)));
        Outcome outcome = sat_solve_within(encoder->sat, budget, refiner->work);
        if (outcome != OUTCOME_NONE)
            return outcome == OUTCOME_FOUND;
    }
    return false;
}

// `abstract` is NULL for the whole system.
static Decision decide(Refiner *refiner, Ic3 *ic3, const Approximation *abstract, bool is_large) {
    Reachability problem = abstract ? abstract->problem : refiner->whole;
    if (refiner->cleared >= LONG_PATH && search_bounded(refiner, problem))
        return (Decision){OUTCOME_FOUND, refiner->cleared, .invariant = NO_LIT};
    Circuit *circuit = problem.system->circuit;
    g_autofree bool *visible = abstract ? g_new0(bool, problem.system->variables->len + 1) : NULL;
    for (uint32_t index = 0; abstract && index < abstract->originals->len; index++)
        visible[index] = refiner->visible[indices_at(abstract->originals, index)];
    Lit lemmas = NO_LIT;
    Decision decision = {ic3_run(ic3, problem, visible, &lemmas), .invariant = NO_LIT,
                         .lemmas = LIT_TRUE};
    decision.length = ic3_length(ic3);
    refiner->cleared = MAX(refiner->cleared, decision.length);
    if (lemmas == NO_LIT)
        return decision;
    decision.lemmas = lemmas;
    decision.invariant = circuit_and(circuit, lemmas, lit_not(refiner->whole.target));
    Reachability checked = is_large ? problem : refiner->whole;
    refiner->work->surcharge = 0;
    decision.outcome =
        certify_invariant(checked, circuit_and(circuit, lemmas, lit_not(checked.target)),
                          refiner->solver, refiner->work);
    return decision;
}

Decision ic3_decide(Pool *pool, Reachability problem, Solver solver, Work *work) {
    g_autoptr(Pool) own = pool_new();
    problem.system = system_with_bit_frames(own, problem.system, problem.target);
    uint32_t size = system_size(problem.system);
    Refiner refiner = {
        own,  problem, solver, work, POOL_MANY(own, bool, problem.system->variables->len),
        NULL, 0,       0};
    Ic3 *ic3 = ic3_new(own, solver, work);
    choose_first_visible(&refiner);
    bool is_large = size > LARGEST_CERTIFIED;
    uint64_t last_work = is_large ? UINT64_MAX : work->done + MOST_WORK_IF_SMALL;
    for (bool is_refined = true;
         is_refined && work->done < last_work && work_spend(work, size / NODES_PER_WORK);) {
        g_autoptr(Pool) scratch = pool_new();
        Approximation abstract = over_approximate(scratch, problem, refiner.visible);
        Decision decision = decide(&refiner, ic3, &abstract, is_large);
        if (decision.outcome != OUTCOME_FOUND)
            return decision;
        Outcome started = refiner.start
                              ? OUTCOME_FOUND
                              : find_idle_start(own, problem, solver, work, &refiner.start);
        if (started != OUTCOME_FOUND)
            return (Decision){started, decision.length, NULL, LIT_FALSE, LIT_FALSE};
        is_refined = false;
        decision.path = check_path(pool, &refiner, &abstract, decision.length, &is_refined);
        if (decision.path)
            return decision;
    }
    return work->stopped ? (Decision){OUTCOME_UNKNOWN, ic3_length(ic3), .invariant = NO_LIT}
                         : decide(&refiner, ic3, NULL, false);
}
