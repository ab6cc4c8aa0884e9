// Smaller systems that stand for a large one. Some of its fluents are visible, and keep their laws.
// The over-approximation lets the others take any value, which is localisation (Kurshan,
// "Computer-aided verification of coordinating processes", 1994). The under-approximation holds
// them still. The must abstraction has the transitions that are possible whatever their values
// (Godefroid, Huth and Jagadeesan, "Abstraction-based model checking using modal transition
// systems", 2001). Each has only the variables that its circuits read.
#ifndef CPLUSC_THEORY_APPROXIMATION_H
#define CPLUSC_THEORY_APPROXIMATION_H

#include "theory/system.h"

typedef struct {
    Reachability problem;
    GArray *originals; // by variable: its index in the whole system
} Approximation;

// It has every path of `whole`. `visible` is by variable. Actions that no visible fluent reads are
// left out.
Approximation over_approximate(Pool *pool, Reachability whole, const bool *visible);

typedef struct {
    uint32_t variable; // of the whole system
    Lit condition;
} Update;

// Each of its paths is one of `whole`. `held` gives each variable a position to keep, or NO_INDEX.
// The update of a held fluent is then a constraint; or, if `updates` is not NULL, it is left out
// and appended there.
Approximation under_approximate(Pool *pool, Reachability whole, const uint32_t *held,
                                GArray *updates);

// Makes a path of the under-approximation one of the whole `system`.
void fill_in_held(const System *system, const uint32_t *held, Trace *path);

// Marks in `visible`, by variable, the auxiliary variables, the families of fluents that these or
// `seeds` read, and those that visible ones cannot do without or that are small. Returns a variable
// of the smallest family that they read and that is still invisible, or NO_INDEX.
uint32_t choose_visible(const System *system, const GArray *seeds, bool *visible);

// The over-approximation without any invisible fluent, which suits BDDs. `visible` is from
// choose_visible. It replaces `initial` by a consequence that the result can read.
const System *may_abstract(Pool *pool, const System *whole, const GArray *seeds,
                           const bool *visible, Lit *initial);

// A system divided into what its visible fluents do and what the others do.
typedef struct Division Division;

// `visible` is from choose_visible, for the same seeds.
Division *division_new(Pool *pool, const System *system, const GArray *seeds, const bool *visible);

// The families of actions that bear on the visible fluents or the seeds, each an array of
// variables.
GPtrArray *division_actions(Pool *pool, const Division *division);

// What the visible fluents must obey at steps 0 and 1, besides their updates.
Lit division_constraints(const Division *division);

// About steps 0 and 1: at most one action occurs, and it is one of the variables `actions`; the
// visible fluents obey their laws; and the others may have no next values that make a transition
// of that. It is true of a state at least wherever they have none. `later_state` says that step 1
// is a state.
Lit division_blocked(const Division *division, const GArray *actions, Lit later_state);

// A state of the must abstraction gives values to the visible fluents, and to cut points: auxiliary
// variables that each stand for a gate over invisible fluents. Its transitions say nothing of the
// next values of those.
typedef struct {
    const System *system;
    Fold *translator; // for a circuit over what the seeds read
} MustAbstraction;

// If division_blocked is unsatisfiable for each of the `actions`, then each transition of the
// result is matched by one of the whole, from every state that agrees with its source.
MustAbstraction must_abstract(Pool *pool, const Division *division, const GArray *actions);

#endif
