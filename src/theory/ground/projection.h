// Early projection, as in the evaluation of database joins. In `caused pos=P+(V+W)//2 after ...`,
// the head and the level for P depend on V and W only through `(V+W)//2`. That term is a key: the
// bindings of V and W are grouped by its value, and the later levels are ground once for each
// group.
#ifndef CPLUSC_THEORY_GROUND_PROJECTION_H
#define CPLUSC_THEORY_GROUND_PROJECTION_H

#include "theory/ground/join_order.h"
#include "theory/ground/tuning.h"

typedef struct {
    uint32_t start, end; // the levels to group; NO_INDEX if there are none
    // The later levels and the head depend on the variables bound before `end` only through these.
    const Expr *keys[MOST_PROJECTION_KEYS];
    uint32_t key_count;
} Projection;

Projection projection_find(const Join *join, const Expr *head);

#endif
