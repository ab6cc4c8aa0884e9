// A greedy join order: the scores are in tuning.h.
#include "theory/ground/join_order.h"

#include "theory/ground/numbers.h"
#include "theory/ground/one_point.h"
#include "theory/ground/tuning.h"

// The term that `side = other` makes X equal to, if `side` is X, or X plus a number or a bound
// variable.
static const Expr *solved_for(Pool *pool, const Variable *variable, const Expr *side,
                              const Expr *other, Slots unbound) {
    if (expr_is_variable(side, variable))
        return other;
    if (side->kind != EXPR_ARITHMETIC || side->operation != ARITHMETIC_ADD ||
        !term_is_integer(other))
        return NULL;
    FOR_INDEX (i, 2) {
        const Expr *addend = side->arguments[!i];
        if (expr_is_variable(side->arguments[i], variable) && !(addend->free & unbound) &&
            term_is_integer(addend) && term_is_integer(side->arguments[i]))
            return expr_new(pool,
                            (Expr){.kind = EXPR_ARITHMETIC,
                                   .name = "-",
                                   .operation = ARITHMETIC_SUBTRACT,
                                   .span = side->span},
                            (const Expr *[]){other, addend}, 2);
    }
    return NULL;
}

// The value of X by an equation or by `c=X`, if it can be evaluated already.
static const Expr *generator_in(Pool *pool, const Expr *conjunct, const Variable *variable,
                                Slots unbound) {
    if (conjunct->kind == EXPR_ATOM) {
        const Expr *constant = conjunct->arguments[0];
        bool usable = constant->kind == EXPR_CONSTANT && constant->family->kind != KIND_ATTRIBUTE &&
                      !(constant->free & unbound);
        return usable && expr_is_variable(conjunct->arguments[1], variable) ? constant : NULL;
    }
    if (conjunct->kind != EXPR_COMPARISON || conjunct->comparison->relation != RELATION_EQUAL)
        return NULL;
    FOR_INDEX (side, 2) {
        const Expr *other = conjunct->arguments[!side];
        const Expr *value =
            other->free & unbound
                ? NULL
                : solved_for(pool, variable, conjunct->arguments[side], other, unbound);
        if (value)
            return value;
    }
    return NULL;
}

// Also finds the generator of the level.
static int score_level(Pool *pool, Level *level, const GPtrArray *conjuncts, Slots unbound) {
    Slots own = slot_of(level->variable);
    int score = -(int)g_bit_storage(sort_size(level->variable->sort));
    FOR_EACH (const Expr, conjunct, conjuncts) {
        const Expr *generator = generator_in(pool, conjunct, level->variable, unbound);
        if (generator && (!level->generator || !(generator->reads & READS_CONSTANT)))
            level->generator = generator;
        score += (conjunct->free & own ? SCORE_OCCURS : 0) +
                 ((conjunct->free & unbound) == own ? SCORE_COMPLETES : 0);
    }
    if (level->generator)
        score += level->generator->reads & READS_CONSTANT ? SCORE_GENERATED : SCORE_DETERMINED;
    return score;
}

static Level choose_level(Pool *pool, const GPtrArray *conjuncts, const GPtrArray *variables,
                          Slots unbound) {
    Level best = {0};
    int best_score = 0;
    FOR_EACH (const Variable, variable, variables) {
        if (!(unbound & slot_of(variable)))
            continue;
        Level level = {.variable = variable};
        int score = score_level(pool, &level, conjuncts, unbound);
        if (!best.variable || score > best_score) {
            best = level;
            best_score = score;
        }
    }
    g_assert(best.variable);
    return best;
}

// Moves to `taken` the conjuncts that have one of `slots`, or with `having` false those that have
// none. Conjuncts that read no constant go first, as they are cheap and may end the conjunction.
static void take(GPtrArray *conjuncts, Slots slots, bool having, GPtrArray *taken) {
    uint32_t kept = 0;
    g_autoptr(GPtrArray) reading_constants = g_ptr_array_new();
    FOR_INDEX (i, conjuncts->len) {
        Expr *conjunct = conjuncts->pdata[i];
        if (((conjunct->free & slots) != 0) != having)
            conjuncts->pdata[kept++] = conjunct;
        else
            list_add(conjunct->reads & READS_CONSTANT ? reading_constants : taken, conjunct);
    }
    g_ptr_array_extend(taken, reading_constants, NULL, NULL);
    g_ptr_array_set_size(conjuncts, (int)kept);
}

