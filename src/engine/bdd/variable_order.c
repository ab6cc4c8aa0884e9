// The order has three parts.
// - Fluents that belong to no object come first. They are ordered by agglomerative clustering, so
//   that those which occur in the same conjuncts are adjacent.
// - Fluents whose first argument is one of many objects follow, grouped by that owner: holder(a),
//   waiting(a), holder(b), waiting(b). A law about every agent then has a narrow BDD.
// - Each action goes just below the last fluent that it can change.
#include "engine/bdd/variable_order.h"

#include "engine/bdd/tuning.h"

#include <math.h>

// The variables that one conjunct of the system reads.
typedef struct {
    GArray *variables;
    uint32_t updated; // the variable whose update it is, or NO_INDEX
} Hyperedge;

typedef struct {
    const System *system;
    Fold *cone;
    GHashTable *seen; // the nodes of the conjuncts so far
    GArray *edges;
    Pool *scratch;
    Work *work;
} Hypergraph;

static void add_hyperedge(Hypergraph *graph, Lit conjunct, uint32_t updated) {
    if (graph->work->stopped ||
        !g_hash_table_add(graph->seen, GUINT_TO_POINTER(lit_node(conjunct))))
        return;
    fold_reset(graph->cone);
    fold_node(graph->cone, lit_node(conjunct));
    GArray *read = system_variables_read(graph->system, graph->cone, ANY_STEP);
    APPEND(graph->edges, Hyperedge, pool_adopt_array(graph->scratch, read), updated);
    work_spend(graph->work, graph->cone->visited->len / 2);
}

static int compare_ranks(gconstpointer left, gconstpointer right, gpointer ranks) {
    double difference = ((const double *)ranks)[*(const uint32_t *)left] -
                        ((const double *)ranks)[*(const uint32_t *)right];
    return (difference > 0) - (difference < 0);
}

// Fluents that stay adjacent, by their positions, with their affinity to each other cluster.
typedef struct {
    GArray *members;
    double *affinity;
} Cluster;

// Reverses `cluster` if that brings the members that are tied to `other` nearer to it. `side` is 1
// if `other` will follow it, and -1 if it will precede it. `weights` has the affinity of each pair.
static void orient(const Cluster *cluster, const Cluster *other, double *const *weights, int side) {
    uint32_t *members = &AT(cluster->members, uint32_t, 0);
    uint32_t count = cluster->members->len;
    double moment = 0;
    FOR_INDEX (i, count) {
        FOR_VALUE (uint32_t, member, other->members)
            moment += (2.0 * i + 1 - count) * weights[members[i]][member];
    }
    if (side * moment >= 0)
        return;
    FOR_INDEX (i, count / 2) {
        uint32_t first = members[i];
        members[i] = members[count - 1 - i];
        members[count - 1 - i] = first;
    }
}

// Appends the later of the two closest clusters to the earlier, and leaves it empty.
static void join_closest(Cluster *clusters, double *const *weights, uint32_t count) {
    uint32_t pair[] = {NO_INDEX, NO_INDEX};
    double strongest = -1;
    FOR_INDEX (i, count) {
        if (clusters[i].members->len == 0)
            continue;
        for (uint32_t j = i + 1; j < count; j++) {
            double pairs = (double)clusters[i].members->len * clusters[j].members->len;
            double strength = pairs > 0 ? clusters[i].affinity[j] / sqrt(pairs) : -1;
            if (strength <= strongest)
                continue;
            strongest = strength;
            pair[0] = i;
            pair[1] = j;
        }
    }
    g_assert(pair[0] != NO_INDEX);
    Cluster *upper = &clusters[pair[0]];
    Cluster *lower = &clusters[pair[1]];

    orient(upper, lower, weights, 1);
    orient(lower, upper, weights, -1);
    g_array_append_vals(upper->members, lower->members->data, lower->members->len);
    g_array_set_size(lower->members, 0);
    FOR_INDEX (other, count)
        clusters[other].affinity[pair[0]] = upper->affinity[other] += lower->affinity[other];
}

