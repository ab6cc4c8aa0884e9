// FORCE (Aloul, Markov and Sakallah): each variable moves to the centre of the conjuncts that have
// it.
#include "engine/order.h"

enum { ROUNDS = 24 };

typedef struct {
    const System *system;
    Fold *cone;
    GHashTable *seen;
    GPtrArray *groups; // of variables that occur together
    uint32_t *last_group;
    Pool *scratch;
    Work *work;
} Survey;

static void add_group(Survey *survey, Lit conjunct) {
    if (survey->work->stopped ||
        !g_hash_table_add(survey->seen, GUINT_TO_POINTER(lit_node(conjunct))))
        return;
    GArray *group = pool_array(survey->scratch, sizeof(uint32_t));
    list_add(survey->groups, group);
    fold_reset(survey->cone);
    fold_node(survey->cone, lit_node(conjunct));
    FOR_INDEX (i, survey->cone->visited->len) {
        Node node = circuit_node(survey->system->circuit, indices_at(survey->cone->visited, i));
        uint32_t variable =
            node.kind == NODE_INPUT ? system_variable_of(survey->system, node.atom) : NO_INDEX;
        if (variable == NO_INDEX || survey->last_group[variable] == survey->groups->len)
            continue;
        survey->last_group[variable] = survey->groups->len;
        indices_add(group, variable);
    }
    work_spend(survey->work, survey->cone->visited->len / 2);
}

static int compare_places(gconstpointer left, gconstpointer right, gpointer places) {
    double difference = ((const double *)places)[*(const uint32_t *)left] -
                        ((const double *)places)[*(const uint32_t *)right];
    return (difference > 0) - (difference < 0);
}

// Returns how far the groups are stretched, before moving.
static double pull_together(const Survey *survey, GArray *order, double *places) {
    uint32_t count = survey->system->variables->len;
    g_autofree double *pulls = g_new0(double, count);
    g_autofree double *weights = g_new0(double, count);
    double stretch = 0;
    FOR_INDEX (i, order->len)
        places[indices_at(order, i)] = i;
    FOR_EACH (const GArray, group, survey->groups) {
        if (group->len < 2)
            continue;
        double centre = 0;
        double lowest = count;
        double highest = 0;
        FOR_INDEX (i, group->len) {
            double place = places[indices_at(group, i)];
            centre += place / group->len;
            lowest = MIN(lowest, place);
            highest = MAX(highest, place);
        }
        // A small group says more about who belongs together.
        double weight = 1.0 / ((double)group->len * group->len);
        stretch += (highest - lowest) * weight;
        FOR_INDEX (i, group->len) {
            pulls[indices_at(group, i)] += centre * weight;
            weights[indices_at(group, i)] += weight;
        }
    }
    FOR_INDEX (variable, count)
        places[variable] =
            weights[variable] > 0 ? pulls[variable] / weights[variable] : places[variable];
    g_array_sort_with_data(order, compare_places, places);
    return stretch;
}

GArray *order_variables(Pool *pool, const System *system, const Partition *partition, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t count = system->variables->len;
    Survey survey = {system,
                     cone_new(scratch, system->circuit),
                     pool_table(scratch, NULL, NULL),
                     pool_list(scratch),
                     POOL_MANY(scratch, uint32_t, count),
                     scratch,
                     work};
    g_autoptr(GArray) conjuncts = indices_new();
    circuit_add_conjuncts(system->circuit, system->state, conjuncts);
    FOR_EACH (const Piece, piece, partition->pieces)
        g_array_append_vals(conjuncts, piece->conjuncts->data, piece->conjuncts->len);
    FOR_INDEX (i, conjuncts->len)
        add_group(&survey, indices_at(conjuncts, i));

    GArray *order = pool_array(scratch, sizeof(uint32_t));
    FOR_INDEX (variable, count) {
        if (!partition->is_split[variable])
            indices_add(order, variable);
    }
    GArray *best = pool_array(pool, sizeof(uint32_t));
    double *places = POOL_MANY(scratch, double, count);
    double least = G_MAXDOUBLE;
    FOR_INDEX (round, work->stopped ? 1 : ROUNDS) {
        g_autoptr(GArray) before = g_array_copy(order);
        double stretch = pull_together(&survey, order, places);
        if (stretch < least)
            g_array_append_vals(g_array_set_size(best, 0), before->data, before->len);
        least = MIN(least, stretch);
    }
    return best;
}
