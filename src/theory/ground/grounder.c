// The grounder's state: bindings, limits and deferred errors.
#include "theory/ground/grounder.h"

#include "base/cancel.h"
#include "theory/ground/tuning.h"

static GHashTable *table_of_arrays(Pool *pool) {
    return pool_adopt(pool, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                      (GDestroyNotify)g_hash_table_unref);
}

Grounder *grounder_new(Pool *pool, const Theory *theory) {
    Grounder *grounder = POOL_NEW(pool, Grounder);
    GHashTable *memo =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    *grounder = (Grounder){.theory = theory,
                           .pool = pool,
                           .circuit = theory->circuit,
                           .maxstep = 1,
                           .cases = pool_array(pool, sizeof(Case)),
                           .faults = pool_array(pool, sizeof(ArithmeticFault)),
                           .memo = pool_adopt(pool, memo, (GDestroyNotify)g_hash_table_unref),
                           .chains = table_of_arrays(pool),
                           .bits = table_of_arrays(pool)};
    return grounder;
}

void grounder_restart(Grounder *grounder, Span subject) {
    if (g_hash_table_size(grounder->memo) > 0)
        g_hash_table_remove_all(grounder->memo);
    if (g_hash_table_size(grounder->chains) > 0)
        g_hash_table_remove_all(grounder->chains);
    if (g_hash_table_size(grounder->bits) > 0)
        g_hash_table_remove_all(grounder->bits);
    grounder->subject = subject;
    grounder->faults->len = 0;
    if (grounder->without_faults)
        fold_reset(grounder->without_faults);
    grounder->beyond = NULL;
    grounder->length_needed = 0;
}

Lit ground_checked(Grounder *grounder, const Expr *formula) {
    Lit lit = ground_formula(grounder, plan_formula(grounder->pool, formula));
    return grounder_check(grounder, &lit, 1) ? lit : NO_LIT;
}

bool grounder_spend(Grounder *grounder, uint64_t instances) {
    grounder->instances += instances;
    bool too_many_gates =
        circuit_size(grounder->circuit) > grounder->theory->limits->of[LIMIT_GATES];
    uint64_t spent = MAX(grounder->instances, grounder->effort / EFFORT_PER_INSTANCE);
    if (!grounder->exhausted && (too_many_gates || cancel_construction() ||
                                 spent > (uint64_t)grounder->theory->limits->of[LIMIT_INSTANCES])) {
        report_limit(grounder->theory->diagnostics, grounder->theory->limits,
                     too_many_gates ? LIMIT_GATES : LIMIT_INSTANCES, grounder->subject,
                     "grounding this takes too much");
        grounder->exhausted = true;
    }
    return !grounder->exhausted;
}

Binder binder_start(Grounder *grounder, const Variable *variable, const Expr *generator) {
    g_assert(variable->slot < SLOT_COUNT);
    const Sort *sort = variable->sort;
    Binder binder = {
        .variable = variable, .generated = {grounder->cases->len, 0}, .count = sort_size(sort)};
    if (sort->steps != STEPS_NONE) {
        binder.count = grounder->maxstep + (sort->steps == STEPS_OF_STATES);
    } else if (generator) {
        binder.generated = ground_term(grounder, generator);
        binder.from_generator = true;
        // If the generator can fail, the whole sort is tried, so that the test meets the error.
        FOR_INDEX (i, binder.generated.count)
            binder.from_generator &=
                !value_is_error(case_at(grounder->cases, binder.generated, i).value);
        binder.count = binder.from_generator ? binder.generated.count : binder.count;
    }
    return binder;
}

bool binder_next(Grounder *grounder, Binder *binder) {
    const Variable *variable = binder->variable;
    while (binder->next < binder->count && grounder_spend(grounder, 1)) {
        uint32_t position = binder->next++;
        Value value = value_of_integer(position);
        if (binder->from_generator)
            value = case_at(grounder->cases, binder->generated, position).value;
        else if (variable->sort->steps == STEPS_NONE)
            value = sort_member(variable->sort, position);
        if (binder->from_generator && !sort_has(variable->sort, value))
            continue;
        grounder->bindings.of[variable->slot] = value;
        grounder->bindings.bound |= slot_of(variable);
        return true;
    }
    binder_stop(grounder, binder);
    return false;
}

void binder_stop(Grounder *grounder, const Binder *binder) {
    g_assert(binder->generated.first <= grounder->cases->len);
    grounder->cases->len = binder->generated.first;
    grounder->bindings.bound &= ~slot_of(binder->variable);
}

bool ground_levels(Grounder *grounder, const Level *levels, uint32_t count, Lit tests,
                   BindingVisitor *visit, void *context) {
    if (tests == LIT_FALSE)
        return true;
    if (count == 0)
        return visit(grounder, tests, context);
    for (Binder binder = binder_start(grounder, levels->variable, levels->generator);
         binder_next(grounder, &binder);) {
        if (!ground_levels(
                grounder, levels + 1, count - 1,
                circuit_and(grounder->circuit, tests, ground_formula(grounder, levels->test)),
                visit, context)) {
            binder_stop(grounder, &binder);
            return false;
        }
    }
    return true;
}

void ground_join(Grounder *grounder, const Join *join, BindingVisitor *visit, void *context) {
    ground_levels(grounder, (const Level *)join->levels->data, join->levels->len,
                  ground_formula(grounder, join->test), visit, context);
}
