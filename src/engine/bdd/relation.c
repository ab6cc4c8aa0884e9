// Builds the BDDs of the disjuncts, merges them into groups, and schedules the quantification.
#include "engine/bdd/relation.h"

#include "engine/bdd/tuning.h"

const Change *disjunct_change(Space *space, const Disjunct *disjunct) {
    Pool *pool = space->pool;
    g_autoptr(GBytes) key =
        g_bytes_new(disjunct->changed->data, disjunct->changed->len * sizeof(uint32_t));
    Change *change = g_hash_table_lookup(space->changes, key);
    if (change)
        return change;
    change = POOL_INIT(pool, Change, disjunct->changed, pool_array(pool, sizeof(uint32_t)),
                       pool_array(pool, sizeof(uint32_t)), NULL);
    FOR_VALUE (uint32_t, variable, disjunct->changed) {
        space_add_bits(space, variable, 0, change->current);
        space_add_bits(space, variable, 1, change->next);
    }
    change->to_next = dd_renaming(space->diagrams, change->current, change->next);
    g_hash_table_insert(space->changes, pool_adopt_bytes(pool, g_steal_pointer(&key)), change);
    return change;
}

typedef struct {
    const Space *space;
    uint32_t action;
    const Disjunct *disjunct;
} Substitution;

static Lit guard_input(void *context, Node input, Lit own) {
    const Substitution *substitution = context;
    return disjunct_input(substitution->space->system, &substitution->space->partition,
                          substitution->action, input, own);
}

Lit disjunct_guard(Space *space, Lit guard, uint32_t action) {
    if (lit_is_constant(guard))
        return guard;
    g_autoptr(Pool) scratch = pool_new();
    Substitution substitution = {space, action, NULL};
    return fold_lit(rewriter_new(scratch, space->system->circuit, guard_input, &substitution),
                    guard);
}

// A variable that the disjunct does not change has no next value, so its current one is read.
static Lit unchanged_input(void *context, Node input, Lit own) {
    const Substitution *substitution = context;
    const System *system = substitution->space->system;
    if (input.step == 0)
        return own;
    FOR_VALUE (uint32_t, variable, substitution->disjunct->changed) {
        if (variable == system_variable_of(system, input.atom))
            return own;
    }
    return circuit_input(system->circuit, input.atom, 0);
}

// Conjoins `part` to `cluster` and returns the result. If that would be too large, appends
// `cluster` to `parts` instead, and returns `part` as the next one.
static Bdd add_to_cluster(Diagrams *diagrams, GArray *parts, Bdd cluster, Bdd part) {
    uint32_t sizes[] = {dd_size(diagrams, cluster), dd_size(diagrams, part)};
    if (MAX(sizes[0], sizes[1]) <= LARGEST_CLUSTER || MIN(sizes[0], sizes[1]) <= 1) {
        Bdd joined = dd_and(diagrams, cluster, part);
        if (dd_size(diagrams, joined) <= MAX(LARGEST_CLUSTER, sizes[0] + sizes[1]))
            return joined;
    }
    dd_pin(diagrams, cluster);
    g_array_append_val(parts, cluster);
    return part;
}

