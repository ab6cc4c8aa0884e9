#include "query/paths.h"

const Expr *property_formula(Pool *pool, const Question *question, bool denies_claim) {
    GPtrArray *parts = pool_list(pool);
    FOR_EACH (const Condition, premise, question->conditions)
        list_add(parts, premise->formula);
    if (denies_claim)
        list_add(parts, expr_not(pool, question->claim, question->claim->span));
    return expr_all(pool, parts, question->span);
}

GPtrArray *property_variables(Pool *pool, const Question *question) {
    GPtrArray *variables = pool_list(pool);
    FOR_EACH (const Variable, variable, question->variables) {
        if (!g_ptr_array_find(question->by, variable, NULL))
            list_add(variables, variable);
    }
    return variables;
}

static bool has_stamp_at_end(const Expr *expr) {
    bool found = expr->stamp && (expr->stamp->reads & READS_MAXSTEP);
    FOR_INDEX (i, expr->count)
        found |= has_stamp_at_end(expr->arguments[i]);
    return found;
}

// Grounds with nothing folded, so that only guards on the steps themselves can hide a stamp.
static bool probe_stamps(Inquiry *inquiry, const Expr *formula, uint32_t length) {
    Grounder *grounder = inquiry->grounder;
    grounder_restart(grounder, formula->span);
    grounder->maxstep = length;
    grounder->ignores_folding = grounder->assumes_steps = true;
    ground_formula(grounder, plan_formula(inquiry->pool, formula));
    grounder->ignores_folding = grounder->assumes_steps = false;
    return !grounder->exhausted;
}

// The least length from `length` on at which all the stamps exist that ever can.
static bool find_least_length(Inquiry *inquiry, const Expr *formula, uint32_t *length) {
    while (probe_stamps(inquiry, formula, *length)) {
        if (inquiry->grounder->length_needed <= *length)
            return true;
        *length = inquiry->grounder->length_needed;
        if (*length > inquiry->diagnostics->limits.of[LIMIT_LENGTH]) {
            report_limit(inquiry->diagnostics, LIMIT_LENGTH, inquiry->grounder->beyond->span,
                         "this step is too late");
            break;
        }
    }
    return false;
}

static bool set_query_lengths(Paths *paths, const Question *question) {
    const Expr *all = expr_all(paths->inquiry->pool, paths->formulas, question->span);
    if (question->has_length)
        return true;
    if (question->kind == QUESTION_UNSOLVABLE || has_stamp_at_end(all)) {
        paths->longest = UNBOUNDED;
        return true;
    }
    bool found = find_least_length(paths->inquiry, all, &paths->shortest);
    paths->longest = paths->shortest;
    return found;
}

// A length at which all the stamps plainly exist, or UNBOUNDED.
static int64_t ample_length(const Expr *expr) {
    int64_t length = 0;
    if (expr->stamp) {
        bool is_number = expr->stamp->kind == EXPR_VALUE && value_is_integer(expr->stamp->value);
        bool is_fluent = expr->kind == EXPR_CONSTANT && !kind_is_action(expr->family->kind);
        length = is_number ? value_integer(expr->stamp->value) + !is_fluent : UNBOUNDED;
    }
    FOR_INDEX (i, expr->count) {
        int64_t inner = ample_length(expr->arguments[i]);
        length = MAX(length, inner);
    }
    return MIN(length, UNBOUNDED);
}

