// Restates a query's conditions as one condition for all lengths. `0:p & maxstep:q` has the same
// form at every length, so one reachability problem covers them all; `(maxstep//2):p` does not.
// This is decided from the syntax, as a formula ground at one length says nothing about another.
#include "query/search.h"

// How a formula's meaning depends on the length.
typedef struct {
    const Variable *each_step; // T in "for every step T", which may occur only as a stamp
    int64_t uniform_from;      // the least length from which the formula has the same form
    int64_t tail;              // the greatest N in a stamp `maxstep-N`
    bool has_fixed_stamp;
} LengthDependence;

// An upper bound on a term about steps, or -1 if none is evident.
static int64_t upper_bound(const Expr *term) {
    if (term->kind == EXPR_VALUE)
        return value_is_integer(term->value) ? MAX(value_integer(term->value), 0) : -1;
    if (term->kind == EXPR_VARIABLE) {
        const Sort *sort = term->variable->sort;
        int64_t bound = 0;
        FOR_INDEX (i, sort_size(sort))
            bound = MAX(bound, value_is_integer(sort_member(sort, i))
                                   ? value_integer(sort_member(sort, i))
                                   : 0);
        return sort->steps == STEPS_NONE ? bound : -1;
    }
    if (term->kind != EXPR_ARITHMETIC || term->operation != ARITHMETIC_ADD)
        return -1;
    int64_t left = upper_bound(term->arguments[0]);
    int64_t right = upper_bound(term->arguments[1]);
    return MIN(left, right) < 0 ? -1 : MIN(left + right, UNBOUNDED);
}

// Takes `base`, `base+N` or `base-N` apart.
static const Expr *split_offset(const Expr *stamp, int64_t *offset) {
    *offset = 0;
    if (stamp->kind != EXPR_ARITHMETIC || stamp->operation > ARITHMETIC_SUBTRACT ||
        stamp->arguments[1]->kind != EXPR_VALUE)
        return stamp;
    *offset =
        value_integer(stamp->arguments[1]->value) * (stamp->operation == ARITHMETIC_ADD ? 1 : -1);
    return stamp->arguments[0];
}

// Records the stamp of a constant. Returns false if it has no uniform meaning.
static bool note_stamp(LengthDependence *dependence, const Expr *constant) {
    int64_t offset = 0;
    const Expr *base = split_offset(constant->stamp, &offset);
    bool is_action = constant->reads & READS_ACTION;
    if (constant->kind == EXPR_CONSTANT && constant->family->kind == KIND_RIGID)
        return true;
    if (dependence->each_step) {
        bool has_next = dependence->each_step->sort->steps == STEPS_OF_ACTIONS && !is_action;
        return base->kind == EXPR_VARIABLE && base->variable == dependence->each_step &&
               offset >= 0 && offset <= has_next;
    }
    if (base->kind == EXPR_MAXSTEP) {
        dependence->tail = MAX(dependence->tail, -offset);
        return true;
    }
    int64_t latest = upper_bound(constant->stamp);
    dependence->has_fixed_stamp = true;
    dependence->uniform_from =
        MAX(dependence->uniform_from, latest > 0 || is_action ? latest + 1 : 0);
    return latest >= 0;
}

static bool ranges_over_steps(const Expr *expr) {
    return (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT) &&
           expr->variable->sort->steps != STEPS_NONE;
}

// Whether the formula has one form at all lengths from `dependence->uniform_from` on, which it
// raises.
static bool is_uniform(LengthDependence *dependence, const Expr *expr) {
    if (expr->kind == EXPR_MAXSTEP || ranges_over_steps(expr))
        return false;
    if (expr->kind == EXPR_COMPARISON) {
        // A comparison of maxstep with a bounded term has one truth value above that bound.
        FOR_INDEX (side, 2) {
            int64_t bound = expr->arguments[side]->kind == EXPR_MAXSTEP
                                ? upper_bound(expr->arguments[!side])
                                : -1;
            dependence->uniform_from = MAX(dependence->uniform_from, bound + 1);
            if (bound >= 0)
                return true;
        }
    }
    if (expr->stamp && !note_stamp(dependence, expr))
        return false;
    FOR_INDEX (i, expr->count) {
        if (!is_uniform(dependence, expr->arguments[i]))
            return false;
    }
    return true;
}