// The conjuncts of a disjunct, clustered into at least one BDD. The constraints come first, as they
// restrict the actions.
static const GArray *disjunct_parts(Space *space, const Disjunct *disjunct) {
    GArray *parts = g_hash_table_lookup(space->parts, disjunct);
    if (parts)
        return parts;
    Diagrams *diagrams = space->diagrams;
    g_autoptr(Pool) scratch = pool_new();
    Substitution substitution = {space, NO_INDEX, disjunct};
    Fold *rewriter = rewriter_new(scratch, space->system->circuit, unchanged_input, &substitution);
    parts = pool_array(space->pool, sizeof(Bdd));
    uint32_t scope = dd_scope(diagrams);
    Bdd cluster = space->events;
    for (uint32_t i = 0; i < disjunct->constraints->len && !space_stopped(space); i++) {
        Bdd part = space_set(space, fold_lit(rewriter, indices_at(disjunct->constraints, i)));
        cluster = dd_keep(diagrams, scope, add_to_cluster(diagrams, parts, cluster, part));
    }
    for (uint32_t i = 0; i < disjunct->updates->len && !space_stopped(space); i++) {
        Bdd part = space_set_within(space, fold_lit(rewriter, indices_at(disjunct->updates, i)),
                                    space_valid_codes(space, indices_at(disjunct->changed, i), 1));
        cluster = dd_keep(diagrams, scope, add_to_cluster(diagrams, parts, cluster, part));
    }
    dd_pin(diagrams, cluster);
    g_array_append_val(parts, cluster);
    dd_leave(diagrams, scope, NULL, 0);
    g_hash_table_insert(space->parts, (Disjunct *)disjunct, parts);
    return parts;
}

Bdd disjunct_transitions(Space *space, const Disjunct *disjunct, Bdd from, Bdd to) {
    Diagrams *diagrams = space->diagrams;
    const GArray *parts = disjunct_parts(space, disjunct);
    uint32_t scope = dd_scope(diagrams);
    Bdd found = from;
    FOR_INDEX (i, parts->len) {
        found = dd_and(diagrams, found, AT(parts, Bdd, i));
        if (i == 0 && found != BDD_EMPTY)
            found = dd_and(diagrams, found,
                           dd_rename(diagrams, to, disjunct_change(space, disjunct)->to_next));
        dd_keep(diagrams, scope, found);
    }
    return found;
}

// Early quantification: returns a cube for each part, which has the bits marked in `pending` that
// no later part reads. Clears the marks.
static GArray *schedule(Space *space, const GArray *parts, bool *pending) {
    uint32_t count = space->diagrams->variable_count;
    GArray *cubes = g_array_set_size(pool_array(space->pool, sizeof(Bdd)), parts->len);

    for (uint32_t i = parts->len; i-- > 0;) {
        g_autofree bool *due = g_new0(bool, count + 1);
        dd_mark_support(space->diagrams, AT(parts, Bdd, i), due);
        FOR_INDEX (bit, count) {
            due[bit] = pending[bit] && (due[bit] || i == 0);
            pending[bit] &= !due[bit];
        }
        AT(cubes, Bdd, i) = dd_pin(space->diagrams, space_cube(space, due));
    }
    return cubes;
}

// The actions of a disjunct with a single part are quantified at once. It can then be merged with a
// group that changes the same variables. Returns whether it needs no group of its own.
static bool merge_group(Space *space, Relation *relation, const Change *change, GArray *parts) {
    g_assert(parts->len == 1);
    Diagrams *diagrams = space->diagrams;
    g_autofree bool *actions = space_mark_events(space, NULL);
    Bdd whole = AT(parts, Bdd, 0) = dd_pin(
        diagrams, dd_and_exists(diagrams, AT(parts, Bdd, 0), BDD_FULL, space_cube(space, actions)));
    for (uint32_t i = relation->groups->len; i-- > 0;) {
        TransitionGroup *group = relation->groups->pdata[i];
        if (group->change != change || group->parts->len > 1)
            continue;
        Bdd joined = dd_or(diagrams, AT(group->parts, Bdd, 0), whole);
        if (dd_size(diagrams, joined) > LARGEST_CLUSTER)
            break;
        AT(group->parts, Bdd, 0) = dd_pin(diagrams, joined);
        return true;
    }
    return whole == BDD_EMPTY;
}

