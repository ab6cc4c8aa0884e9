#include "run/monitor/patterns.h"

StepSet step_set(const GArray *steps) {
    StepSet set = 0;
    FOR_INDEX (i, steps->len)
        set |= (StepSet)1 << indices_at(steps, i);
    return set;
}

void slot_sets_add(GArray *sets, Slots slots) {
    FOR_INDEX (i, sets->len) {
        if (AT(sets, Slots, i) == slots)
            return;
    }
    g_array_append_val(sets, slots);
}

static const PatternStep *first_step(const EventPattern *pattern, StepSet steps) {
    return &AT(pattern->steps, PatternStep, __builtin_ctzll(steps));
}

StepSet steps_that_lead_on(const EventPattern *pattern, StepSet awaited) {
    StepSet found = 0;
    for (StepSet rest = awaited; rest; rest &= rest - 1)
        found |= step_set(first_step(pattern, rest)->follows) & ~awaited ? rest & -rest : 0;
    return found;
}

StepSet steps_that_end(const EventPattern *pattern, StepSet awaited) {
    StepSet found = 0;
    for (StepSet rest = awaited; rest; rest &= rest - 1)
        found |= first_step(pattern, rest)->ends ? rest & -rest : 0;
    return found;
}

// As expr_match, but arithmetic is worked out.
static bool fits(const Signature *signature, const Expr *pattern, Value value, Bindings *bindings) {
    if (pattern->kind == EXPR_ARITHMETIC)
        return plain_value(signature->reader.values, pattern, bindings) == value;
    if (pattern->kind != EXPR_OBJECT)
        return expr_match(signature, pattern, value, bindings);
    const Symbol *symbol =
        value_is_integer(value) ? NULL : value_symbol(signature->reader.values, value);
    bool all = symbol && symbol->name == pattern->name && symbol->arity == pattern->count;
    for (uint32_t i = 0; all && i < pattern->count; i++)
        all = fits(signature, pattern->arguments[i], symbol->arguments[i], bindings);
    return all;
}

static bool action_fits(const Signature *signature, const Expr *pattern, Ground action,
                        Bindings *bindings) {
    if (pattern->kind != EXPR_OBJECT)
        return pattern->kind == EXPR_ANY ||
               fits(signature, pattern, ground_name(signature, action), bindings);
    bool all = action.family->name == pattern->name && action.family->arity == pattern->count;
    for (uint32_t i = 0; all && i < pattern->count; i++)
        all = fits(signature, pattern->arguments[i], action.arguments[i], bindings);
    return all;
}

bool step_matches(const Signature *signature, const PatternStep *step, const Fact *action,
                  Bindings *bindings) {
    if (!action_fits(signature, step->action, action->constant, bindings))
        return false;
    return step->value ? fits(signature, step->value, action->value, bindings)
                       : action->value != ground_null(signature, action->constant);
}

bool pattern_advance(const Signature *signature, const EventPattern *pattern, StepSet *awaited,
                     Bindings *bindings, const GArray *occurrences, bool *doubtful) {
    bool completed = false;
    Slots bound = bindings->bound;
    for (StepSet rest = steps_that_lead_on(pattern, *awaited) | steps_that_end(pattern, *awaited);
         rest; rest &= rest - 1) {
        const PatternStep *step = first_step(pattern, rest);
        bool possibly = step_is_wild(step);
        bool certainly = possibly;
        FOR_INDEX (i, occurrences->len) {
            bool matches = step_matches(signature, step, &AT(occurrences, Fact, i), bindings);
            bindings->bound = bound;
            possibly |= matches;
            certainly |= matches && AT(occurrences, Fact, i).certain;
        }
        if (doubtful)
            *doubtful |= possibly && !certainly;
        else
            possibly = certainly;
        *awaited |= possibly ? step_set(step->follows) : 0;
        completed |= possibly && step->ends;
    }
    return completed;
}
