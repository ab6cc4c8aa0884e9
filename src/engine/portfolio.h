// A portfolio of engines, which take turns until one has the answer. Turns are measured in work and
// never in seconds, so the same input always has the same winner. Each engine has a thread, but
// only one runs at a time: the threads are coroutines, which let an engine be written as a plain
// loop.
#ifndef CPLUSC_ENGINE_PORTFOLIO_H
#define CPLUSC_ENGINE_PORTFOLIO_H

#include "base/work.h"

typedef struct {
    bool (*run)(Work *work, void *context); // returns whether it has the answer
    void *context;
    uint64_t handicap; // work that the others may do before this one starts
} Competitor;

// Is told between turns when `cleared` of the whole work has grown.
typedef struct {
    void (*notify)(uint32_t cleared, void *context);
    void *context;
} ProgressListener;

// Returns the position of the winner; NO_INDEX if all gave up, or together used up `whole`.
// `listener` may be NULL.
uint32_t portfolio_run(const Competitor *competitors, uint32_t count, Work *whole,
                       const ProgressListener *listener);

#endif