static void add_group(Space *space, Relation *relation, const Disjunct *disjunct) {
    Lit guard = LIT_FALSE;
    for (uint32_t i = 0; i < disjunct->actions->len && guard != LIT_TRUE; i++)
        guard =
            circuit_or(space->system->circuit, guard,
                       disjunct_guard(space, relation->guard, indices_at(disjunct->actions, i)));
    if (guard == LIT_FALSE)
        return;
    GArray *parts =
        pool_adopt_array(space->pool, g_array_copy((GArray *)disjunct_parts(space, disjunct)));
    AT(parts, Bdd, 0) = dd_pin(space->diagrams, space_set_within(space, guard, AT(parts, Bdd, 0)));
    const Change *change = disjunct_change(space, disjunct);
    if (parts->len == 1 && merge_group(space, relation, change, parts))
        return;
    TransitionGroup *group =
        POOL_INIT(space->pool, TransitionGroup, .change = change, .parts = parts);
    list_add(relation->groups, group);
}

static uint32_t *find_sole_parts(Space *space, const TransitionGroup *group) {
    const GArray *next = group->change->next;
    uint32_t *sole = POOL_MANY(space->pool, uint32_t, next->len);
    if (group->parts->len == 1)
        return sole;
    g_autofree bool *met = g_new0(bool, next->len + 1);
    FOR_INDEX (part, group->parts->len) {
        g_autofree bool *used = g_new0(bool, space->diagrams->variable_count + 1);
        dd_mark_support(space->diagrams, AT(group->parts, Bdd, part), used);
        FOR_INDEX (i, next->len) {
            if (!used[indices_at(next, i)])
                continue;
            sole[i] = met[i] ? NO_INDEX : part;
            met[i] = true;
        }
    }
    return sole;
}

static uint32_t tier_of(Space *space, const TransitionGroup *group) {
    uint32_t size = 0;
    FOR_INDEX (i, group->parts->len)
        size += dd_size(space->diagrams, AT(group->parts, Bdd, i));
    return g_bit_storage(size / SMALLEST_TIER * 2 + 1) / 2;
}

static int compare_tiers(gconstpointer left, gconstpointer right) {
    return compare_indices(&(*(const TransitionGroup *const *)left)->tier,
                           &(*(const TransitionGroup *const *)right)->tier);
}

const Relation *relation_of(Space *space, Lit guard) {
    Relation *relation = g_hash_table_lookup(space->relations, GUINT_TO_POINTER(guard));
    if (relation)
        return relation;
    relation = POOL_INIT(space->pool, Relation, guard, pool_list(space->pool));
    uint32_t scope = dd_scope(space->diagrams);
    FOR_EACH (const Disjunct, disjunct, space->partition.disjuncts) {
        if (!space_stopped(space))
            add_group(space, relation, disjunct);
        dd_leave(space->diagrams, scope, NULL, 0);
    }

    FOR_EACH (TransitionGroup, group, relation->groups) {
        group->tier = tier_of(space, group);
        group->sole_part = find_sole_parts(space, group);
        g_autofree bool *earlier = space_mark_events(space, group->change->current);
        g_autofree bool *later = space_mark_events(space, group->change->next);
        group->forward = schedule(space, group->parts, earlier);
        group->backward = schedule(space, group->parts, later);
    }
    dd_leave(space->diagrams, scope, NULL, 0);
    g_ptr_array_sort(relation->groups, compare_tiers);
    g_hash_table_insert(space->relations, GUINT_TO_POINTER(guard), relation);
    return relation;
}

static Bdd apply_parts(Diagrams *diagrams, const TransitionGroup *group, const GArray *cubes,
                       Bdd set) {
    g_assert(cubes->len == group->parts->len);
    uint32_t scope = dd_scope(diagrams);
    FOR_INDEX (i, group->parts->len)
        set = dd_keep(diagrams, scope,
                      dd_and_exists(diagrams, set, AT(group->parts, Bdd, i), AT(cubes, Bdd, i)));
    return set;
}

