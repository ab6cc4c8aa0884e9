// Keeps the matches of `after` that are under way, by their monitors and values.
#ifndef CPLUSC_RUN_PARTIALS_H
#define CPLUSC_RUN_PARTIALS_H

#include "run/watchers.h"

const PatternStep *partial_step(const Watchers *watchers, const Partial *partial);
void partial_begin(Watchers *watchers, Partial *partial);
void partial_await(Watchers *watchers, Partial *partial, bool surely);

// Returns whether the two differ only in age. If so, `known` takes the lesser age.
bool partials_merge(Partial *known, const Partial *partial);
void partials_add(Watchers *watchers, const Partial *partial);

// Drops the partial matches that have all the values of a complete one.
void partials_use_up(Watchers *watchers, const Partial *match);

#endif
