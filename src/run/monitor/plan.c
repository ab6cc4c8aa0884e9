#include "run/monitor/plan.h"

// Choices in `after` can give its matches very many sets of variables. The rest are met in the run.
enum { MOST_EXPLORED = 1024 };

typedef struct {
    Slots matched;
    Finder *finder;
} Starter;

typedef struct {
    uint32_t step;
    Slots slots;
} Progress;

static void add_progress(GArray *reached, const GArray *steps, Slots slots) {
    FOR_INDEX (i, steps->len) {
        Progress next = {indices_at(steps, i), slots};
        bool is_new = true;
        FOR_INDEX (j, reached->len)
            is_new &= AT(reached, Progress, j).step != next.step ||
                      AT(reached, Progress, j).slots != slots;
        if (is_new)
            g_array_append_val(reached, next);
    }
}

// Adds the sets of variables that a complete match can have. Returns whether it found them all.
static bool find_matched(const EventPattern *after, GArray *reached, GArray *sets) {
    add_progress(reached, after->starts, 0);
    for (uint32_t i = 0; i < reached->len && reached->len < MOST_EXPLORED; i++) {
        const PatternStep *step = &AT(after->steps, PatternStep, AT(reached, Progress, i).step);
        Slots slots = AT(reached, Progress, i).slots | step->action->free |
                      (step->value ? step->value->free : 0);
        if (step->ends)
            slot_sets_add(sets, slots);
        else
            add_progress(reached, step->follows, slots);
    }
    return reached->len < MOST_EXPLORED;
}

bool plan_can_reach(const Plan *plan, uint32_t step, Slots slots) {
    g_autoptr(GArray) sets = ARRAY_OF(Slots);
    g_autoptr(GArray) reached = ARRAY_OF(Progress);
    bool found = !find_matched(plan->monitor->after, reached, sets);
    FOR_INDEX (i, reached->len)
        found |= AT(reached, Progress, i).step == step && AT(reached, Progress, i).slots == slots;
    return found;
}

Finder *plan_starter(Plan *plan, Stepper *stepper, Slots matched) {
    FOR_INDEX (i, plan->starters->len) {
        if (AT(plan->starters, Starter, i).matched == matched)
            return AT(plan->starters, Starter, i).finder;
    }
    Starter starter = {matched,
                       stepper->finder_new(stepper, plan->range, plan->variables, matched)};
    if (starter.finder)
        g_array_append_val(plan->starters, starter);
    return starter.finder;
}

// The conjuncts of the context whose truth cannot change.
static const Expr *lasting_part(Pool *pool, const Monitor *monitor) {
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(monitor->context);
    g_autoptr(GPtrArray) lasting = g_ptr_array_new();
    FOR_EACH (const Expr, conjunct, conjuncts) {
        if (!(conjunct->reads & READS_FLUENT))
            list_add(lasting, conjunct);
    }
    return expr_all(pool, lasting, monitor->context->span);
}

// A match uses up its events for each instance apart. Where matches differ in their variables, the
// instances must therefore be known at once, and only the lasting part of the context can help.
static bool plan_starts(Plan *plan, Pool *pool, Stepper *stepper) {
    const Monitor *monitor = plan->monitor;
    g_autoptr(GArray) sets = ARRAY_OF(Slots);
    g_autoptr(GArray) reached = ARRAY_OF(Progress);
    if (!monitor->after)
        slot_sets_add(sets, 0);
    plan->is_uniform =
        !monitor->after || (find_matched(monitor->after, reached, sets) && sets->len == 1);
    plan->matched = plan->is_uniform ? AT(sets, Slots, 0) : 0;
    plan->is_deferred = plan->is_uniform && plan->matched != plan->slots &&
                        (monitor->context->reads & READS_FLUENT) && !monitor_reads_events(monitor);
    plan->range = plan->is_uniform ? monitor->context : lasting_part(pool, monitor);
    FOR_INDEX (i, sets->len) {
        if (AT(sets, Slots, i) != plan->slots && !plan_starter(plan, stepper, AT(sets, Slots, i)))
            return false;
    }
    return true;
}

static bool plan_failures(Plan *plan, Pool *pool, Stepper *stepper) {
    const Monitor *monitor = plan->monitor;
    if (monitor->expected || monitor->broken_by || monitor->ends[0]) {
        report_error(
            stepper->description->signature->reader.diagnostics, monitor->span,
            "'expected', 'broken_by' and a computed interval need an instance for each member of "
            "an open sort; expected 'after ::' to say when one starts");
        return false;
    }
    const Expr *fails = expr_not(pool, plan->wanted, monitor->formula->span);
    plan->failures = stepper->finder_new(
        stepper, plan->context ? expr_and(pool, plan->context, fails) : fails, plan->variables, 0);
    return plan->failures != NULL;
}

// What follows for a transition if a formula has some truth in it.
typedef struct {
    bool needs_action; // one of the marked families occurs
    Slots slots;       // these variables are parts of actions that occur
} Implication;

static Slots plain_slots(const Expr *term) {
    if (term->kind != EXPR_OBJECT && term->kind != EXPR_CONSTANT)
        return term->kind == EXPR_VARIABLE ? term->free : 0;
    Slots slots = 0;
    FOR_INDEX (i, term->count)
        slots |= term->arguments[i]->kind == EXPR_CONSTANT ? 0 : plain_slots(term->arguments[i]);
    return slots;
}

