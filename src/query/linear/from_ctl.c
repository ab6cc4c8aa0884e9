// The path quantifiers of a universal CTL formula can be dropped where no choice depends on the
// path: a disjunction has one temporal part at most, and what is awaited is a state formula.
#include "query/linear.h"

static bool is_temporal(const Expr *formula) {
    return formula->reads & READS_PATHS;
}

static bool translate_operator(const Expr *formula, bool truth, Temporal *linear) {
    static const struct {
        Temporal branching, linear;
        bool truth;
        uint32_t state_operands; // the first so many
    } operators[] = {
        {TEMPORAL_AX, TEMPORAL_NEXT, true, 0},     {TEMPORAL_EX, TEMPORAL_NEXT, false, 0},
        {TEMPORAL_AG, TEMPORAL_GLOBALLY, true, 0}, {TEMPORAL_EF, TEMPORAL_FINALLY, false, 0},
        {TEMPORAL_AF, TEMPORAL_FINALLY, true, 1},  {TEMPORAL_EG, TEMPORAL_GLOBALLY, false, 1},
        {TEMPORAL_AU, TEMPORAL_UNTIL, true, 2},    {TEMPORAL_EU, TEMPORAL_UNTIL, false, 1},
    };
    FOR_INDEX (i, G_N_ELEMENTS(operators)) {
        bool fits = operators[i].branching == formula->temporal && operators[i].truth == truth;
        for (uint32_t j = 0; fits && j < operators[i].state_operands; j++)
            fits = !is_temporal(formula->arguments[j]);
        *linear = operators[i].linear;
        if (fits)
            return true;
    }
    return false;
}

// `truth` is what the whole claim wants of this part.
static const Expr *translate(Pool *pool, const Expr *formula, bool truth) {
    if (!is_temporal(formula))
        return formula;
    Expr shape = *formula;
    uint32_t temporal_parts = 0;
    FOR_INDEX (i, formula->count)
        temporal_parts += is_temporal(formula->arguments[i]);
    bool fits = formula->kind == EXPR_TEMPORAL ? translate_operator(formula, truth, &shape.temporal)
                : formula->kind == EXPR_AND    ? truth || temporal_parts == 1
                : formula->kind == EXPR_EXISTS ? !truth
                                               : formula->kind == EXPR_NOT;
    g_autofree const Expr **parts = g_new0(const Expr *, formula->count + 1);
    for (uint32_t i = 0; fits && i < formula->count; i++) {
        parts[i] = translate(pool, formula->arguments[i], truth != (formula->kind == EXPR_NOT));
        fits = parts[i] != NULL;
    }
    return fits ? expr_new(pool, shape, parts, formula->count) : NULL;
}

const Expr *ltl_of_ctl(Pool *pool, const Expr *formula) {
    return translate(pool, formula, true);
}
