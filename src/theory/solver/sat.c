// Drives PicoSAT and CaDiCaL under a budget of work, and hands a hard problem from one to the
// other.
#include "theory/solver.h"

#include "base/cancel.h"
#include "theory/solver/tuning.h"

#include <ccadical.h>
#include <picosat/picosat.h>

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

// PicoSAT's phases are the other way round from what its header says.
enum { GUESS_TRUE = 0, GUESS_FALSE = 1 };

struct Sat {
    PicoSAT *picosat;
    CCaDiCaL *cadical;
    GArray *recorded; // the clauses in DIMACS form, for a recorder or a later change to CaDiCaL
    GArray *assumptions;
    uint32_t recorded_room, variables;
    uint64_t uncharged;
    Work *work; // during a call
};

static void release(void *data) {
    Sat *sat = data;
    if (sat->picosat)
        picosat_reset(sat->picosat);
    if (sat->cadical)
        ccadical_release(sat->cadical);
    g_clear_pointer(&sat->recorded, g_array_unref);
}

int sat_dimacs(Lit lit) {
    return lit_negated(lit) ? -(int)lit_node(lit) - 1 : (int)lit_node(lit) + 1;
}

static void add_number(Sat *sat, int number) {
    if (sat->picosat)
        picosat_add(sat->picosat, number);
    if (sat->cadical)
        ccadical_add(sat->cadical, number);
    if (sat->recorded)
        REFILL(sat->recorded, &sat->recorded_room, int, number);
}

// CaDiCaL's C interface tells of a conflict only by the clause that it learns.
static void count_conflict(void *data, G_GNUC_UNUSED int *learnt) {
    Sat *sat = data;
    sat->uncharged += sat->variables / VARIABLES_PER_CONFLICT_UNIT;
}

static void start_cadical(Sat *sat) {
    sat->cadical = ccadical_init();
    ccadical_set_learn(sat->cadical, sat, INT_MAX, count_conflict);
    ccadical_set_option(sat->cadical, "quiet", 1);
    ccadical_set_option(sat->cadical, "phase", 0);
}

static int is_cancelled(G_GNUC_UNUSED void *data) {
    return cancel_search();
}

Sat *sat_new(Pool *pool, Solver solver) {
    Sat *sat = POOL_INIT(pool, Sat, .assumptions = pool_array(pool, sizeof(Lit)), .variables = 1);
    if (solver == SOLVER_AUTO || solver == SOLVER_PICOSAT) {
        sat->picosat = picosat_init();
        picosat_set_interrupt(sat->picosat, NULL, is_cancelled);
        // Most atoms of a path are false.
        picosat_set_global_default_phase(sat->picosat, GUESS_FALSE);
    }
    if (solver == SOLVER_CADICAL)
        start_cadical(sat);
    if (solver == SOLVER_AUTO || solver == SOLVER_RECORDER)
        sat->recorded = ARRAY_OF(int);
    add_number(sat, sat_dimacs(LIT_TRUE));
    add_number(sat, 0);
    return pool_adopt(pool, sat, release);
}

void sat_guess_true(Sat *sat) {
    if (sat->picosat)
        picosat_set_global_default_phase(sat->picosat, GUESS_TRUE);
}

Lit sat_variable(Sat *sat) {
    return lit_of_node(sat->variables++);
}

static void add_whole_clause(Sat *sat, const Lit *lits, uint32_t count) {
    // Nothing is solved after this, as the work has stopped too.
    if (cancel_construction())
        return;
    FOR_INDEX (i, count) {
        if (lits[i] == LIT_TRUE)
            return;
    }
    FOR_INDEX (i, count) {
        g_assert(lit_node(lits[i]) < sat->variables);
        if (lits[i] != LIT_FALSE)
            add_number(sat, sat_dimacs(lits[i]));
    }
    add_number(sat, 0);
    sat->uncharged += count;
}

// PicoSAT scans a clause from its start whenever it needs a new literal to watch, which is
// quadratic. So a long clause is split into parts that new variables link.
void sat_clause(Sat *sat, const Lit *lits, uint32_t count) {
    if (count <= LONGEST_CLAUSE) {
        add_whole_clause(sat, lits, count);
        return;
    }
    g_autoptr(GArray) links = indices_new();
    for (uint32_t start = 0; start < count; start += LONGEST_CLAUSE) {
        Lit part[LONGEST_CLAUSE + 1];
        uint32_t length = MIN(count - start, LONGEST_CLAUSE);
        memcpy(part, lits + start, length * sizeof(Lit));
        part[length] = sat_variable(sat);
        add_whole_clause(sat, part, length + 1);
        indices_add(links, lit_not(part[length]));
    }
    sat_clause(sat, (const Lit *)links->data, links->len);
}

