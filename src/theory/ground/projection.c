#include "theory/ground/projection.h"

// Returns false if there are too many.
static bool add_outlets(Projection *projection, const Expr *expr, Slots bound) {
    if (!(expr->free & bound))
        return true;
    bool is_outlet =
        expr->kind == EXPR_VARIABLE || (expr->kind == EXPR_ARITHMETIC && !(expr->free & ~bound) &&
                                        !(expr->reads & READS_CONSTANT));
    if (!is_outlet) {
        FOR_INDEX (i, expr->count) {
            if (!add_outlets(projection, expr->arguments[i], bound))
                return false;
        }
        return true;
    }
    FOR_INDEX (i, projection->outlet_count) {
        if (expr_equal(projection->outlets[i], expr))
            return true;
    }
    if (projection->outlet_count == MOST_OUTLETS)
        return false;
    projection->outlets[projection->outlet_count++] = expr;
    return true;
}

// The variables that are seen only in arithmetic with others. Only that is likely to merge
// bindings.
static Slots merged_slots(const Projection *projection) {
    Slots alone = 0;
    Slots together = 0;
    FOR_INDEX (i, projection->outlet_count) {
        Slots slots = projection->outlets[i]->free;
        *(slots & (slots - 1) ? &together : &alone) |= slots;
    }
    Slots merged = together & ~alone;
    return merged & (merged - 1) ? merged : 0;
}

Projection projection_find(const Join *join, const Expr *head) {
    const GArray *levels = join->levels;
    Slots bound = 0;
    for (uint32_t end = 1; end < levels->len; end++) {
        bound |= slot_of(AT(levels, Level, end - 1).variable);
        Projection projection = {.end = end};
        bool narrow = end > 1 && add_outlets(&projection, head, bound);
        for (uint32_t i = end; narrow && i < levels->len; i++)
            narrow = add_outlets(&projection, AT(levels, Level, i).test, bound);
        Slots merged = narrow ? merged_slots(&projection) : 0;
        if (!merged)
            continue;
        while (!(merged & slot_of(AT(levels, Level, projection.start).variable)))
            projection.start++;
        return projection;
    }
    return (Projection){.start = NO_INDEX, .end = NO_INDEX};
}
