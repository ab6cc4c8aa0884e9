#include "run/patterns.h"

StepSet step_set(const GArray *steps) {
    StepSet set = 0;
    FOR_INDEX (i, steps->len)
        set |= (StepSet)1 << indices_at(steps, i);
    return set;
}

bool step_matches(const Signature *signature, const PatternStep *step, uint32_t atom,
                  Bindings *bindings) {
    uint32_t index = atom_owner(signature, atom);
    const Constant *constant = constant_at(signature, index);
    if (!expr_match(signature, step->action, constant->name, bindings))
        return false;
    if (step->value)
        return expr_match(signature, step->value,
                          sort_member(constant->domain, atom - constant->first_atom), bindings);
    return atom - constant->first_atom != constant_rest(signature, index);
}

bool pattern_advance(const Signature *signature, const EventPattern *pattern, StepSet *awaited,
                     Bindings *bindings, const GArray *occurrences, bool *doubtful) {
    bool completed = false;
    Slots bound = bindings->bound;
    for (StepSet rest = *awaited; rest; rest &= rest - 1) {
        const PatternStep *step = &AT(pattern->steps, PatternStep, __builtin_ctzll(rest));
        bool possibly = step_is_wild(step);
        bool certainly = possibly;
        FOR_INDEX (i, occurrences->len) {
            bool matches =
                step_matches(signature, step, AT(occurrences, Occurrence, i).atom, bindings);
            bindings->bound = bound;
            possibly |= matches;
            certainly |= matches && AT(occurrences, Occurrence, i).certain;
        }
        *doubtful |= possibly && !certainly;
        *awaited |= possibly ? step_set(step->follows) : 0;
        completed |= possibly && step->ends;
    }
    return completed;
}