// Reorders `fluents`. A hyperedge over n of them adds 1/n^3 to the affinity of each pair, since a
// small one says more about which belong together.
static void cluster_fluents(const Hypergraph *graph, GArray *fluents) {
    uint32_t count = fluents->len;
    uint32_t *numbers = POOL_MANY(graph->scratch, uint32_t, graph->system->variables->len);
    Cluster *clusters = POOL_MANY(graph->scratch, Cluster, count);
    double **weights = POOL_MANY(graph->scratch, double *, count);
    FOR_INDEX (i, count) {
        numbers[indices_at(fluents, i)] = i + 1;
        weights[i] = POOL_MANY(graph->scratch, double, count);
        clusters[i] = (Cluster){pool_array(graph->scratch, sizeof(uint32_t)),
                                POOL_MANY(graph->scratch, double, count)};
        indices_add(clusters[i].members, i);
    }
    FOR_ELEMENT (const Hyperedge, edge, graph->edges) {
        g_autoptr(GArray) members = indices_new();
        FOR_VALUE (uint32_t, variable, edge->variables) {
            if (numbers[variable])
                indices_add(members, numbers[variable] - 1);
        }
        double weight = 1 / pow(members->len, 3);
        FOR_VALUE (uint32_t, one, members) {
            FOR_VALUE (uint32_t, other, members)
                clusters[one].affinity[other] = weights[one][other] += weight;
        }
    }
    for (uint32_t left = count; left > 1; left--) {
        if (!work_spend(graph->work, (uint64_t)left * count / 64))
            return;
        join_closest(clusters, weights, count);
    }
    g_autoptr(GArray) declared = g_array_copy(fluents);
    FOR_INDEX (i, count)
        AT(fluents, uint32_t, i) = indices_at(declared, indices_at(clusters[0].members, i));
}

// Moves each action to just below the last fluent whose update reads it.
static void place_actions(const Hypergraph *graph, GArray *order, double *ranks) {
    const System *system = graph->system;
    g_autofree bool *is_placed = g_new0(bool, system->variables->len + 1);
    FOR_INDEX (i, order->len)
        ranks[indices_at(order, i)] = i;
    FOR_ELEMENT (const Hyperedge, edge, graph->edges) {
        if (edge->updated == NO_INDEX)
            continue;
        FOR_VALUE (uint32_t, variable, edge->variables) {
            if (system_variable(system, variable).lifetime != PER_EVENT)
                continue;
            double rank = ranks[edge->updated] + 0.5;
            ranks[variable] = is_placed[variable] ? MAX(ranks[variable], rank) : rank;
            is_placed[variable] = true;
        }
    }
    g_array_sort_with_data(order, compare_ranks, ranks);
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

// Divides the fluents into `shared` and `owned`. The rank of an owned one is the index of the first
// variable with the same owner.
static void split_by_owner(const System *system, GArray *shared, GArray *owned, double *ranks) {
    g_autoptr(GHashTable) first_variables = g_hash_table_new(NULL, NULL);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime == PER_EVENT)
            continue;
        Value owner = owner_of(system, variable);
        indices_add(owner == VALUE_UNDEFINED ? shared : owned, index);
        uint32_t first = MIN(index, index_map_get(first_variables, (uint64_t)owner));
        index_map_set(first_variables, (uint64_t)owner, first);
        ranks[index] = first;
    }
}

GArray *order_variables(Pool *pool, const System *system, const Partition *partition, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t count = system->variables->len;
    Hypergraph graph = {system,
                        cone_new(scratch, system->circuit),
                        pool_table(scratch, NULL, NULL),
                        pool_array(scratch, sizeof(Hyperedge)),
                        scratch,
                        work};
    g_autoptr(GArray) conjuncts = circuit_conjuncts(system->circuit, system->state);
    FOR_VALUE (Lit, conjunct, conjuncts)
        add_hyperedge(&graph, conjunct, NO_INDEX);
    FOR_EACH (const Disjunct, disjunct, partition->disjuncts) {
        FOR_INDEX (i, disjunct->updates->len)
            add_hyperedge(&graph, indices_at(disjunct->updates, i),
                          indices_at(disjunct->changed, i));
        FOR_VALUE (Lit, constraint, disjunct->constraints)
            add_hyperedge(&graph, constraint, NO_INDEX);
    }

    GArray *order = pool_array(pool, sizeof(uint32_t));
    GArray *owned = pool_array(scratch, sizeof(uint32_t));
    double *ranks = POOL_MANY(scratch, double, count);
    split_by_owner(system, order, owned, ranks);
    if (order->len <= MOST_CLUSTERED)
        cluster_fluents(&graph, order);
    g_array_sort_with_data(owned, compare_ranks, ranks);
    g_array_append_vals(order, owned->data, owned->len);
    FOR_INDEX (variable, count) {
        if (system_variable(system, variable).lifetime == PER_EVENT &&
            !partition->is_split[variable])
            indices_add(order, variable);
    }
    place_actions(&graph, order, ranks);
    return order;
}

GArray *interleaved_numbers(const System *system) {
    GArray *numbers = indices_new();
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime == PER_STATE && variable.constant != NO_INDEX &&
            is_wide_number(constant_at(system->theory->signature, variable.constant)->domain))
            indices_add(numbers, index);
    }
    double width = 1;
    for (uint32_t i = 1; i < numbers->len; i++)
        width *= system_variable(system, indices_at(numbers, i - 1)).size;
    return width < WIDE_RELATION || numbers->len > MOST_INTERLEAVED ? g_array_set_size(numbers, 0)
                                                                    : numbers;
}