void sat_assume(Sat *sat, Lit lit) {
    g_assert(lit_node(lit) < sat->variables);
    indices_add(sat->assumptions, lit);
}

static void change_to_cadical(Sat *sat) {
    g_assert(sat->recorded && !sat->cadical);
    g_clear_pointer(&sat->picosat, picosat_reset);
    start_cadical(sat);
    g_autoptr(GArray) numbers = g_steal_pointer(&sat->recorded);
    FOR_VALUE (int, number, numbers)
        add_number(sat, number);
}

static bool charge(Sat *sat, Work *work, uint64_t units) {
    units += sat->uncharged;
    sat->uncharged = 0;
    return work_spend(work, units);
}

static int solve_with_picosat(Sat *sat, Work *work) {
    uint64_t start = picosat_propagations(sat->picosat);
    for (;;) {
        uint64_t before = picosat_propagations(sat->picosat);
        uint64_t visited = picosat_visits(sat->picosat);
        FOR_VALUE (Lit, assumption, sat->assumptions)
            picosat_assume(sat->picosat, sat_dimacs(assumption));
        uint64_t slice =
            work->yield ? PROPAGATIONS_PER_SLICE : MIN(PROPAGATIONS_PER_SLICE, work->allowance);
        // A slice must be long enough to get through all the assumptions and variables.
        picosat_set_propagation_limit(sat->picosat, before + slice + (before - start) / 4 +
                                                        2 * (uint64_t)sat->variables);
        int answer = picosat_sat(sat->picosat, -1);
        uint64_t after = picosat_propagations(sat->picosat);
        uint64_t cost =
            MAX(after - before, (picosat_visits(sat->picosat) - visited) / VISITS_PER_UNIT);
        if (!work_spend(work, cost) || answer != PICOSAT_UNKNOWN)
            return answer;
        if (sat->recorded && after - start > CLAMP((uint64_t)HARD_PER_VARIABLE * sat->variables,
                                                   LEAST_HARD, MOST_HARD)) {
            change_to_cadical(sat);
            return PICOSAT_UNKNOWN;
        }
    }
}

static int should_stop(void *data) {
    Sat *sat = data;
    uint32_t excess = MAX(sat->variables, VARIABLES_IN_POLL) - VARIABLES_IN_POLL;
    return !charge(sat, sat->work, PER_POLL + excess / VARIABLES_PER_POLL_UNIT);
}

static int solve_with_cadical(Sat *sat, Work *work) {
    FOR_VALUE (Lit, assumption, sat->assumptions)
        ccadical_assume(sat->cadical, sat_dimacs(assumption));
    sat->work = work;
    ccadical_set_terminate(sat->cadical, sat, should_stop);
    int answer = ccadical_solve(sat->cadical);
    ccadical_set_terminate(sat->cadical, NULL, NULL);
    return answer;
}

Outcome sat_solve(Sat *sat, Work *work) {
    g_assert(sat->picosat || sat->cadical);
    int answer = 0;
    charge(sat, work, PER_CALL + sat->assumptions->len + sat->variables / 8);
    if (sat->picosat && !work->stopped)
        answer = solve_with_picosat(sat, work);
    if (sat->cadical && !work->stopped)
        answer = solve_with_cadical(sat, work);
    sat->assumptions->len = 0;
    if (answer == SATISFIABLE)
        return OUTCOME_FOUND;
    return answer == UNSATISFIABLE ? OUTCOME_NONE : OUTCOME_UNKNOWN;
}

Outcome sat_solve_within(Sat *sat, uint64_t budget, Work *work) {
    Work own = {.allowance = budget, .stopped = !charge(sat, work, 0)};
    Outcome outcome = sat_solve(sat, &own);
    work_spend(work, own.done);
    return outcome;
}

// A variable that is in no clause counts as false.
bool sat_holds(Sat *sat, Lit lit) {
    int variable = sat_dimacs(lit_of_node(lit_node(lit)));
    return ((sat->picosat ? picosat_deref(sat->picosat, variable)
                          : ccadical_val(sat->cadical, variable)) > 0) != lit_negated(lit);
}

bool sat_failed(Sat *sat, Lit assumption) {
    return sat->picosat ? picosat_failed_assumption(sat->picosat, sat_dimacs(assumption))
                        : ccadical_failed(sat->cadical, sat_dimacs(assumption));
}

const GArray *sat_recorded(const Sat *sat, uint32_t *variables) {
    *variables = sat->variables;
    return sat->recorded;
}
