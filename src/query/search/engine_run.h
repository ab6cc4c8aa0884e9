// One engine's part in a search.
#ifndef CPLUSC_QUERY_SEARCH_ENGINE_RUN_H
#define CPLUSC_QUERY_SEARCH_ENGINE_RUN_H

#include "query/search.h"
#include "query/search/tuning.h"

typedef struct {
    Searcher *searcher;
    const Paths *paths;
    Request request;
    Work *work;
    SearchResult result;

    bool stops_all_engines; // the paths are too long or too many for any engine
} EngineRun;

static inline Outcome blocked_by(EngineRun *run, Limit limit) {
    if (!run->work->stopped)
        run->result.obstacle = task_advice(run->searcher->task, limit);
    return OUTCOME_UNKNOWN;
}

// Encoding a large system cannot be interrupted, so it is charged first. Another engine may then
// win before it starts.
static inline bool pay_in_advance(EngineRun *run, uint64_t price) {
    return work_spend(run->work, price * system_size(run->searcher->task->system));
}

static inline uint64_t most_solutions(const EngineRun *run) {
    return (uint64_t)run->searcher->task->limits->of[LIMIT_SOLUTIONS];
}

static inline Outcome too_many_solutions(EngineRun *run) {
    run->stops_all_engines = true;
    return blocked_by(run, LIMIT_SOLUTIONS);
}

// With few bits no BDD can be large, and BDDs are the likely winner on a long path.
static inline bool suits_bdds(const Paths *paths) {
    const System *system = paths->task->system;
    return paths->longest > SHORT_PATH && system_state_bits(system) <= FEW_BITS &&
           system_event_bits(system) <= FEW_BITS;
}

// Solves under the assumption of `guard`. If that is hard, it helps the solver with bounds on sums.
Outcome solve_with_sums(Task *task, Unrolling *unrolling, Lit guard, Work *work);

Outcome by_sat(EngineRun *run);

// Gets the paths by bounded search, once another engine has found their length.
Outcome collect_at_length(EngineRun *run, uint32_t length);

// Each length below `general.shortest` is a problem of its own. All the others are one problem if
// the general condition is exact. If it over-approximates, it can only prove that there is no path.
Outcome by_reachability(EngineRun *run);

#endif