// A stamp that does not exist would make its atom false, and could make the property hold.
static bool set_property_lengths(Paths *paths, const Question *question) {
    Inquiry *inquiry = paths->inquiry;
    // Unlike a conjunction, an equivalence cannot be settled by one side and leave the other
    // unread.
    const Expr *sides[] = {property_formula(inquiry->pool, question, false),
                           property_formula(inquiry->pool, question, true)};
    const Expr *both =
        expr_new(inquiry->pool, (Expr){.kind = EXPR_IFF, .span = question->span}, sides, 2);
    // Each row of a `by` table comes here, and seldom needs to look at the others.
    int64_t ample = ample_length(both);
    if (ample > paths->shortest && ample < UNBOUNDED && question->by->len > 0 &&
        !find_least_length(
            inquiry,
            expr_for_some(inquiry->pool, property_variables(inquiry->pool, question), both),
            &paths->shortest))
        return false;
    paths->longest = question->has_length ? question->longest : paths->shortest;
    if (ample <= paths->shortest && paths->shortest <= paths->longest)
        return true;
    const Expr *whole = expr_for_some(inquiry->pool, question->variables, both);
    Bindings bindings = inquiry->grounder->bindings;
    inquiry->grounder->bindings.bound = 0;
    bool valid = find_least_length(inquiry, whole, &paths->shortest);
    paths->longest = question->has_length ? question->longest : paths->shortest;
    valid = valid && probe_stamps(inquiry, whole, MIN(paths->longest, paths->shortest + 1));
    inquiry->grounder->bindings = bindings;
    if (!valid || !inquiry->grounder->beyond)
        return valid;
    report_error(inquiry->diagnostics, inquiry->grounder->beyond->span,
                 "this lies beyond the property's last step; expected a fluent at steps 0 to "
                 "maxstep, or an action before maxstep");
    return false;
}

// Every engine needs a value for each variable at each step, so this can be told before one starts.
static bool shortest_path_fits(const Paths *paths, const Question *question) {
    Inquiry *inquiry = paths->inquiry;
    int64_t inputs = (int64_t)paths->shortest * inquiry->system->variables->len;
    if (inputs <= inquiry->diagnostics->limits.of[LIMIT_GATES])
        return true;
    report_limit(inquiry->diagnostics, LIMIT_GATES, question->span,
                 "a path of %u steps, with %u constants that can vary, is too large",
                 paths->shortest, inquiry->system->variables->len);
    return false;
}

bool paths_of(Inquiry *inquiry, const Question *question, bool premises_only, Paths *paths) {
    Pool *pool = inquiry->pool;
    *paths = (Paths){
        inquiry,  pool_list(pool),    question->from_initial ? inquiry->system->initial : LIT_TRUE,
        LIT_TRUE, question->shortest, question->longest};
    if (!question_is_property(question)) {
        FOR_EACH (const Condition, condition, question->conditions)
            list_add(paths->formulas, expr_for_all(pool, condition->variables, condition->formula));
        return set_query_lengths(paths, question) && shortest_path_fits(paths, question);
    }
    const Expr *formula = expr_for_some(pool, property_variables(pool, question),
                                        property_formula(pool, question, !premises_only));
    if (question->kind == QUESTION_BOUNDED || premises_only) {
        list_add(paths->formulas, formula);
        return question->kind != QUESTION_BOUNDED ||
               (set_property_lengths(paths, question) && shortest_path_fits(paths, question));
    }
    paths->longest = UNBOUNDED;
    paths->at_end = inquiry_ground(inquiry, formula, 0);
    return paths->at_end != NO_LIT;
}

static Lit with_ends(const Paths *paths, const GPtrArray *formulas, uint32_t length) {
    Inquiry *inquiry = paths->inquiry;
    Lit condition = circuit_and(inquiry->circuit, paths->at_start,
                                shift(inquiry->shifter, paths->at_end, length));
    FOR_EACH (const Expr, formula, formulas) {
        Lit lit = inquiry_ground(inquiry, formula, length);
        if (lit == NO_LIT)
            return NO_LIT;
        condition = circuit_and(inquiry->circuit, condition, lit);
    }
    return condition;
}

Lit paths_condition(const Paths *paths, uint32_t length) {
    return with_ends(paths, paths->formulas, length);
}

// How a formula's meaning depends on the length.
typedef struct {
    const Variable *each_step; // a variable that may only be the stamp itself
    int64_t settled, tail;
    bool has_fixed_stamp;
} Reach;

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

static bool note_stamp(Reach *reach, const Expr *constant) {
    int64_t offset = 0;
    const Expr *base = split_offset(constant->stamp, &offset);
    bool is_action = constant->reads & READS_ACTION;
    if (constant->kind == EXPR_CONSTANT && constant->family->kind == KIND_RIGID)
        return true;
    if (reach->each_step) {
        bool has_next = reach->each_step->sort->steps == STEPS_OF_ACTIONS && !is_action;
        return base->kind == EXPR_VARIABLE && base->variable == reach->each_step && offset >= 0 &&
               offset <= has_next;
    }
    if (base->kind == EXPR_MAXSTEP) {
        reach->tail = MAX(reach->tail, -offset);
        return true;
    }
    int64_t latest = upper_bound(constant->stamp);
    reach->has_fixed_stamp = true;
    reach->settled = MAX(reach->settled, latest > 0 || is_action ? latest + 1 : 0);
    return latest >= 0;
}

