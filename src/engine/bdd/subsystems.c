// Finds all reachable states, one subsystem at a time, in rotation until none adds a state. A
// subsystem is a set of transition groups that change no variable that the others change. The
// expensive subsystems go first, so that their many iterations happen while the set is still small.

#include "base/components.h"
#include "engine/bdd/chaining.h"

// The vertices are the groups and then the variables, with an edge where a group changes a
// variable. A variable that every group changes, such as a choice made anew in each state, is left
// out, as it would connect them all.
static Components find_subsystems(Pool *pool, const Space *space, const GPtrArray *groups) {
    uint32_t *changers = POOL_MANY(pool, uint32_t, space->system->variables->len);
    GArray *edges = pool_array(pool, sizeof(Edge));
    FOR_EACH (const TransitionGroup, group, groups) {
        FOR_VALUE (uint32_t, variable, group->change->variables)
            changers[variable]++;
    }
    FOR_INDEX (number, groups->len) {
        const GArray *changed = ((const TransitionGroup *)groups->pdata[number])->change->variables;
        FOR_VALUE (uint32_t, variable, changed) {
            if (changers[variable] == groups->len)
                continue;
            edges_add(edges, number, groups->len + variable);
            edges_add(edges, groups->len + variable, number);
        }
    }
    return components_find(pool, groups->len + space->system->variables->len, edges);
}

// One relation for each subsystem with a group above tier 0, the one with the largest group first.
// The other subsystems are included in each of these relations.
static GPtrArray *split(Pool *pool, const Space *space, const Relation *relation) {
    const GPtrArray *groups = relation->groups;
    const uint32_t *component = find_subsystems(pool, space, groups).component;
    bool *is_large = POOL_MANY(pool, bool, groups->len + space->system->variables->len);
    GArray *large = pool_array(pool, sizeof(uint32_t));
    for (uint32_t number = groups->len; number-- > 0;) {
        if (((const TransitionGroup *)groups->pdata[number])->tier == 0 ||
            is_large[component[number]])
            continue;
        is_large[component[number]] = true;
        indices_add(large, component[number]);
    }
    GPtrArray *subsystems = pool_list(pool);
    FOR_INDEX (i, MAX(large->len, 1)) {
        Relation *subsystem = POOL_INIT(pool, Relation, relation->guard, pool_list(pool));
        FOR_INDEX (number, groups->len) {
            if (!is_large[component[number]] || component[number] == indices_at(large, i))
                list_add(subsystem->groups, groups->pdata[number]);
        }
        list_add(subsystems, subsystem);
    }
    return subsystems;
}

Bdd reach_by_subsystems(Space *space, const Relation *relation, Bdd set) {
    g_autoptr(Pool) scratch = pool_new();
    const GPtrArray *subsystems = split(scratch, space, relation);
    uint32_t scope = dd_scope(space->diagrams);
    int64_t rounds = 0;
    for (uint32_t next = 0, closed = 0;
         closed < subsystems->len && space_count_round(space, &rounds);
         next = (next + 1) % subsystems->len) {
        Bdd reached = relation_reach(space, subsystems->pdata[next], set, BDD_EMPTY);
        closed = reached == set ? closed + 1 : 1;
        set = dd_keep(space->diagrams, scope, reached);
    }
    return set;
}
