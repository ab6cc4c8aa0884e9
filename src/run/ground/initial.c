// The states that a narrative starts in.
#include "run/ground/states.h"

#include "engine/bdd.h"
#include "engine/sat.h"
#include "run/ground/tuning.h"

typedef struct {
    States *states;
    Lit initial;
    Solver solver;
    Work *work;
    Unrolling *unrolling;
    GArray *variables;   // those that are not the same in all states, but for the free ones
    GArray *free;        // those that nothing constrains, so that they need no solver
    double ways;         // to give values to the free ones
    GArray *steady;      // the others, so far
    Lit *differs;        // by steady variable: the solver's literal for "not as in the first state"
    uint32_t *positions; // by variable
} Enumeration;

static Lit value_lit(const Enumeration *enumeration, uint32_t variable, uint32_t position) {
    const System *system = enumeration->states->system;
    return encode(enumeration->unrolling->encoder,
                  var_lit(system, system_variable(system, variable), position, 0));
}

// Whether so many states are allowed, with each way to give values to the free variables.
static bool is_allowed(const Enumeration *enumeration, double count) {
    return states_allowed(enumeration->states, count * enumeration->ways,
                          enumeration->variables->len + enumeration->free->len);
}

static void find_free_variables(Enumeration *enumeration) {
    const System *system = enumeration->states->system;
    g_autofree bool *is_read =
        system_mark_read(system, (Lit[]){enumeration->initial, system->state}, 2, ANY_STEP);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime == PER_EVENT)
            continue;
        indices_add(is_read[index] ? enumeration->steady : enumeration->free, index);
        if (is_read[index])
            enumeration->differs[index] =
                lit_not(value_lit(enumeration, index, enumeration->states->shared[index]));
        else
            enumeration->ways *= variable.size;
    }
}

// Opens the steady variables that differ in the solver's state. Returns where the last one stood.
static uint32_t open_differing(Enumeration *enumeration) {
    uint32_t kept = 0, place = 0;
    FOR_INDEX (i, enumeration->steady->len) {
        uint32_t variable = indices_at(enumeration->steady, i);
        if (sat_holds(enumeration->unrolling->encoder->sat, enumeration->differs[variable])) {
            indices_add(enumeration->variables, variable);
            place = kept;
        } else {
            AT(enumeration->steady, uint32_t, kept++) = variable;
        }
    }
    enumeration->steady->len = kept;
    return place;
}

static Outcome some_differ(const Enumeration *enumeration) {
    Encoder *encoder = enumeration->unrolling->encoder;
    g_autoptr(GArray) clause = indices_new();
    Lit guard = sat_variable(encoder->sat);
    indices_add(clause, lit_not(guard));
    FOR_VALUE (uint32_t, variable, enumeration->steady)
        indices_add(clause, enumeration->differs[variable]);
    encoder_add_clause(encoder, clause);
    sat_assume(encoder->sat, guard);
    return sat_solve(encoder->sat, enumeration->work);
}

static bool all_differ(const Enumeration *enumeration, uint32_t first, uint32_t count) {
    Sat *sat = enumeration->unrolling->encoder->sat;
    FOR_INDEX (i, MIN(count, enumeration->steady->len))
        sat_assume(sat, enumeration->differs[indices_at(enumeration->steady,
                                                        (first + i) % enumeration->steady->len)]);
    return sat_solve(sat, enumeration->work) == OUTCOME_FOUND;
}

// Finds the variables outside the backbone. A solver's next model differs little from its last, so
// after each one it is asked to flip a growing window of neighbouring variables as well. Returns
// false at a limit.
static bool find_open_variables(Enumeration *enumeration) {
    for (uint32_t found = 1; is_allowed(enumeration, found); found++) {
        Outcome outcome = some_differ(enumeration);
        if (outcome != OUTCOME_FOUND)
            return outcome == OUTCOME_NONE;
        uint32_t place = open_differing(enumeration);
        for (uint32_t window = WINDOW_GROWTH;
             window <= enumeration->steady->len && all_differ(enumeration, place, window);
             window *= WINDOW_GROWTH)
            place = open_differing(enumeration);
    }
    return false;
}

// Collects the state of `positions`, with each way to give values to the free variables.
static void add_states(const Enumeration *enumeration) {
    States *states = enumeration->states;
    for (uint64_t way = 0; way < (uint64_t)enumeration->ways; way++) {
        FOR_VALUE (uint32_t, variable, enumeration->variables)
            states_differ(states, variable, enumeration->positions[variable]);
        uint64_t digits = way;
        FOR_VALUE (uint32_t, variable, enumeration->free) {
            uint32_t size = system_variable(states->system, variable).size;
            states_differ(states, variable, (uint32_t)(digits % size));
            digits /= size;
        }
        states_end_state(states);
    }
}

