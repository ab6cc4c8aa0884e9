// Finds the levels of a join to which early projection applies.
#include "theory/ground/projection.h"

// Adds the maximal terms of `expr` over `bound` variables alone. Returns false if there are too
// many.
static bool add_keys(Projection *projection, const Expr *expr, Slots bound) {
    if (!(expr->free & bound))
        return true;
    bool is_key =
        expr->kind == EXPR_VARIABLE || (expr->kind == EXPR_ARITHMETIC && !(expr->free & ~bound) &&
                                        !(expr->reads & READS_CONSTANT));
    if (!is_key) {
        FOR_INDEX (i, expr->count) {
            if (!add_keys(projection, expr->arguments[i], bound))
                return false;
        }
        return true;
    }
    FOR_INDEX (i, projection->key_count) {
        if (expr_equal(projection->keys[i], expr))
            return true;
    }
    if (projection->key_count == MOST_PROJECTION_KEYS)
        return false;
    projection->keys[projection->key_count++] = expr;
    return true;
}

// The variables that occur only in keys with other variables, if there are at least two. Only then
// are different bindings likely to have equal keys.
static Slots merged_slots(const Projection *projection) {
    Slots alone = 0;
    Slots together = 0;
    FOR_INDEX (i, projection->key_count) {
        Slots slots = projection->keys[i]->free;
        *(slots & (slots - 1) ? &together : &alone) |= slots;
    }
    Slots merged = together & ~alone;
    return merged & (merged - 1) ? merged : 0;
}

static bool find_keys(Projection *projection, const GArray *levels, const Expr *head, Slots bound) {
    if (!add_keys(projection, head, bound))
        return false;
    for (uint32_t i = projection->end; i < levels->len; i++) {
        if (!add_keys(projection, AT(levels, Level, i).test, bound))
            return false;
    }
    return true;
}

Projection projection_find(const Join *join, const Expr *head) {
    const GArray *levels = join->levels;
    Slots bound = 0;
    for (uint32_t end = 1; end < levels->len; end++) {
        bound |= slot_of(AT(levels, Level, end - 1).variable);
        Projection projection = {.end = end};
        Slots merged = find_keys(&projection, levels, head, bound) ? merged_slots(&projection) : 0;
        if (!merged)
            continue;
        while (!(merged & slot_of(AT(levels, Level, projection.start).variable)))
            projection.start++;
        return projection;
    }
    return (Projection){.start = NO_INDEX, .end = NO_INDEX};
}