static bool is_uniform(Reach *reach, const Expr *expr) {
    if (expr->kind == EXPR_MAXSTEP ||
        (expr->kind == EXPR_VARIABLE && expr->variable->sort->steps != STEPS_NONE))
        return false;
    if ((expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT) &&
        expr->variable->sort->steps != STEPS_NONE)
        return false;
    FOR_INDEX (side, expr->kind == EXPR_COMPARISON ? 2 : 0) {
        int64_t bound =
            expr->arguments[side]->kind == EXPR_MAXSTEP ? upper_bound(expr->arguments[!side]) : -1;
        reach->settled = MAX(reach->settled, bound + 1);
        if (bound >= 0)
            return true;
    }
    if (expr->stamp && !note_stamp(reach, expr))
        return false;
    FOR_INDEX (i, expr->count) {
        if (!is_uniform(reach, expr->arguments[i]))
            return false;
    }
    return true;
}

// If `formula` says "for every step T, F", returns F.
static const Expr *for_each_step(Pool *pool, const Expr *formula, const Variable **step) {
    if (formula->kind != EXPR_NOT)
        return NULL;
    GPtrArray *others = pool_list(pool);
    const Expr *denial = formula->arguments[0];
    for (; denial->kind == EXPR_EXISTS; denial = denial->arguments[0]) {
        if (!*step && denial->variable->sort->steps != STEPS_NONE)
            *step = denial->variable;
        else
            list_add(others, denial->variable);
    }
    return *step ? expr_not(pool, expr_for_some(pool, others, denial), formula->span) : NULL;
}

static Lit ground_at_step(Inquiry *inquiry, const Expr *formula, const Variable *variable,
                          uint32_t step, uint32_t length) {
    inquiry->grounder->bindings.of[variable->slot] = value_of_integer(step);
    return inquiry_ground(inquiry, formula, length);
}

bool paths_in_general(const Paths *paths, PathCondition *general) {
    Inquiry *inquiry = paths->inquiry;
    Reach reach = {.settled = paths->shortest};
    Paths uniform = *paths;
    uniform.formulas = pool_list(inquiry->pool);
    *general = (PathCondition){
        .condition = NO_LIT, .every_transition = LIT_TRUE, .longest = paths->longest};
    bool exact = true;
    FOR_EACH (const Expr, formula, paths->formulas) {
        Reach own = reach;
        const Expr *body = for_each_step(inquiry->pool, formula, &own.each_step);
        if (!is_uniform(&own, body ? body : formula) ||
            MAX(own.settled, own.tail) > inquiry->diagnostics->limits.of[LIMIT_LENGTH]) {
            exact = false;
            continue;
        }
        // What is said of the first state must be remembered until the last, which takes a clock.
        bool spans_path = own.has_fixed_stamp && has_stamp_at_end(formula);
        reach = (Reach){.settled = MAX(own.settled, spans_path), .tail = own.tail};
        if (!body) {
            list_add(uniform.formulas, formula);
            continue;
        }
        Lit during = ground_at_step(inquiry, body, own.each_step, 0, 1);
        Lit last = own.each_step->sort->steps == STEPS_OF_STATES
                       ? ground_at_step(inquiry, body, own.each_step, 0, 0)
                       : LIT_TRUE;
        if (during == NO_LIT || last == NO_LIT)
            return false;
        general->every_transition =
            circuit_and(inquiry->circuit, general->every_transition, during);
        uniform.at_end = circuit_and(inquiry->circuit, uniform.at_end, last);
    }
    general->tail = (uint32_t)reach.tail;
    general->shortest = (uint32_t)MAX(reach.settled, reach.tail);
    // Long enough that nothing about the start is next to anything about the end.
    general->length = general->shortest + general->tail + 3;
    general->condition = paths_condition(&uniform, general->length);
    return exact;
}
