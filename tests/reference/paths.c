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
    uint64_t witnesses; // if set, it need not hold, but is one way to meet a `[\/T | F]`
    bool is_negated;
} Check;

typedef struct {
    GArray *all;
    uint64_t witnesses; // that a whole path must have
} Checks;

typedef struct {
    int length;
    int state;
    double count;
    uint64_t witnessed;
    Atoms steps[];
} Prefix;

static bool binds_steps(const Term *term) {
    return is_binder(term) && term->number >= STEP;
}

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
    bool over_steps = binds_steps(term);
    EACH (value, over_steps ? variable_range((Variable)term->number, reading.length) : 1) {
        if (over_steps)
            reading.values[term->number] = value;
        note_reads(check, term->left, reading);
        note_reads(check, term->right, reading);
    }
}

static void clear_check(void *check) {
    g_free(((Check *)check)->reads);
}

static void add_check(Checks *checks, Check check) {
    check.reads = g_new0(Atoms, (gsize)check.reading.length + 1);
    note_reads(&check, check.formula, check.reading);
    g_array_append_val(checks->all, check);
}

// An outermost quantifier over steps is judged step by step, or no two prefixes would merge.
static void add_checks(Checks *checks, const Term *formula, Reading reading) {
    bool is_negated = formula->op == OP_NOT;
    const Term *binder = is_negated ? formula->left : formula;
    if (!binds_steps(binder)) {
        add_check(checks, (Check){.formula = formula, .reading = reading});
        return;
    }
    uint64_t witness = (binder->op == OP_SOME) != is_negated ? checks->witnesses + 1 : 0;
    checks->witnesses |= witness;
    EACH (step, variable_range((Variable)binder->number, reading.length)) {
        reading.values[binder->number] = step;
        add_check(checks,
                  (Check){binder->left, reading, .witnesses = witness, .is_negated = is_negated});
    }
}

static Checks checks_of(const Demand *demand, int length) {
    Checks checks = {g_array_new(FALSE, FALSE, sizeof(Check)), 0};
    g_array_set_clear_func(checks.all, clear_check);
    EACH (i, demand->count) {
        const Term *formula = demand->conditions[i];
        unsigned variables = demand->is_property ? 0 : free_variables(formula);
        Reading reading = demand->bindings;
        reading.length = length;
        if (!has_binding(variables, length))
            continue;
        do
            add_checks(&checks, formula, reading);
        while (next_binding(variables, &reading));
    }
    return checks;
}

static bool passes(const Demand *demand, const GArray *checks, int step, const Atoms *steps,
                   uint64_t *witnessed) {
    EACH (i, checks->len) {
        const Check *check = &g_array_index(checks, Check, i);
        if (check->due != step)
            continue;
        Reading reading = check->reading;
        reading.path = steps;
        if ((demand->is_property ? holds : holds_as_a_whole)(check->formula, reading) !=
            check->is_negated)
            *witnessed |= check->witnesses;
        else if (!check->witnesses)
            return false;
    }
    return true;
}

bool path_meets(const Demand *demand, const Atoms *steps, int length) {
    Checks checks = checks_of(demand, length);
    uint64_t witnessed = 0;
    bool meets = true;
    EACH (step, length + 1)
        meets &= passes(demand, checks.all, step, steps, &witnessed);
    g_array_unref(checks.all);
    return meets && witnessed == checks.witnesses;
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
    return left->state == right->state && left->witnessed == right->witnessed &&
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
            *longer = (Prefix){0, state, 1, 0};
            longer->steps[0] = world->states[state];
            if ((demand->starts & BIT(state)) &&
                passes(demand, checks, 0, longer->steps, &longer->witnessed))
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
            *longer = (Prefix){step, transition->to, prefix->count, prefix->witnessed};
            longer->steps[step - 1] |= transition->event;
            longer->steps[step] = world->states[transition->to];
            if (passes(demand, checks, step, longer->steps, &longer->witnessed))
                merge(next, longer, remembered);
        }
    }
    g_hash_table_unref(layer);
    return next;
}

double count_paths(const World *world, const Demand *demand, int length) {
    Checks checks = checks_of(demand, length);
    g_autoptr(GHashTable) layer = NULL;
    EACH (step, length + 1)
        layer = next_layer(world, demand, checks.all, layer, step, length);
    g_array_unref(checks.all);
    g_autoptr(GList) prefixes = g_hash_table_get_keys(layer);
    double count = 0;
    for (const GList *item = prefixes; item; item = item->next) {
        const Prefix *prefix = item->data;
        count += prefix->witnessed == checks.witnesses ? prefix->count : 0;
    }
    return count;
}
