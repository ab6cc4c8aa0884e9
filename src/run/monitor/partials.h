// Keeps the matches of `after` that are under way, by their monitors and values.
#ifndef CPLUSC_RUN_MONITOR_PARTIALS_H
#define CPLUSC_RUN_MONITOR_PARTIALS_H

#include "run/monitor/state.h"

const PatternStep *partial_step(const Monitors *monitors, const Partial *partial);
void partial_begin(Monitors *monitors, Partial *partial);
void partial_await(Monitors *monitors, Partial *partial, bool surely);

// Returns whether the two differ only in age. If so, `known` takes the lesser age.
bool partials_merge(Partial *known, const Partial *partial);
void partials_add(Monitors *monitors, const Partial *partial);

// Drops the partial matches that have all the values of a complete one.
void partials_use_up(Monitors *monitors, const Partial *match);

#endif
