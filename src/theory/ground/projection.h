// In `caused pos=P+(V+W)//2 after ...`, many bindings of V and W give one value of `(V+W)//2`, and
// nothing else about them matters to P or the head. Such levels of a join are a funnel: the levels
// below it need be ground only once for each value.
#ifndef CPLUSC_THEORY_GROUND_PROJECTION_H
#define CPLUSC_THEORY_GROUND_PROJECTION_H

#include "theory/ground/join_order.h"

enum { MOST_OUTLETS = 8 };

typedef struct {
    uint32_t start, end; // levels; both are NO_INDEX if there is no funnel
    // The terms through which alone the later levels and the head see the variables bound so far.
    const Expr *outlets[MOST_OUTLETS];
    uint32_t outlet_count;
} Projection;

Projection projection_find(const Join *join, const Expr *head);

#endif
