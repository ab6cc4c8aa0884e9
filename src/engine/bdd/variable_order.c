// The two clusters of fluents that occur together most are joined, end to end, until one is left.
// So a part of a protocol that has little to do with the rest stays in one piece.
#include "engine/bdd/variable_order.h"

#include <math.h>

// Clustering takes cubic time; past this, the fluents stay in the order of their declarations.
enum { MOST_CLUSTERED = 800, FEWEST_OWNERS = 4 };

typedef struct {
    const System *system;
    Fold *cone;
    GHashTable *seen;
    GHashTable *changed; // by group: the variable that it updates, plus one
    GPtrArray *groups;   // of variables that occur together

    Pool *scratch;
    Work *work;
} Survey;

static void add_group(Survey *survey, Lit conjunct, uint32_t updated) {
    if (survey->work->stopped ||
        !g_hash_table_add(survey->seen, GUINT_TO_POINTER(lit_node(conjunct))))
        return;
    fold_reset(survey->cone);
    fold_node(survey->cone, lit_node(conjunct));
    GArray *group =
        pool_adopt(survey->scratch, system_variables_read(survey->system, survey->cone, ANY_STEP),
                   (GDestroyNotify)g_array_unref);
    list_add(survey->groups, group);
    g_hash_table_insert(survey->changed, group, GUINT_TO_POINTER(updated + 1));
    work_spend(survey->work, survey->cone->visited->len / 2);
}

static int compare_places(gconstpointer left, gconstpointer right, gpointer places) {
    double difference = ((const double *)places)[*(const uint32_t *)left] -
                        ((const double *)places)[*(const uint32_t *)right];
    return (difference > 0) - (difference < 0);
}

// A stretch of the order that is settled, and how strongly it is tied to each other one.
typedef struct {
    GArray *members;
    double *ties;
} Cluster;

static void reverse(GArray *members) {
    FOR_INDEX (i, members->len / 2) {
        uint32_t first = indices_at(members, i);
        AT(members, uint32_t, i) = indices_at(members, members->len - 1 - i);
        AT(members, uint32_t, members->len - 1 - i) = first;
    }
}

// Positive if the ties to `other` are nearer the end of the cluster than its start.
static double leaning(const Cluster *cluster, const Cluster *other, const double *ties,
                      uint32_t count) {
    double sum = 0;
    FOR_INDEX (i, cluster->members->len) {
        FOR_INDEX (j, other->members->len)
            sum += (2.0 * i + 1 - cluster->members->len) *
                   ties[(size_t)indices_at(cluster->members, i) * count +
                        indices_at(other->members, j)];
    }
    return sum;
}

static void join_closest(Cluster *clusters, const double *ties, uint32_t count) {
    uint32_t pair[] = {NO_INDEX, NO_INDEX};
    double strongest = -1;
    FOR_INDEX (i, count) {
        for (uint32_t j = i + 1; clusters[i].members->len > 0 && j < count; j++) {
            double strength = clusters[j].members->len
                                  ? clusters[i].ties[j] / sqrt((double)clusters[i].members->len *
                                                               clusters[j].members->len)
                                  : -1;
            if (strength <= strongest)
                continue;
            strongest = strength;
            pair[0] = i;
            pair[1] = j;
        }
    }
    Cluster *upper = &clusters[pair[0]];
    Cluster *lower = &clusters[pair[1]];
    if (leaning(upper, lower, ties, count) < 0)
        reverse(upper->members);
    if (leaning(lower, upper, ties, count) > 0)
        reverse(lower->members);
    g_array_append_vals(upper->members, lower->members->data, lower->members->len);
    g_array_set_size(lower->members, 0);
    FOR_INDEX (other, count)
        clusters[other].ties[pair[0]] = upper->ties[other] += lower->ties[other];
}

// Reorders `fluents`. A small group says more about who belongs together than a large one.
static void cluster_fluents(const Survey *survey, GArray *fluents) {
    uint32_t count = fluents->len;
    uint32_t *numbers = POOL_MANY(survey->scratch, uint32_t, survey->system->variables->len);
    double *ties = POOL_MANY(survey->scratch, double, (size_t)count *count);
    FOR_INDEX (i, count)
        numbers[indices_at(fluents, i)] = i + 1;
    FOR_EACH (const GArray, group, survey->groups) {
        g_autoptr(GArray) members = indices_new();
        FOR_INDEX (i, group->len) {
            if (numbers[indices_at(group, i)])
                indices_add(members, numbers[indices_at(group, i)] - 1);
        }
        double weight = 1 / pow(members->len, 3);
        FOR_INDEX (i, members->len) {
            FOR_INDEX (j, members->len)
                ties[(size_t)indices_at(members, i) * count + indices_at(members, j)] += weight;
        }
    }
    Cluster *clusters = POOL_MANY(survey->scratch, Cluster, count);
    FOR_INDEX (i, count) {
        clusters[i] = (Cluster){pool_array(survey->scratch, sizeof(uint32_t)),
                                memcpy(POOL_MANY(survey->scratch, double, count),
                                       ties + (size_t)i * count, count * sizeof(double))};
        indices_add(clusters[i].members, i);
    }
    for (uint32_t left = count; left > 1; left--) {
        if (!work_spend(survey->work, (uint64_t)left * count / 64))
            return;
        join_closest(clusters, ties, count);
    }
    g_autoptr(GArray) declared = g_array_copy(fluents);
    FOR_INDEX (i, count)
        AT(fluents, uint32_t, i) = indices_at(declared, indices_at(clusters[0].members, i));
}