static Implication implied_by_atom(const Expr *atom, bool truth, bool *families) {
    const Expr *action = atom->arguments[0];
    const Expr *value = atom->arguments[1];
    if (action->kind != EXPR_CONSTANT || !kind_is_action(action->family->kind) ||
        kind_is_additive(action->family->kind) ||
        (value->kind != EXPR_VALUE && value->kind != EXPR_VARIABLE))
        return (Implication){0};
    const Sort *domain = action->family->domain;
    Value null = sort_has(domain, VALUE_NONE) ? VALUE_NONE : VALUE_FALSE;
    bool may_rest =
        value->kind == EXPR_VALUE ? value->value == null : sort_has(value->variable->sort, null);
    bool has_null = null == VALUE_NONE || (sort_size(domain) == 2 && sort_has(domain, VALUE_TRUE) &&
                                           sort_has(domain, VALUE_FALSE));
    if (!truth || may_rest || !has_null)
        return (Implication){0};
    families[action->family->index] = true;
    return (Implication){true, plain_slots(action) | plain_slots(value)};
}

static Implication implied_by(const Expr *formula, bool truth, bool *families) {
    if (formula->kind == EXPR_ATOM)
        return implied_by_atom(formula, truth, families);
    if (formula->kind == EXPR_NOT)
        return implied_by(formula->arguments[0], !truth, families);
    if (formula->kind == EXPR_EXISTS && truth)
        return implied_by(formula->arguments[0], truth, families);
    if (formula->kind != EXPR_AND)
        return (Implication){0};
    Implication whole = {!truth, truth ? 0 : ~(Slots)0};
    FOR_INDEX (i, formula->count) {
        Implication part = implied_by(formula->arguments[i], truth, families);
        whole =
            truth
                ? (Implication){whole.needs_action || part.needs_action, whole.slots | part.slots}
                : (Implication){whole.needs_action && part.needs_action, whole.slots & part.slots};
    }
    return whole;
}

// Whether the marked families occur only when they are named.
static bool are_only_named(Pool *pool, const Description *description, const bool *families) {
    const bool *caused = families_caused(pool, description);
    FOR_EACH (const Family, family, description->signature->families) {
        if (families[family->index] &&
            (family->kind != KIND_EXOGENOUS_ACTION || caused[family->index]))
            return false;
    }
    return true;
}

static Finder *finder_of(const Plan *plan, Pool *pool, Stepper *stepper, const Expr *formula,
                         Slots given) {
    GPtrArray *variables = pool_list(pool);
    FOR_EACH (const Variable, variable, plan->variables) {
        if (formula->free & slot_of(variable))
            list_add(variables, variable);
    }
    return stepper->finder_new(stepper, formula, variables, given);
}

// In `answer(C,_) & owner(C)=U`, the action tells C, and only the instances for that C are asked.
static bool plan_cue(Plan *plan, Pool *pool, Stepper *stepper, const Expr *sought) {
    bool *families = POOL_MANY(pool, bool, stepper->description->signature->families->len);
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(sought);
    g_autoptr(GPtrArray) telling = g_ptr_array_new();
    FOR_EACH (const Expr, conjunct, conjuncts) {
        if (conjunct->free && !(conjunct->free & ~implied_by(conjunct, true, families).slots))
            list_add(telling, conjunct);
    }
    const Expr *cue = expr_all(pool, telling, sought->span);
    plan->subject = cue->free;
    plan->cue = cue->free ? finder_of(plan, pool, stepper, cue, 0) : NULL;
    return plan->cue || !cue->free;
}

// Without instances, the context is one more condition on the state before.
static bool plan_events(Plan *plan, Pool *pool, Stepper *stepper) {
    const Monitor *monitor = plan->monitor;
    const Expr *sought = monitor->mode == MONITOR_ALWAYS
                             ? expr_not(pool, monitor->formula, monitor->formula->span)
                             : monitor->formula;
    if (!monitor_has_instances(monitor) && plan->context)
        sought = expr_and(pool, sought, plan->context);
    bool *families = POOL_MANY(pool, bool, stepper->description->signature->families->len);
    Implication implication = implied_by(sought, true, families);
    if (implication.needs_action && are_only_named(pool, stepper->description, families))
        plan->needs = families;
    plan->given =
        monitor_has_instances(monitor) && (sought->free & ~implication.slots) ? sought->free : 0;
    plan->subject = sought->free;
    plan->events = finder_of(plan, pool, stepper, sought, plan->given);
    return plan->events && (!plan->given || plan_cue(plan, pool, stepper, sought));
}

bool plan_make(Plan *plan, Pool *pool, Stepper *stepper, uint32_t position) {
    const Monitor *monitor = stepper->description->monitors->pdata[position];
    bool has_context = monitor->context->kind != EXPR_AND || monitor->context->count > 0;
    *plan = (Plan){.monitor = monitor,
                   .position = position,
                   .slots = first_slots(monitor->instance_variables),
                   .variables = pool_list(pool),
                   .context = has_context ? monitor->context : NULL,
                   .starters = pool_array(pool, sizeof(Starter)),
                   .partial_slots = pool_array(pool, sizeof(Slots))};
    FOR_INDEX (slot, monitor->instance_variables) {
        const Variable *variable = monitor->variables->pdata[slot];
        list_add(plan->variables, variable);
        plan->only_violations |= !monitor->after && variable->sort->is_open;
    }
    if (monitor_reads_events(monitor))
        return plan_events(plan, pool, stepper) &&
               (!monitor_has_instances(monitor) || plan_starts(plan, pool, stepper));
    plan->wanted = monitor->mode == MONITOR_NEVER
                       ? expr_not(pool, monitor->formula, monitor->formula->span)
                       : monitor->formula;
    return plan->only_violations && !(monitor->context->reads & READS_FLUENT)
               ? plan_failures(plan, pool, stepper)
               : plan_starts(plan, pool, stepper);
}