// The unbound variables that a chain of conjuncts links to `seed`.
static Slots connected_slots(const GPtrArray *conjuncts, Slots seed, Slots unbound) {
    for (Slots before = 0; before != seed;) {
        before = seed;
        FOR_EACH (const Expr, conjunct, conjuncts)
            seed |= conjunct->free & seed ? conjunct->free & unbound : 0;
    }
    return seed;
}

// Replaces `conjuncts` by ones in which the `unbound` variables are quantified.
static void quantify(Pool *pool, GPtrArray *conjuncts, const GPtrArray *variables, Slots unbound,
                     Span span) {
    FOR_EACH (const Variable, variable, variables) {
        if ((unbound & slot_of(variable)) && eliminate_variable(pool, conjuncts, variable))
            unbound &= ~slot_of(variable);
    }
    g_autoptr(GPtrArray) open = g_ptr_array_copy(conjuncts, NULL, NULL);
    g_ptr_array_set_size(conjuncts, 0);
    take(open, unbound, false, conjuncts);
    while (unbound) {
        Slots group = connected_slots(open, unbound & -unbound, unbound);
        g_autoptr(GPtrArray) inner = g_ptr_array_new();
        take(open, group, true, inner);
        Level level = choose_level(pool, inner, variables, group);
        quantify(pool, inner, variables, group & ~slot_of(level.variable), span);
        const Expr *body = expr_all(pool, inner, span);
        list_add(conjuncts, expr_new(pool,
                                     (Expr){.kind = EXPR_EXISTS,
                                            .variable = level.variable,
                                            .generator = level.generator,
                                            .span = span},
                                     &body, 1));
        unbound &= ~group;
    }
}

static GPtrArray *planned_conjuncts(Pool *pool, const Expr *formula) {
    g_autoptr(GPtrArray) given = expr_conjuncts(formula);
    GPtrArray *planned = g_ptr_array_new();
    FOR_EACH (const Expr, conjunct, given)
        g_ptr_array_extend_and_steal(planned, expr_conjuncts(plan_formula(pool, conjunct)));
    return planned;
}

const Expr *plan_formula(Pool *pool, const Expr *formula) {
    if (formula->count == 0 || (formula->reads & READS_PATHS))
        return formula;
    if (formula->kind == EXPR_EXISTS || formula->kind == EXPR_AND) {
        g_autoptr(GPtrArray) variables = g_ptr_array_new();
        const Expr *body = formula;
        for (; body->kind == EXPR_EXISTS; body = body->arguments[0])
            list_add(variables, body->variable);
        g_autoptr(GPtrArray) conjuncts = planned_conjuncts(pool, body);
        quantify(pool, conjuncts, variables, slots_of(variables), formula->span);
        return expr_all(pool, conjuncts, formula->span);
    }
    g_autofree const Expr **arguments = g_new(const Expr *, formula->count);
    FOR_INDEX (i, formula->count)
        arguments[i] = plan_formula(pool, formula->arguments[i]);
    return expr_new(pool, *formula, arguments, formula->count);
}

static const Expr *take_ready(Pool *pool, GPtrArray *conjuncts, Slots unbound, Span span) {
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    take(conjuncts, unbound, false, ready);
    return expr_all(pool, ready, span);
}

Join plan_join(Pool *pool, const Expr *formula, const GPtrArray *variables, Slots wanted) {
    Slots unbound = slots_of(variables) & wanted;
    g_autoptr(GPtrArray) conjuncts = planned_conjuncts(pool, formula);
    quantify(pool, conjuncts, variables, slots_of(variables) & ~wanted, formula->span);
    Join join = {take_ready(pool, conjuncts, unbound, formula->span),
                 pool_array(pool, sizeof(Level))};
    while (unbound) {
        Level level = choose_level(pool, conjuncts, variables, unbound);
        unbound &= ~slot_of(level.variable);
        level.test = take_ready(pool, conjuncts, unbound, formula->span);
        g_array_append_val(join.levels, level);
    }
    return join;
}