// An action belongs just below the
// last fluent that it can change.
static void anchor_actions(const Survey *survey, GArray *order, double *places) {
    const System *system = survey->system;
    g_autofree bool *anchored = g_new0(bool, system->variables->len + 1);
    FOR_INDEX (i, order->len)
        places[indices_at(order, i)] = i;
    FOR_EACH (const GArray, group, survey->groups) {
        uint32_t changed = GPOINTER_TO_UINT(g_hash_table_lookup(survey->changed, group));
        FOR_INDEX (i, changed ? group->len : 0) {
            uint32_t variable = indices_at(group, i);
            if (system_variable(system, variable).lifetime != PER_EVENT)
                continue;
            double place = places[changed - 1] + 0.5;
            places[variable] = anchored[variable] ? MAX(places[variable], place) : place;
            anchored[variable] = true;
        }
    }
    g_array_sort_with_data(order, compare_places, places);
}

// The first argument of a fluent, if that is one of many objects; else VALUE_UNDEFINED.
static Value owner_of(const System *system, Var variable) {
    const Signature *signature = system->theory->signature;
    const Constant *constant =
        variable.constant == NO_INDEX ? NULL : constant_at(signature, variable.constant);
    if (!constant || constant->family->arity == 0 ||
        sort_size(constant->family->parameters[0]) < FEWEST_OWNERS)
        return VALUE_UNDEFINED;
    return value_symbol(signature->reader.values, constant->name)->arguments[0];
}

// Marks the families of fluents with owners that occur together with another such family.
static bool *entangled_families(const Survey *survey) {
    const System *system = survey->system;
    bool *entangled = POOL_MANY(survey->scratch, bool, system->theory->signature->families->len);
    FOR_EACH (const GArray, group, survey->groups) {
        uint32_t first = NO_INDEX;
        FOR_INDEX (i, group->len) {
            Var variable = system_variable(system, indices_at(group, i));
            if (variable.lifetime == PER_EVENT || owner_of(system, variable) == VALUE_UNDEFINED)
                continue;
            uint32_t family = var_family(system, variable);
            first = first == NO_INDEX ? family : first;
            if (family != first)
                entangled[first] = entangled[family] = true;
        }
    }
    return entangled;
}

// Laws about "every agent" are narrow when each agent's fluents lie together, under those that all
// share. So the fluents of entangled families go to `owned`, with a place for each owner.
static void split_by_owner(const Survey *survey, GArray *shared, GArray *owned, double *places) {
    const System *system = survey->system;
    const bool *entangled = entangled_families(survey);
    g_autoptr(GHashTable) first_fluents = g_hash_table_new(NULL, NULL);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        Value owner = owner_of(system, variable);
        bool is_owned = owner != VALUE_UNDEFINED && entangled[var_family(system, variable)];
        if (is_owned && !g_hash_table_contains(first_fluents, GSIZE_TO_POINTER(owner)))
            g_hash_table_insert(first_fluents, GSIZE_TO_POINTER(owner), GUINT_TO_POINTER(index));
        if (is_owned)
            places[index] =
                GPOINTER_TO_UINT(g_hash_table_lookup(first_fluents, GSIZE_TO_POINTER(owner)));
        if (variable.lifetime != PER_EVENT)
            indices_add(is_owned ? owned : shared, index);
    }
}

GArray *order_variables(Pool *pool, const System *system, const Partition *partition, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t count = system->variables->len;
    Survey survey = {system,
                     cone_new(scratch, system->circuit),
                     pool_table(scratch, NULL, NULL),
                     pool_table(scratch, NULL, NULL),
                     pool_list(scratch),
                     scratch,
                     work};
    g_autoptr(GArray) conjuncts = indices_new();
    circuit_add_conjuncts(system->circuit, system->state, conjuncts);
    FOR_INDEX (i, conjuncts->len)
        add_group(&survey, indices_at(conjuncts, i), NO_INDEX);
    FOR_EACH (const Disjunct, disjunct, partition->disjuncts) {
        FOR_INDEX (i, disjunct->updates->len)
            add_group(&survey, indices_at(disjunct->updates, i), indices_at(disjunct->changed, i));
        FOR_INDEX (i, disjunct->constraints->len)
            add_group(&survey, indices_at(disjunct->constraints, i), NO_INDEX);
    }

    GArray *order = pool_array(pool, sizeof(uint32_t));
    GArray *owned = pool_array(scratch, sizeof(uint32_t));
    double *places = POOL_MANY(scratch, double, count);
    split_by_owner(&survey, order, owned, places);
    if (order->len <= MOST_CLUSTERED)
        cluster_fluents(&survey, order);
    g_array_sort_with_data(owned, compare_places, places);
    g_array_append_vals(order, owned->data, owned->len);
    FOR_INDEX (variable, count) {
        if (system_variable(system, variable).lifetime == PER_EVENT &&
            !partition->is_split[variable])
            indices_add(order, variable);
    }
    anchor_actions(&survey, order, places);
    return order;
}
