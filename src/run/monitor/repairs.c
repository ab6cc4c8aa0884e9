// The events that a repair could be: its wild cards take each value in turn, in the order of their
// sorts.
#include "run/monitor/patterns.h"

typedef struct {
    const Signature *signature;
    Bindings bindings;
    GArray *actions; // of Fact: those chosen so far
    EventVisitor *visit;
    void *context;
} Search;

// Each function here returns whether the visitor has asked to stop.
static bool choose_action(Search *search, const PatternStep *step);

// VALUE_UNDEFINED unless the pattern stands for one value.
static Value known_value(const Search *search, const Expr *pattern) {
    return !pattern || (pattern->free & ~search->bindings.bound)
               ? VALUE_UNDEFINED
               : plain_value(search->signature->reader.values, pattern, &search->bindings);
}

static bool choose_value(Search *search, const PatternStep *step, Ground action) {
    if (!action.family || !kind_is_action(action.family->kind))
        return false;
    const Sort *domain = ground_domain(search->signature, action);
    Value known = known_value(search, step->value);
    Slots bound = search->bindings.bound;
    bool stop = false;
    for (uint32_t i = 0;
         !stop && i < (known == VALUE_UNDEFINED ? sort_size(domain) : sort_has(domain, known));
         i++) {
        Fact fact = {action, known == VALUE_UNDEFINED ? sort_member(domain, i) : known, true};
        if (step_matches(search->signature, step, &fact, &search->bindings)) {
            g_array_append_val(search->actions, fact);
            stop = step->ends ? search->visit(search->actions, search->context)
                              : choose_action(search, step + 1);
            search->actions->len--;
        }
        search->bindings.bound = bound;
    }
    return stop;
}

static bool choose_arguments(Search *search, const PatternStep *step, const Family *family,
                             Value *arguments, uint32_t next) {
    if (next == family->arity)
        return choose_value(search, step, ground_find(search->signature, family, arguments));
    arguments[next] = known_value(
        search, step->action->kind == EXPR_OBJECT ? step->action->arguments[next] : NULL);
    if (arguments[next] != VALUE_UNDEFINED)
        return choose_arguments(search, step, family, arguments, next + 1);
    FOR_INDEX (i, sort_size(family->parameters[next])) {
        arguments[next] = sort_member(family->parameters[next], i);
        if (choose_arguments(search, step, family, arguments, next + 1))
            return true;
    }
    return false;
}

static bool choose_action(Search *search, const PatternStep *step) {
    const Expr *pattern = step->action;
    Value name = pattern->kind == EXPR_OBJECT ? VALUE_UNDEFINED : known_value(search, pattern);
    if (name != VALUE_UNDEFINED)
        return choose_value(search, step, ground_named(search->signature, name));
    Value arguments[MOST_ARGUMENTS];
    FOR_EACH (const Family, family, search->signature->families) {
        bool fits = pattern->kind != EXPR_OBJECT ||
                    (pattern->name == family->name && pattern->count == family->arity);
        if (fits && kind_is_action(family->kind) &&
            choose_arguments(search, step, family, arguments, 0))
            return true;
    }
    return false;
}

bool repair_visit_events(const Signature *signature, const Repair *repair, EventVisitor *visit,
                         void *context) {
    g_autoptr(GArray) actions = ARRAY_OF(Fact);
    Search search = {signature, repair->bindings, actions, visit, context};
    FOR_INDEX (i, repair->options->len) {
        const PatternStep *step = &AT(repair->options, PatternStep, i);
        if ((i == 0 || step[-1].ends) && choose_action(&search, step))
            return true;
    }
    return false;
}
