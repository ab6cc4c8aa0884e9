#include "report/run/positions.h"

#include "base/append.h"

enum { POWER, PERMISSION, OBLIGATION, POSITION_COUNT };
enum { GAINED, LOST, OPEN, CHANGE_COUNT };

struct Positions {
    const Description *description;
    unsigned *of_family; // a bit for each position that its fluents are
    GArray *simple;      // scratch
};

Positions *positions_new(Pool *pool, const Description *description) {
    const Signature *signature = description->signature;
    if (signature->norms->len == 0 || description->display.is_chosen)
        return NULL;
    unsigned *of_family = POOL_MANY(pool, unsigned, signature->families->len);
    FOR_EACH (const Norm, norm, signature->norms) {
        const Expr *clauses[POSITION_COUNT] = {norm->power, norm->permission, norm->obligation};
        FOR_INDEX (position, POSITION_COUNT) {
            const Expr *clause = clauses[position];
            while (clause && clause->kind == EXPR_EXISTS)
                clause = clause->arguments[0];
            const Expr *fluent = clause ? expr_true_constant(clause) : NULL;
            if (fluent)
                of_family[fluent->family->index] |= 1U << position;
        }
    }
    return POOL_INIT(pool, Positions, description, of_family,
                     pool_array(pool, sizeof(FluentValues)));
}

// Such as `powers +2 -1, obligations ?4`, or for a state `powers 7`.
static void append_counts(GString *out, int64_t counts[POSITION_COUNT][CHANGE_COUNT],
                          bool as_changes, int indent) {
    static const char *const names[POSITION_COUNT] = {"powers", "permissions", "obligations"};
    size_t start = out->len;
    FOR_INDEX (position, POSITION_COUNT) {
        const int64_t *count = counts[position];
        if (count[GAINED] + count[LOST] + count[OPEN] == 0)
            continue;
        if (out->len == start)
            append_spaces(out, (size_t)indent);
        else
            append_text(out, ", ");
        append_text(out, names[position]);
        const char *const signs[CHANGE_COUNT] = {as_changes ? " +" : " ", " -", " ?"};
        FOR_INDEX (change, CHANGE_COUNT) {
            if (count[change] > 0)
                append_integer(append_text(out, signs[change]), count[change], 0, ' ');
        }
    }
    if (out->len > start)
        g_string_append_c(out, '\n');
}

void positions_prose(Positions *positions, GString *out, const GArray *fluents, bool as_changes,
                     int indent) {
    int64_t counts[POSITION_COUNT][CHANGE_COUNT] = {{0}};
    positions->simple->len = 0;
    FOR_ELEMENT (const FluentValues, fluent, fluents) {
        const Family *family = fluent->constant.family;
        if (kind_is_simple(family->kind)) {
            g_array_append_vals(positions->simple, fluent, 1);
            continue;
        }
        int change = fluent->count > 1 ? OPEN : fluent->first == VALUE_TRUE ? GAINED : LOST;
        FOR_INDEX (position, POSITION_COUNT)
            counts[position][change] += (positions->of_family[family->index] >> position & 1) &&
                                        (as_changes || change != LOST);
    }
    prose_fluents(out, positions->description, positions->simple, as_changes, indent);
    append_counts(out, counts, as_changes, indent);
}
