// Each level of a law's join ands its test onto the effects found below it, and then joins equal
// heads. So instances share their common conditions, and a law gives one rule for each head.
#include "theory/ground/laws.h"

#include <stdlib.h>

LawGrounder *law_grounder_new(Pool *pool, Theory *theory) {
    LawGrounder *work = POOL_NEW(pool, LawGrounder);
    *work = (LawGrounder){.theory = theory,
                          .grounder = grounder_new(pool, theory),
                          .effects = pool_array(pool, sizeof(Effect)),
                          .outside_effects = pool_array(pool, sizeof(Effect)),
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

static void descend(LawGrounder *work, const Join *join, uint32_t depth, Lit test);

// The bindings of a funnel that give its outlets the same values.
typedef struct {
    Bindings bindings; // one of them
    GArray *tests;
} Stream;

typedef struct {
    LawGrounder *work;
    const Join *join;
    GArray *streams;
    GHashTable *places; // by the values of the outlets: a stream's position, plus one
} Gathering;

static void drain(Gathering *gathering) {
    Grounder *grounder = gathering->work->grounder;
    Bindings bindings = grounder->bindings;
    FOR_INDEX (i, gathering->streams->len) {
        const Stream *stream = &AT(gathering->streams, Stream, i);
        uint32_t opened = gate_open(grounder->circuit);
        FOR_INDEX (j, stream->tests->len)
            gate_add(grounder->circuit, indices_at(stream->tests, j));
        g_array_unref(stream->tests);
        grounder->bindings = stream->bindings;
        descend(gathering->work, gathering->join, gathering->work->projection.end,
                gate_close_or(grounder->circuit, opened));
    }
    grounder->bindings = bindings;
    g_array_set_size(gathering->streams, 0);
    g_hash_table_remove_all(gathering->places);
}

static bool gather(Grounder *grounder, Lit tests, void *context) {
    enum { MOST_STREAMS = 1 << 14 };
    Gathering *gathering = context;
    const Projection *projection = &gathering->work->projection;
    Value values[MOST_OUTLETS];
    FOR_INDEX (i, projection->outlet_count)
        values[i] = ground_value(grounder, projection->outlets[i]);
    g_autoptr(GBytes) key = g_bytes_new(values, projection->outlet_count * sizeof(Value));
    uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(gathering->places, key));
    if (!place) {
        Stream stream = {grounder->bindings, indices_new()};
        place = g_array_append_val(gathering->streams, stream)->len;
        g_hash_table_insert(gathering->places, g_steal_pointer(&key), GUINT_TO_POINTER(place));
    }
    indices_add(AT(gathering->streams, Stream, place - 1).tests, tests);
    if (gathering->streams->len == MOST_STREAMS)
        drain(gathering);
    return true;
}

static void descend_projected(LawGrounder *work, const Join *join) {
    g_autoptr(GArray) streams = ARRAY_OF(Stream);
    g_autoptr(GHashTable) places =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Gathering gathering = {work, join, streams, places};
    ground_levels(work->grounder, &AT(join->levels, Level, work->projection.start),
                  work->projection.end - work->projection.start, LIT_TRUE, gather, &gathering);
    drain(&gathering);
}

static void descend(LawGrounder *work, const Join *join, uint32_t depth, Lit test) {
    if (test == LIT_FALSE)
        return;
    Grounder *grounder = work->grounder;
    uint32_t first = work->effects->len;
    if (depth == join->levels->len) {
        ground_head(work);
    } else if (depth == work->projection.start) {
        descend_projected(work, join);
        effects_merge(grounder->circuit, work->effects, first);
    } else {
        const Level *level = &AT(join->levels, Level, depth);
        for (Binder binder = binder_start(grounder, level->variable, level->generator);
             binder_next(grounder, &binder);)
            descend(work, join, depth + 1, ground_formula(grounder, level->test));
        effects_merge(grounder->circuit, work->effects, first);
    }
    if (grounder->exhausted)
        work->effects->len = first;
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
    if (outside)
        g_array_append_val(work->outside_effects, effect);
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
    g_autoptr(Pool) plans = pool_new();
    Join join = plan_join(plans, law->body, law->variables, in_head);
    work->projection = law->form == LAW_CAUSAL ? projection_find(&join, law->head)
                                               : (Projection){.start = NO_INDEX};
    work->effects->len = 0;
    work->indefinite = false;
    descend(work, &join, 0, ground_formula(grounder, join.test));
    effects_merge(grounder->circuit, work->effects, 0);
    g_autoptr(GArray) conditions = indices_new();
    FOR_INDEX (i, work->effects->len)
        indices_add(conditions, AT(work->effects, Effect, i).when);
    if (!grounder_check(grounder, (Lit *)conditions->data, conditions->len))
        return;
    FOR_INDEX (i, work->effects->len) {
        Effect effect = AT(work->effects, Effect, i);
        effect.when = indices_at(conditions, i);
        keep_effect(work, effect);
    }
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
