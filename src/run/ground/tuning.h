// The tuning constants of the ground stepper.
#ifndef CPLUSC_RUN_GROUND_TUNING_H
#define CPLUSC_RUN_GROUND_TUNING_H

enum {
    // Backtracking hands the open part to a SAT solver after this many failures, plus a credit for
    // each transition found. It recurses once for each open part, which bounds their number.
    SEARCH_BUDGET = 256,
    BUDGET_PER_TRANSITION = 4,
    DEEPEST_SEARCH = 4000,
    // The `states` limit also bounds the transitions tried, as many can lead to one state.
    EFFORT_PER_STATE = 100,

    // Past this many initial states, BDDs usually list the rest sooner than the solver does.
    WORTH_DIAGRAMS = 50,
    DIAGRAM_WORK = 20000000,
    // How fast the window grows in which the solver is asked to flip variables.
    WINDOW_GROWTH = 8,

    // The estimated cost of rebuilding a simulator, in polls of one formula.
    PRICE_PER_CELL = 4,
    NODES_PER_PRICE = 16,
};

#endif
