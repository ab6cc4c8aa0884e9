// Moves a formula of one statement into another, whose variables have other slots.
#ifndef CPLUSC_FRONT_RESOLVE_RENAME_H
#define CPLUSC_FRONT_RESOLVE_RENAME_H

#include "front/resolve/expr.h"

typedef struct {
    const Variable *by_slot[SLOT_COUNT]; // the new variable for each free one
    uint32_t enclosing;                  // how many quantifiers are open at the new place
    const Expr *stamp;                   // of the constants that are not rigid; NULL: as they are
    const Span *span;                    // of every part; NULL: as they are
} SlotRenaming;

const Expr *expr_renamed(Pool *pool, const Expr *expr, SlotRenaming *renaming);

#endif
