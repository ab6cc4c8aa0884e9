// Warns of heads that fall outside their sort, unless that cannot happen anyway.
#include "theory/ground/laws.h"
#include "theory/ground/possible.h"

// What the constraints demand of a state, or of a transition. Stray effects became constraints too,
// and do not count.
static GArray *gather_demands(Pool *pool, const LawGrounder *work, bool of_states) {
    const Theory *theory = work->theory;
    bool *has_outside_effects = POOL_MANY(pool, bool, theory->description->laws->len);
    FOR_INDEX (i, work->outside_effects->len)
        has_outside_effects[AT(work->outside_effects, Effect, i).law->index] = true;
    GArray *demands = pool_array(pool, sizeof(Lit));
    FOR_INDEX (i, theory->rules->len) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->atom == ATOM_FALSE && !has_outside_effects[rule->law->index] &&
            (!of_states || rule->law->timing == TIMING_STATIC))
            circuit_add_conjuncts(theory->circuit, lit_not(rule->body), demands);
    }
    return demands;
}

void warn_of_outside_sort(const LawGrounder *work) {
    Diagnostics *diagnostics = work->theory->diagnostics;
    if (work->outside_effects->len == 0 || !diagnostics_want(diagnostics, WARNING_OUTSIDE_SORT))
        return;
    g_autoptr(Pool) scratch = pool_new();
    const GArray *of_states = gather_demands(scratch, work, true);
    const GArray *of_transitions = gather_demands(scratch, work, false);
    Prober *prober = prober_new(scratch, work->theory);
    for (uint32_t i = 0;
         i < work->outside_effects->len && diagnostics_want(diagnostics, WARNING_OUTSIDE_SORT);
         i++) {
        Effect outside = AT(work->outside_effects, Effect, i);
        bool is_static = outside.law->timing == TIMING_STATIC;
        if (condition_may_hold(prober, outside.when, is_static ? of_states : of_transitions))
            report_warning(diagnostics, WARNING_OUTSIDE_SORT, outside.law->head->span,
                           "this head can fall outside its sort; %s",
                           outside.atom == ATOM_NOT_OUTSIDE ? "the law then has no effect"
                           : is_static                      ? "there is then no such state"
                                                            : "there is then no such transition");
    }
}
