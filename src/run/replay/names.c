// Frees the names that a run has met and no longer holds, by marking and sweeping. Without this, a
// stream of ever-new cases would fill the memory with their names.
#include "run/replay/run.h"

enum { FEWEST_COLLECTED = 1 << 14 };

static void mark(Value value, void *context) {
    Run *run = context;
    values_mark(run->description->signature->reader.values, value);
    run->collection_cost++;
}

static void release(void *run) {
    values_sweep(((Run *)run)->description->signature->reader.values, run);
}

void run_own_names(Run *run) {
    pool_adopt(run->pool, run, release);
}

// Waiting for as many new names as there were values to mark keeps the cost per name constant.
bool run_collect_names(Run *run) {
    Values *values = run->description->signature->reader.values;
    if (values->made_temporary - run->names_at_collection <
            MAX(run->collection_cost, FEWEST_COLLECTED) ||
        !run->stepper->visit_values || run->interests.keeps_values)
        return false;
    run->collection_cost = 0;
    run->stepper->visit_values(run->stepper, mark, run);
    monitors_visit_values(run->monitors, mark, run);
    timers_visit_values(run->timers, mark, run);
    norms_visit_values(run->norms, mark, run);
    values_sweep(values, run);
    run->names_at_collection = values->made_temporary;
    return true;
}
