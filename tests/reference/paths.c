// Extends every prefix by every transition. Prefixes are merged when they end in the same state and
// agree on all that the conditions still to be judged can read.
#include "paths.h"

#include <string.h>

// A condition with values for its variables.
typedef struct {
    const Term *formula;
    Reading reading;
    int due; // it can be judged once the path has reached this step
    Atoms *reads;
} Check;

typedef struct {
    int length;
    int state;
    double count;
    Atoms steps[];
} Prefix;

static void note_reads(Check *check, const Term *term, Reading reading) {
    if (!term)
        return;
    if (term->op == OP_AT)
        reading.step = evaluate(term->left, &reading);
    int step = term->op == OP_CONSTANT && term->family->kind == RIGID ? 0 : reading.step;
    if (term->op == OP_CONSTANT && step >= 0 && step <= reading.length) {
        check->reads[step] |= atoms_of_family(term->family);
        check->due = MAX(check->due, MIN(step + is_action(term->family), reading.length));
    }
    bool over_steps =
        (term->op == OP_ALL || term->op == OP_SOME || term->op == OP_COUNT) && term->number >= STEP;
    EACH (value, over_steps ? variable_range((Variable)term->number, reading.length) : 1) {
        if (over_steps)
            reading.values[term->number] = value;
        note_reads(check, term->left, reading);
    }
    note_reads(check, term->right, reading);
}

static void clear_check(void *check) {
    g_free(((Check *)check)->reads);
}

static GArray *checks_of(const Demand *demand, int length) {
    GArray *checks = g_array_new(FALSE, FALSE, sizeof(Check));
    g_array_set_clear_func(checks, clear_check);
    EACH (i, demand->count) {
        const Term *formula = demand->conditions[i];
        unsigned variables = demand->is_property ? 0 : free_variables(formula);
        Reading reading = demand->bindings;
        reading.length = length;
        if (length == 0 && (variables >> ACTION_STEP & 1))
            continue;
        do {
            Check check = {formula, reading, 0, g_new0(Atoms, (gsize)length + 1)};
            note_reads(&check, formula, reading);
            g_array_append_val(checks, check);
        } while (next_binding(variables, &reading));
    }
    return checks;
}

static bool passes(const Demand *demand, const GArray *checks, int step, const Atoms *steps) {
    EACH (i, checks->len) {
        Check check = g_array_index(checks, Check, i);
        check.reading.path = steps;
        if (check.due == step &&
            !(demand->is_property ? holds : holds_as_a_whole)(check.formula, check.reading))
            return false;
    }
    return true;
}

bool path_meets(const Demand *demand, const Atoms *steps, int length) {
    g_autoptr(GArray) checks = checks_of(demand, length);
    bool meets = true;
    EACH (step, length + 1)
        meets &= passes(demand, checks, step, steps);
    return meets;
}

static gsize prefix_size(int length) {
    return sizeof(Prefix) + ((gsize)length + 1) * sizeof(Atoms);
}

static guint hash_prefix(const void *key) {
    const Prefix *prefix = key;
    Atoms hash = (Atoms)prefix->state;
    EACH (step, prefix->length + 1)
        hash = hash * 1000003 + prefix->steps[step];
    return g_int64_hash(&hash);
}

static gboolean same_prefix(const void *first, const void *second) {
    const Prefix *left = first;
    const Prefix *right = second;
    return left->state == right->state &&
           memcmp(left->steps, right->steps, ((gsize)left->length + 1) * sizeof(Atoms)) == 0;
}

static void merge(GHashTable *layer, Prefix *prefix, const Atoms *remembered) {
    EACH (step, prefix->length + 1)
        prefix->steps[step] &= remembered[step];
    Prefix *known = g_hash_table_lookup(layer, prefix);
    if (known)
        known->count += prefix->count;
    else
        g_hash_table_add(layer, g_memdup2(prefix, prefix_size(prefix->length)));
}

static GHashTable *next_layer(const World *world, const Demand *demand, const GArray *checks,
                              GHashTable *layer, int step, int length) {
    GHashTable *next = g_hash_table_new_full(hash_prefix, same_prefix, g_free, NULL);
    g_autofree Prefix *longer = g_malloc0(prefix_size(length));
    g_autofree Atoms *remembered = g_new0(Atoms, (gsize)length + 1);
    EACH (i, checks->len) {
        const Check *check = &g_array_index(checks, Check, i);
        EACH (earlier, check->due > step ? step + 1 : 0)
            remembered[earlier] |= check->reads[earlier];
    }
    if (!layer) {
        EACH (state, world->state_count) {
            *longer = (Prefix){0, state, 1};
            longer->steps[0] = world->states[state];
            if ((demand->starts & BIT(state)) && passes(demand, checks, 0, longer->steps))
                merge(next, longer, remembered);
        }
        return next;
    }
    GHashTableIter prefixes;
    void *key = NULL;
    for (g_hash_table_iter_init(&prefixes, layer); g_hash_table_iter_next(&prefixes, &key, NULL);) {
        const Prefix *prefix = key;
        EACH_TRANSITION_FROM (transition, world, prefix->state) {
            memcpy(longer, prefix, prefix_size(prefix->length));
            *longer = (Prefix){step, transition->to, prefix->count};
            longer->steps[step - 1] |= transition->event;
            longer->steps[step] = world->states[transition->to];
            if (passes(demand, checks, step, longer->steps))
                merge(next, longer, remembered);
        }
    }
    g_hash_table_unref(layer);
    return next;
}

double count_paths(const World *world, const Demand *demand, int length) {
    g_autoptr(GArray) checks = checks_of(demand, length);
    g_autoptr(GHashTable) layer = NULL;
    EACH (step, length + 1)
        layer = next_layer(world, demand, checks, layer, step, length);
    g_autoptr(GList) prefixes = g_hash_table_get_keys(layer);
    double count = 0;
    for (const GList *item = prefixes; item; item = item->next)
        count += ((const Prefix *)item->data)->count;
    return count;
}
