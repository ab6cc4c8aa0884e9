#include "run/initial.h"

#include "engine/space.h"
#include "engine/unrolling.h"

// Past so many states it pays to count them before listing any more.
enum { WORTH_COUNTING = 500, COUNTING_WORK = 20000000 };

static bool plainly_too_many(const System *system, Lit initial, Solver solver) {
    g_autoptr(Pool) scratch = pool_new();
    Work work = {.allowance = COUNTING_WORK};
    System *still = system_copy(scratch, system);
    still->constraints = LIT_FALSE;
    FOR_INDEX (i, still->variables->len)
        AT(still->variables, Var, i).update = LIT_TRUE;
    still->state = circuit_and(system->circuit, system->state, initial);
    Space *space = space_new(scratch, still, solver, &work);
    mpz_t count;
    mpz_init(count);
    dd_count(space->states, space->state_width, count);
    bool too_many = !space_stopped(space) &&
                    mpz_cmp_si(count, system->theory->diagnostics->limits.of[LIMIT_STATES]) > 0;
    mpz_clear(count);
    return too_many;
}

typedef struct {
    Unrolling *unrolling;
    GArray *variables; // those that are not the same in all states, but for the free ones
    GArray *free;      // those that nothing constrains, so that they need no solver
    uint32_t *positions;
    bool *is_open; // by variable
    bool *tried;   // by atom
    Work work;
} Census;

static Lit value_lit(const Census *census, uint32_t variable, uint32_t position) {
    const System *system = census->unrolling->system;
    return encode(census->unrolling->encoder,
                  var_lit(system, system_variable(system, variable), position, 0));
}

// Returns the number of ways to give them values.
static double find_free_variables(Census *census, Lit initial) {
    const System *system = census->unrolling->system;
    g_autoptr(Pool) scratch = pool_new();
    Fold *cone = cone_new(scratch, system->circuit);
    fold_node(cone, lit_node(initial));
    fold_node(cone, lit_node(system->state));
    bool *is_read = POOL_MANY(scratch, bool, system->variables->len);
    g_autoptr(GArray) read = system_variables_read(system, cone, ANY_STEP);
    FOR_INDEX (i, read->len)
        is_read[indices_at(read, i)] = true;
    double ways = 1;
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (is_read[index] || variable.lifetime == PER_EVENT)
            continue;
        census->is_open[index] = true;
        indices_add(census->free, index);
        ways *= variable.size;
    }
    return ways;
}

// Collects the solver's state, once for each of the `ways` to give values to the free variables.
static void add_states(Census *census, States *states, uint64_t ways) {
    const System *system = states->system;
    FOR_INDEX (i, census->variables->len)
        census->positions[i] = unrolling_position(
            census->unrolling, system_variable(system, indices_at(census->variables, i)), 0);
    for (uint64_t way = 0; way < ways; way++) {
        FOR_INDEX (i, census->variables->len)
            states_differ(states, indices_at(census->variables, i), census->positions[i]);
        uint64_t digits = way;
        FOR_INDEX (i, census->free->len) {
            uint32_t size = system_variable(system, indices_at(census->free, i)).size;
            states_differ(states, indices_at(census->free, i), (uint32_t)(digits % size));
            digits /= size;
        }
        states_end_state(states);
    }
}

static void find_open_variables(Census *census, const States *states) {
    const System *system = states->system;
    Sat *sat = census->unrolling->encoder->sat;
    for (;;) {
        g_autoptr(GArray) differs = indices_new();
        Lit guard = sat_variable(sat);
        indices_add(differs, lit_not(guard));
        FOR_INDEX (variable, system->variables->len) {
            if (system_variable(system, variable).lifetime != PER_EVENT &&
                !census->is_open[variable])
                indices_add(differs,
                            lit_not(value_lit(census, variable, states->shared[variable])));
        }
        encoder_add_clause(census->unrolling->encoder, differs);
        sat_assume(sat, guard);
        if (sat_solve(sat, &census->work) != OUTCOME_FOUND)
            break;
        FOR_INDEX (variable, system->variables->len) {
            if (system_variable(system, variable).lifetime == PER_EVENT ||
                census->is_open[variable] ||
                sat_holds(sat, value_lit(census, variable, states->shared[variable])))
                continue;
            census->is_open[variable] = true;
            indices_add(census->variables, variable);
        }
    }
}

// Looks for a state that agrees with the last on the first `depth` open variables, and has an
// untried value for the next.
static bool find_variant(Census *census, uint32_t depth) {
    const System *system = census->unrolling->system;
    Sat *sat = census->unrolling->encoder->sat;
    uint32_t index = indices_at(census->variables, depth);
    Var variable = system_variable(system, index);
    census->tried[variable.first_atom + census->positions[depth]] = true;
    uint32_t untried = 0;
    FOR_INDEX (position, variable.size)
        untried += !census->tried[variable.first_atom + position];
    if (untried > 0) {
        FOR_INDEX (i, depth)
            sat_assume(sat,
                       value_lit(census, indices_at(census->variables, i), census->positions[i]));
        FOR_INDEX (position, variable.size) {
            if (census->tried[variable.first_atom + position])
                sat_assume(sat, lit_not(value_lit(census, index, position)));
        }
        if (sat_solve(sat, &census->work) == OUTCOME_FOUND)
            return true;
    }
    memset(census->tried + variable.first_atom, 0, variable.size);
    return false;
}

Outcome initial_states_collect(States *states, Lit initial, Solver solver, GArray *open) {
    const System *system = states->system;
    g_autoptr(Pool) scratch = pool_new();
    uint32_t count = system->variables->len;
    Census census = {unrolling_new(scratch, system, solver),
                     pool_array(scratch, sizeof(uint32_t)),
                     pool_array(scratch, sizeof(uint32_t)),
                     POOL_MANY(scratch, uint32_t, count),
                     POOL_MANY(scratch, bool, count),
                     POOL_MANY(scratch, bool, system->atom_variables->len),
                     UNLIMITED_WORK};
    Sat *sat = census.unrolling->encoder->sat;
    encoder_require(census.unrolling->encoder, LIT_TRUE, initial);
    if (sat_solve(sat, &census.work) != OUTCOME_FOUND)
        return OUTCOME_NONE;
    FOR_INDEX (variable, count)
        states->shared[variable] =
            unrolling_position(census.unrolling, system_variable(system, variable), 0);
    double ways = find_free_variables(&census, initial);
    g_array_append_vals(open, census.free->data, census.free->len);
    if (!states_allowed(states, ways, open->len))
        return OUTCOME_UNKNOWN;
    find_open_variables(&census, states);
    g_array_sort(census.variables, compare_indices);
    g_array_sort(g_array_append_vals(open, census.variables->data, census.variables->len),
                 compare_indices);
    sat_solve(sat, &census.work);
    states_begin(states);
    bool more = true;
    for (uint32_t found = 1; more; found++) {
        if (!states_allowed(states, found * ways, open->len) ||
            (found == WORTH_COUNTING && plainly_too_many(system, initial, solver)))
            return OUTCOME_UNKNOWN;
        add_states(&census, states, (uint64_t)ways);
        more = false;
        for (uint32_t depth = census.variables->len; !more && depth-- > 0;)
            more = find_variant(&census, depth);
    }
    return OUTCOME_FOUND;
}