static double count_states(const Space *space) {
    mpz_t count;
    mpz_init(count);
    dd_count(space->states, space->state_width, count);
    double rounded = mpz_fits_slong_p(count) ? mpz_get_d(count) : G_MAXDOUBLE;
    mpz_clear(count);
    return rounded;
}

// Returns whether BDDs could settle it. If so, `allowed` says whether the states were collected.
static bool list_by_diagrams(const Enumeration *enumeration, bool *allowed) {
    const System *system = enumeration->states->system;
    g_autoptr(Pool) scratch = pool_new();
    Work work = {.allowance = DIAGRAM_WORK};
    System *still = system_copy(scratch, system);
    still->constraints = LIT_FALSE;
    FOR_INDEX (i, still->variables->len)
        AT(still->variables, Var, i).update = LIT_TRUE;
    still->state = circuit_and(system->circuit, system->state, enumeration->initial);
    Space *space = space_new(scratch, still, enumeration->solver, &work);
    if (space_stopped(space))
        return false;
    *allowed = is_allowed(enumeration, count_states(space) / enumeration->ways);
    if (!*allowed)
        return true;
    space->diagrams->work = enumeration->work;
    uint32_t scope = dd_scope(space->diagrams);
    for (Bdd rest = space->states; rest != BDD_EMPTY;) {
        space_pick(space, rest, enumeration->positions);
        add_states(enumeration);
        Bdd picked = BDD_FULL;
        FOR_VALUE (uint32_t, variable, enumeration->variables)
            picked = dd_and(space->diagrams, picked,
                            space_value(space, variable, enumeration->positions[variable], 0));
        rest = dd_keep(space->diagrams, scope, dd_minus(space->diagrams, rest, picked));
    }
    return !space_stopped(space);
}

// Collects the solver's state, and rules it out.
static void take_model(const Enumeration *enumeration) {
    g_autoptr(GArray) other = indices_new();
    FOR_VALUE (uint32_t, variable, enumeration->variables) {
        enumeration->positions[variable] = unrolling_position(
            enumeration->unrolling, system_variable(enumeration->states->system, variable), 0);
        indices_add(other,
                    lit_not(value_lit(enumeration, variable, enumeration->positions[variable])));
    }
    add_states(enumeration);
    encoder_add_clause(enumeration->unrolling->encoder, other);
}

// Returns false at a limit. A state may be collected twice, which does no harm.
static bool list_states(const Enumeration *enumeration) {
    states_begin(enumeration->states);
    bool allowed = false;
    for (uint32_t found = 1;; found++) {
        Outcome outcome = sat_solve(enumeration->unrolling->encoder->sat, enumeration->work);
        if (outcome != OUTCOME_FOUND || !is_allowed(enumeration, found))
            return outcome == OUTCOME_NONE;
        if (found == WORTH_DIAGRAMS && list_by_diagrams(enumeration, &allowed))
            return allowed;
        take_model(enumeration);
    }
}

Outcome initial_states_collect(States *states, Lit initial, Solver solver, Work *work,
                               GArray *open) {
    const System *system = states->system;
    g_autoptr(Pool) scratch = pool_new();
    Enumeration enumeration = {.states = states,
                               .initial = initial,
                               .solver = solver,
                               .work = work,
                               .unrolling = unrolling_new(scratch, system, solver),
                               .variables = pool_array(scratch, sizeof(uint32_t)),
                               .free = pool_array(scratch, sizeof(uint32_t)),
                               .ways = 1,
                               .steady = pool_array(scratch, sizeof(uint32_t)),
                               .differs = POOL_MANY(scratch, Lit, system->variables->len),
                               .positions = POOL_MANY(scratch, uint32_t, system->variables->len)};
    encoder_require(enumeration.unrolling->encoder, LIT_TRUE, initial);
    Outcome outcome = sat_solve(enumeration.unrolling->encoder->sat, work);
    if (outcome != OUTCOME_FOUND)
        return outcome;
    FOR_INDEX (variable, system->variables->len)
        states->shared[variable] =
            unrolling_position(enumeration.unrolling, system_variable(system, variable), 0);
    find_free_variables(&enumeration);
    bool is_complete = find_open_variables(&enumeration) && list_states(&enumeration);
    g_array_append_vals(open, enumeration.free->data, enumeration.free->len);
    g_array_sort(g_array_append_vals(open, enumeration.variables->data, enumeration.variables->len),
                 compare_indices);
    return is_complete ? OUTCOME_FOUND : OUTCOME_UNKNOWN;
}
