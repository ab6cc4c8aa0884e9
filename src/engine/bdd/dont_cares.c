#include "engine/bdd/dont_cares.h"

#include "engine/bdd/redundancy.h"

void space_use_dont_cares(Space *space) {
    Diagrams *diagrams = space->diagrams;
    const System *system = space->system;

    g_autoptr(GArray) bits = indices_new();
    // A fluent whose new value the transitions read is no free choice.
    g_autoptr(Pool) scratch = pool_new();
    bool *is_read = POOL_MANY(scratch, bool, system->variables->len);
    Fold *cone = cone_new(scratch, system->circuit);
    fold_node(cone, lit_node(system_transition(system)));
    g_autoptr(GArray) read = system_variables_read(system, cone, 1);
    FOR_INDEX (i, read->len)
        is_read[indices_at(read, i)] = true;
    Bdd demands = space_set(space, unkept_state(system, space->solver, diagrams->work));
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime != PER_STATE ||
            constant_kind(system->theory->signature, variable.constant) != KIND_SD_FLUENT)
            continue;
        if (!is_read[index])
            space_add_bits(space, index, 0, bits);
        demands = dd_and(diagrams, demands, space_valid_codes(space, index, 0));
    }
    g_autofree bool *chosen = space_mark_bits(space, bits);
    space->has_dont_cares = true;
    space->tidied = pool_table(space->pool, g_bytes_hash, g_bytes_equal);
    space->lean_parts = pool_array(space->pool, sizeof(Bdd));
    space->demands = dd_pin(diagrams, demands);
    space->choices = dd_pin(diagrams, space_cube(space, chosen));
    Bdd projected_demands = dd_and_exists(diagrams, demands, BDD_FULL, space->choices);
    space->projected_demands = dd_minus(diagrams, space->codes, projected_demands) == BDD_EMPTY
                                   ? BDD_FULL
                                   : dd_pin(diagrams, projected_demands);
}

// Outside the states a move's updates can clash in intricate ways, which would find their way into
// a set. So those that it does not depend on are dropped, and the rest tidied.
static Bdd lean_part(Space *space, const TransitionGroup *move, uint32_t part, const bool *read) {
    Diagrams *diagrams = space->diagrams;
    const Change *change = move->change;
    Bdd whole = AT(move->parts, Bdd, part);
    g_autoptr(GArray) words = indices_new();
    indices_add(words, (uint32_t)whole);
    FOR_INDEX (i, change->next->len) {
        if (move->sole_part[i] == part && !read[indices_at(change->current, i)])
            indices_add(words, indices_at(change->next, i));
    }
    g_autoptr(GBytes) key = g_bytes_new(words->data, words->len * sizeof(uint32_t));
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(space->tidied, key, NULL, &known))
        return GPOINTER_TO_INT(known);
    g_autofree bool *unread = space_mark_bits(space, g_array_remove_index(words, 0));
    Bdd relevant = dd_and_exists(diagrams, whole, BDD_FULL, space_cube(space, unread));
    Bdd tidy = dd_simplify(diagrams, relevant, space->states);
    Bdd lean =
        dd_pin(diagrams, dd_size(diagrams, tidy) < dd_size(diagrams, relevant) ? tidy : relevant);
    g_hash_table_insert(
        space->tidied,
        pool_adopt(space->pool, g_steal_pointer(&key), (GDestroyNotify)g_bytes_unref),
        GINT_TO_POINTER(lean));
    return lean;
}

TransitionGroup minimised_group(Space *space, const TransitionGroup *move, const bool *read) {
    TransitionGroup lean = *move;
    lean.parts = g_array_set_size(space->lean_parts, move->parts->len);
    FOR_INDEX (part, move->parts->len)
        AT(lean.parts, Bdd, part) = lean_part(space, move, part, read);
    return lean;
}

Bdd space_demands_on(Space *space, const GArray *variables) {
    g_autoptr(GArray) bits = indices_new();
    FOR_INDEX (i, variables->len)
        space_add_bits(space, indices_at(variables, i), 0, bits);
    g_autofree bool *marked = space_mark_bits(space, bits);
    bool ignores_choices =
        space->has_dont_cares && dd_and_exists(space->diagrams, space->choices, BDD_FULL,
                                               space_cube(space, marked)) == space->choices;
    return ignores_choices ? space->projected_demands : space->demands;
}

Bdd space_arrivals(Space *space, Bdd set) {
    Diagrams *diagrams = space->diagrams;
    if (!space->has_dont_cares)
        return set;
    bool ignores_choices = dd_and_exists(diagrams, set, BDD_FULL, space->choices) == set;
    return ignores_choices ? dd_and(diagrams, set, space->projected_demands)
                           : dd_and_exists(diagrams, set, space->demands, space->choices);
}