// If `formula` says "for every step T, F", returns F.
static const Expr *for_each_step(Pool *pool, const Expr *formula, const Variable **step) {
    if (formula->kind != EXPR_NOT)
        return NULL;
    GPtrArray *others = pool_list(pool);
    const Expr *negation = formula->arguments[0];
    for (; negation->kind == EXPR_EXISTS; negation = negation->arguments[0]) {
        if (!*step && negation->variable->sort->steps != STEPS_NONE)
            *step = negation->variable;
        else
            list_add(others, negation->variable);
    }
    return *step ? expr_not(pool, expr_for_some(pool, others, negation), formula->span) : NULL;
}

// F of "for every step T, F", with T.
typedef struct {
    const Expr *body;
    const Variable *step;
} StepCondition;

// The body may compare maxstep with a number, so it is ground at the general length.
static Lit ground_at_step(const Paths *paths, StepCondition condition, uint32_t step,
                          uint32_t length) {
    paths->task->grounder->bindings.of[condition.step->slot] = value_of_integer(step);
    return paths_ground(paths, condition.body, length);
}

static void add_step_condition(const Paths *paths, StepCondition condition,
                               PathCondition *general) {
    Task *task = paths->task;
    Lit during = ground_at_step(paths, condition, 0, general->length);
    Lit last = condition.step->sort->steps == STEPS_OF_STATES
                   ? ground_at_step(paths, condition, general->length, general->length)
                   : LIT_TRUE;
    if (during == NO_LIT || last == NO_LIT) {
        general->condition = NO_LIT;
        return;
    }
    general->every_transition = circuit_and(task->circuit, general->every_transition, during);
    general->condition = circuit_and(task->circuit, general->condition, last);
}

bool paths_in_general(const Paths *paths, PathCondition *general) {
    Task *task = paths->task;
    LengthDependence dependence = {.uniform_from = paths->shortest,
                                   .tail = paths->ends_with_transition};
    Paths uniform = *paths;
    uniform.formulas = pool_list(task->pool);
    g_autoptr(GArray) conditions = ARRAY_OF(StepCondition);
    bool exact = true;
    FOR_EACH (const Expr, formula, paths->formulas) {
        LengthDependence own = dependence;
        const Expr *body = for_each_step(task->pool, formula, &own.each_step);
        if (!is_uniform(&own, body ? body : formula) ||
            MAX(own.uniform_from, own.tail) > task->limits->of[LIMIT_LENGTH]) {
            exact = false;
            continue;
        }
        // A formula about both ends needs a latch for its first part, and so a clock of at least
        // one step.
        bool spans_path = own.has_fixed_stamp && has_stamp_at_end(formula);
        dependence =
            (LengthDependence){.uniform_from = MAX(own.uniform_from, spans_path), .tail = own.tail};
        StepCondition condition = {body, own.each_step};
        if (body)
            g_array_append_val(conditions, condition);
        else
            list_add(uniform.formulas, formula);
    }
    uint32_t shortest = (uint32_t)MAX(dependence.uniform_from, dependence.tail);
    // Long enough that no step counted from the start is adjacent to one counted from the end.
    uint32_t length = shortest + (uint32_t)dependence.tail + 3;
    *general = (PathCondition){.condition = paths_condition(&uniform, length),
                               .every_transition = LIT_TRUE,
                               .length = length,
                               .tail = (uint32_t)dependence.tail,
                               .shortest = shortest,
                               .longest = paths->longest};
    for (uint32_t i = 0; i < conditions->len && general->condition != NO_LIT; i++)
        add_step_condition(paths, AT(conditions, StepCondition, i), general);
    return exact && general->condition != NO_LIT;
}

static unsigned steps_of_stamp(const Expr *constant) {
    unsigned reads =
        constant->kind == EXPR_CONSTANT ? kind_reads(constant->family->kind) : constant->reads;
    if (!(reads & (READS_FLUENT | READS_ACTION)))
        return 0;
    if (constant->stamp->kind != EXPR_VALUE && constant->stamp->kind != EXPR_MAXSTEP)
        return ABOUT_LENGTH;
    if (reads & READS_ACTION)
        return ABOUT_OTHER_STEP;
    if (constant->stamp->kind == EXPR_MAXSTEP)
        return ABOUT_LAST_STATE;
    return constant->stamp->value == value_of_integer(0) ? ABOUT_FIRST_STATE : ABOUT_OTHER_STEP;
}

unsigned steps_mentioned(const Expr *expr) {
    unsigned steps = expr->stamp ? steps_of_stamp(expr) : 0;
    if (expr->kind == EXPR_MAXSTEP || ranges_over_steps(expr))
        steps |= ABOUT_LENGTH;
    FOR_INDEX (i, expr->count)
        steps |= steps_mentioned(expr->arguments[i]);
    return steps;
}
