// Each level of a law's join ands its test onto the effects found below it, and then joins equal
// heads. So instances share their common conditions, and a law gives one rule for each head.
#include "theory/ground_laws.h"

#include "theory/possible.h"

#include <stdlib.h>

LawGrounder *law_grounder_new(Pool *pool, Theory *theory) {
    LawGrounder *work = POOL_NEW(pool, LawGrounder);
    *work = (LawGrounder){.theory = theory,
                          .grounder = grounder_new(pool, theory),
                          .effects = pool_array(pool, sizeof(Effect)),
                          .contributions = pool_array(pool, sizeof(Effect))};
    return work;
}

static int compare_effects(const void *left_effect, const void *right_effect) {
    const Effect *left = left_effect;
    const Effect *right = right_effect;
    if (left->atom != right->atom)
        return left->atom < right->atom ? -1 : 1;
    if (left->action != right->action)
        return left->action < right->action ? -1 : 1;
    return (left->amount > right->amount) - (left->amount < right->amount);
}

void effects_merge(Circuit *circuit, GArray *effects, uint32_t first) {
    uint32_t count = effects->len - first;
    if (count < 2)
        return;
    Effect *list = &AT(effects, Effect, first);
    uint32_t rising = 1;
    while (rising < count && compare_effects(&list[rising - 1], &list[rising]) <= 0)
        rising++;
    if (rising < count)
        qsort(list, count, sizeof(Effect), compare_effects);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count;) {
        Effect merged = list[i];
        uint32_t opened = gate_open(circuit);
        for (; i < count && compare_effects(&list[i], &merged) == 0; i++) {
            gate_add(circuit, list[i].when);
            merged.law = list[i].law->index < merged.law->index ? list[i].law : merged.law;
        }
        merged.when = gate_close_or(circuit, opened);
        list[kept++] = merged;
    }
    effects->len = first + kept;
}

static void descend(LawGrounder *work, const Join *join, uint32_t depth, Lit test) {
    if (test == LIT_FALSE)
        return;
    Grounder *grounder = work->grounder;
    uint32_t first = work->effects->len;
    if (depth == join->levels->len) {
        ground_head(work);
    } else {
        const Level *level = &AT(join->levels, Level, depth);
        for (Binder binder = binder_start(grounder, level->variable, level->generator);
             binder_next(grounder, &binder);)
            descend(work, join, depth + 1, ground_formula(grounder, level->test));
        effects_merge(grounder->circuit, work->effects, first);
    }
    for (uint32_t i = first; test != LIT_TRUE && i < work->effects->len; i++) {
        Effect *effect = &AT(work->effects, Effect, i);
        effect->when = circuit_and(grounder->circuit, effect->when, test);
    }
}

static void keep_effect(LawGrounder *work, Effect effect) {
    const Law *law = work->law;
    bool outside = effect.atom == ATOM_OUTSIDE || effect.atom == ATOM_NOT_OUTSIDE;
    if (effect.when == LIT_FALSE || (outside && law->defeasible))
        return;
    if (outside && work->theory->folds && condition_may_hold(work->theory, effect.when))
        report_warning(work->theory->diagnostics, WARNING_OUTSIDE_SORT, law->head->span,
                       "this head can fall outside its sort; %s",
                       effect.atom == ATOM_NOT_OUTSIDE ? "the law then has no effect"
                       : law->timing == TIMING_STATIC  ? "there is then no such state"
                                                       : "there is then no such transition");
    if (effect.atom == ATOM_NOT_OUTSIDE)
        return;
    if (law->form == LAW_CONTRIBUTION && !outside && effect.atom != ATOM_FALSE) {
        g_array_append_val(work->contributions, effect);
        work->theory->contributes[law->index] =
            circuit_or(work->theory->circuit, work->theory->contributes[law->index], effect.when);
    } else {
        theory_add_rule(work->theory, law, outside ? ATOM_FALSE : effect.atom, effect.when,
                        law->defeasible && effect.atom != ATOM_FALSE);
    }
}

static void ground_instances(LawGrounder *work) {
    const Law *law = work->law;
    Grounder *grounder = work->grounder;
    Slots in_head = law->head->free |
                    (law->form == LAW_CONTRIBUTION ? law->action->free | law->amount->free : 0);
    Join join = plan_join(grounder->pool, law->body, law->variables, in_head);
    work->effects->len = 0;
    work->indefinite = false;
    descend(work, &join, 0, ground_formula(grounder, join.test));
    effects_merge(grounder->circuit, work->effects, 0);
    bool sound = true;
    FOR_INDEX (i, work->effects->len)
        sound = sound && grounder_check(grounder, AT(work->effects, Effect, i).when);
    FOR_INDEX (i, sound ? work->effects->len : 0)
        keep_effect(work, AT(work->effects, Effect, i));
}

void ground_law(LawGrounder *work, const Law *law) {
    Grounder *grounder = work->grounder;
    uint64_t instances = grounder->instances;
    uint32_t rules = work->theory->rules->len;
    if (grounder->exhausted)
        return;
    work->law = law;
    grounder_restart(grounder, law->span);
    if (law->form == LAW_DECLARED)
        ground_declared(work);
    else if (law->form == LAW_KNOWLEDGE)
        ground_knowledge(work);
    else if (law->form == LAW_NOCONCURRENCY)
        ground_noconcurrency(work);
    else
        ground_instances(work);
    work->theory->instances[law->index] =
        MAX(grounder->instances - instances, work->theory->rules->len - rules);
    grounder_spend(grounder, 0);
}
