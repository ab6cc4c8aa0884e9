// Grounds a law by walking its join. Each level merges the effects from below that have equal
// heads, and conjoins its own test to them. So instances share their common conditions, and a law
// gives one rule for each ground head.
#include "theory/ground/laws.h"

#include "theory/ground/tuning.h"

#include <stdlib.h>

LawGrounder *law_grounder_new(Pool *pool, Theory *theory) {
    return POOL_INIT(pool, LawGrounder, .theory = theory, .grounder = grounder_new(pool, theory),
                     .effects = pool_array(pool, sizeof(Effect)),
                     .outside_effects = pool_array(pool, sizeof(Effect)),
                     .contributions = pool_array(pool, sizeof(Effect)));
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
    g_assert(first <= effects->len);
    uint32_t count = effects->len - first;
    if (count < 2)
        return;
    Effect *list = &AT(effects, Effect, first);
    uint32_t sorted = 1;
    while (sorted < count && compare_effects(&list[sorted - 1], &list[sorted]) <= 0)
        sorted++;
    if (sorted < count)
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

static void descend(LawGrounder *laws, const Join *join, uint32_t depth, Lit test);

// Early projection: the bindings that give the keys the same values.
typedef struct {
    Bindings bindings; // a representative
    GArray *tests;     // the condition of each binding
} BindingGroup;

typedef struct {
    LawGrounder *laws;
    const Join *join;
    GArray *groups;
    GHashTable *index_of; // from the values of the keys to the position of their group, plus one
} Grouping;

// Grounds the remaining levels once for each group, under the disjunction of its conditions.
static void ground_groups(Grouping *grouping) {
    Grounder *grounder = grouping->laws->grounder;
    Bindings bindings = grounder->bindings;
    FOR_ELEMENT (const BindingGroup, group, grouping->groups) {
        Lit test =
            circuit_any(grounder->circuit, (const Lit *)group->tests->data, group->tests->len);
        g_array_unref(group->tests);
        grounder->bindings = group->bindings;
        descend(grouping->laws, grouping->join, grouping->laws->projection.end, test);
    }
    grounder->bindings = bindings;
    g_array_set_size(grouping->groups, 0);
    g_hash_table_remove_all(grouping->index_of);
}

static bool add_to_group(Grounder *grounder, Lit tests, void *context) {
    Grouping *grouping = context;
    const Projection *projection = &grouping->laws->projection;
    Value values[MOST_PROJECTION_KEYS];
    FOR_INDEX (i, projection->key_count)
        values[i] = ground_value(grounder, projection->keys[i]);
    g_autoptr(GBytes) key = g_bytes_new(values, projection->key_count * sizeof(Value));
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(grouping->index_of, key));
    if (!number) {
        BindingGroup group = {grounder->bindings, indices_new()};
        number = g_array_append_val(grouping->groups, group)->len;
        g_hash_table_insert(grouping->index_of, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    }
    indices_add(AT(grouping->groups, BindingGroup, number - 1).tests, tests);
    if (grouping->groups->len == MOST_BINDING_GROUPS)
        ground_groups(grouping);
    return true;
}

static void descend_projected(LawGrounder *laws, const Join *join) {
    g_autoptr(GArray) groups = ARRAY_OF(BindingGroup);
    g_autoptr(GHashTable) index_of =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Grouping grouping = {laws, join, groups, index_of};
    ground_levels(laws->grounder, &AT(join->levels, Level, laws->projection.start),
                  laws->projection.end - laws->projection.start, LIT_TRUE, add_to_group, &grouping);
    ground_groups(&grouping);
}

// Appends the effects of the levels from `depth` on, each under the condition `test`.
static void descend(LawGrounder *laws, const Join *join, uint32_t depth, Lit test) {
    g_assert(depth <= join->levels->len);
    if (test == LIT_FALSE)
        return;
    Grounder *grounder = laws->grounder;
    uint32_t first = laws->effects->len;
    if (depth == join->levels->len) {
        ground_head(laws);
    } else if (depth == laws->projection.start) {
        descend_projected(laws, join);
        effects_merge(grounder->circuit, laws->effects, first);
    } else {
        const Level *level = &AT(join->levels, Level, depth);
        FOR_BINDINGS (grounder, level->variable, level->generator)
            descend(laws, join, depth + 1, ground_formula(grounder, level->test));
        effects_merge(grounder->circuit, laws->effects, first);
    }
    if (grounder->exhausted)
        laws->effects->len = first;
    for (uint32_t i = first; i < laws->effects->len; i++) {
        Effect *effect = &AT(laws->effects, Effect, i);
        effect->when = circuit_and(grounder->circuit, effect->when, test);
    }
}

// Turns an effect into a rule or a contribution. A head outside its sort cannot hold, so it becomes
// a constraint, unless the law is defeasible.
static void keep_effect(LawGrounder *laws, Effect effect, Lit reduct) {
    const Law *law = laws->law;
    bool outside = effect.atom == ATOM_OUTSIDE || effect.atom == ATOM_NOT_OUTSIDE;
    if (effect.when == LIT_FALSE || (outside && law->defeasible))
        return;
    if (outside)
        g_array_append_val(laws->outside_effects, effect);
    if (effect.atom == ATOM_NOT_OUTSIDE)
        return;
    if (law->form == LAW_CONTRIBUTION && !outside && effect.atom != ATOM_FALSE) {
        g_array_append_val(laws->contributions, effect);
        laws->theory->contributes[law->index] =
            circuit_or(laws->theory->circuit, laws->theory->contributes[law->index], effect.when);
    } else {
        theory_add_rule(laws->theory, law, outside ? ATOM_FALSE : effect.atom, effect.when,
                        law->defeasible && effect.atom != ATOM_FALSE);
        if (!outside && effect.atom != ATOM_FALSE && reduct != effect.when)
            AT(laws->theory->rules, Rule, laws->theory->rules->len - 1).reduct = reduct;
    }
}

// A body is its reduct with everything that is true taken as derived.
static Lit true_input(void *context, Node input, Lit own) {
    const LawGrounder *laws = context;
    if (input.step == STEP_DERIVED)
        return theory_atom(laws->theory, input.atom, laws->law->timing == TIMING_DYNAMIC);
    return is_derivation_step(input.step) ? LIT_TRUE : own;
}

static void ground_instances(LawGrounder *laws) {
    const Law *law = laws->law;
    Grounder *grounder = laws->grounder;
    Slots in_head = law->head->free |
                    (law->form == LAW_CONTRIBUTION ? law->action->free | law->amount->free : 0);
    g_autoptr(Pool) plans = pool_new();
    Join join = plan_join(plans, law->body, law->variables, in_head);
    laws->projection = law->form == LAW_CAUSAL ? projection_find(&join, law->head)
                                               : (Projection){.start = NO_INDEX};
    laws->effects->len = 0;
    laws->indefinite = false;
    grounder->recursive_families = law->is_stable ? law->recursive_families : NULL;
    Fold *to_body = grounder->recursive_families
                        ? rewriter_new(plans, grounder->circuit, true_input, laws)
                        : NULL;
    descend(laws, &join, 0, ground_formula(grounder, join.test));
    grounder->recursive_families = NULL;
    effects_merge(grounder->circuit, laws->effects, 0);
    g_autoptr(GArray) conditions = indices_new();
    FOR_VALUE (Effect, effect, laws->effects)
        indices_add(conditions, to_body ? fold_lit(to_body, effect.when) : effect.when);
    if (!grounder_check(grounder, (Lit *)conditions->data, conditions->len))
        return;
    FOR_INDEX (i, laws->effects->len) {
        Effect effect = AT(laws->effects, Effect, i);
        Lit reduct = to_body ? effect.when : LIT_FALSE;
        if (grounder->faults->len > 0)
            reduct = fold_lit(grounder->without_faults, reduct);
        effect.when = indices_at(conditions, i);
        keep_effect(laws, effect, reduct);
    }
}

void ground_law(LawGrounder *laws, const Law *law) {
    Grounder *grounder = laws->grounder;
    uint64_t instances = grounder->instances;
    uint32_t rules = laws->theory->rules->len;
    if (grounder->exhausted)
        return;
    laws->law = law;
    grounder_restart(grounder, law->span);
    if (law->form == LAW_DECLARED)
        ground_declared(laws);
    else if (law->form == LAW_KNOWLEDGE)
        ground_knowledge(laws);
    else if (law->form == LAW_NOCONCURRENCY)
        ground_noconcurrency(laws);
    else
        ground_instances(laws);
    laws->theory->instances[law->index] =
        MAX(grounder->instances - instances, laws->theory->rules->len - rules);
    grounder_can_go_on(grounder);
}