Bdd disjunct_projection(Space *space, const Disjunct *disjunct, Bdd from, Bdd to,
                        const bool *kept) {
    g_autoptr(GArray) dropped = indices_new();
    FOR_VALUE (uint32_t, variable, disjunct->changed) {
        if (!kept[variable])
            space_add_bits(space, variable, 1, dropped);
    }
    g_autofree bool *marks = space_mark_bits(space, dropped);
    g_autoptr(GArray) parts = g_array_copy((GArray *)disjunct_parts(space, disjunct));
    Bdd later = dd_rename(space->diagrams, to, disjunct_change(space, disjunct)->to_next);
    g_array_append_val(parts, later);
    return apply_parts(space->diagrams, &(TransitionGroup){.parts = parts},
                       schedule(space, parts, marks), from);
}

Bdd group_image(Space *space, const TransitionGroup *group, Bdd set) {
    return dd_rename(space->diagrams, apply_parts(space->diagrams, group, group->forward, set),
                     space->to_current);
}

Bdd group_preimage(Space *space, const TransitionGroup *group, Bdd set) {
    return apply_parts(space->diagrams, group, group->backward,
                       dd_rename(space->diagrams, set, group->change->to_next));
}

// Outside the states, the updates of a group can conflict in complex ways, and a preimage would
// inherit that complexity. So the next-state bits that the set does not read are quantified out of
// the only part that has them, and the part is then simplified against the states.
static Bdd minimise_part(Space *space, const TransitionGroup *group, uint32_t part,
                         const bool *read) {
    Diagrams *diagrams = space->diagrams;
    const Change *change = group->change;
    Bdd whole = AT(group->parts, Bdd, part);
    g_autoptr(GArray) words = indices_new();
    indices_add(words, (uint32_t)whole);
    FOR_INDEX (i, change->next->len) {
        if (group->sole_part[i] == part && !read[indices_at(change->current, i)])
            indices_add(words, indices_at(change->next, i));
    }
    g_autoptr(GBytes) key = g_bytes_new(words->data, words->len * sizeof(uint32_t));
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(space->minimised_parts, key, NULL, &known))
        return GPOINTER_TO_INT(known);
    Bdd unread = space_cube_of(space, g_array_remove_index(words, 0));
    Bdd relevant = dd_and_exists(diagrams, whole, BDD_FULL, unread);
    Bdd simplified = dd_simplify(diagrams, relevant, space->states);
    Bdd minimised =
        dd_pin(diagrams,
               dd_size(diagrams, simplified) < dd_size(diagrams, relevant) ? simplified : relevant);
    g_hash_table_insert(space->minimised_parts,
                        pool_adopt_bytes(space->pool, g_steal_pointer(&key)),
                        GINT_TO_POINTER(minimised));
    return minimised;
}

TransitionGroup group_minimise(Space *space, const TransitionGroup *group, const bool *read) {
    g_assert(space->has_dont_cares);
    TransitionGroup minimised = *group;
    minimised.parts = g_array_set_size(space->group_parts, group->parts->len);
    FOR_INDEX (part, group->parts->len)
        AT(minimised.parts, Bdd, part) = minimise_part(space, group, part, read);
    return minimised;
}

Bdd relation_image(Space *space, const Relation *relation, Bdd set) {
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd image = BDD_EMPTY;
    FOR_EACH (const TransitionGroup, group, relation->groups)
        image = dd_keep(diagrams, scope, dd_or(diagrams, image, group_image(space, group, set)));
    // From states, each group gives valid codes.
    return space->states == space->codes
               ? image
               : dd_keep(diagrams, scope, dd_and(diagrams, image, space->states));
}

Bdd relation_preimage(Space *space, const Relation *relation, Bdd set, Bdd within) {
    Diagrams *diagrams = space->diagrams;
    Bdd sources = BDD_EMPTY;
    set = space_successor_set(space, set);
    uint32_t scope = dd_scope(diagrams);
    FOR_EACH (const TransitionGroup, group, relation->groups) {
        if (sources != within)
            sources = dd_keep(diagrams, scope,
                              dd_or(diagrams, sources,
                                    dd_and(diagrams, group_preimage(space, group, set), within)));
    }
    return sources;
}
