#include "engine/bdd/relation.h"

#include "engine/bdd/dont_cares.h"

enum { LARGEST_CLUSTER = 4000, SMALLEST_TIER = 512 };

const Change *disjunct_change(Space *space, const Disjunct *disjunct) {
    Pool *pool = space->pool;
    g_autoptr(GBytes) key =
        g_bytes_new(disjunct->changed->data, disjunct->changed->len * sizeof(uint32_t));
    Change *change = g_hash_table_lookup(space->changes, key);
    if (change)
        return change;
    change = POOL_NEW(pool, Change);
    *change = (Change){disjunct->changed, pool_array(pool, sizeof(uint32_t)),
                       pool_array(pool, sizeof(uint32_t)), NULL};
    FOR_INDEX (i, disjunct->changed->len) {
        space_add_bits(space, indices_at(disjunct->changed, i), 0, change->current);
        space_add_bits(space, indices_at(disjunct->changed, i), 1, change->next);
    }
    change->to_next = dd_renaming(space->diagrams, change->current, change->next);
    g_hash_table_insert(space->changes,
                        pool_adopt(pool, g_steal_pointer(&key), (GDestroyNotify)g_bytes_unref),
                        change);
    return change;
}

typedef struct {
    const Space *space;
    uint32_t action;
    const Disjunct *disjunct;
} Setting;

static Lit guard_input(void *context, Node input, Lit own) {
    const Setting *setting = context;
    return disjunct_input(setting->space->system, &setting->space->partition, setting->action,
                          input, own);
}

Lit disjunct_guard(Space *space, Lit guard, uint32_t action) {
    if (lit_is_constant(guard))
        return guard;
    g_autoptr(Pool) scratch = pool_new();
    Setting setting = {space, action, NULL};
    return fold_lit(rewriter_new(scratch, space->system->circuit, guard_input, &setting), guard);
}

// A variable that the piece does not change has no next value of its own.
static Lit unchanged_input(void *context, Node input, Lit own) {
    const Setting *setting = context;
    const System *system = setting->space->system;
    FOR_INDEX (i, input.step == 1 ? setting->disjunct->changed->len : 0) {
        if (indices_at(setting->disjunct->changed, i) == system_variable_of(system, input.atom))
            return own;
    }
    return circuit_input(system->circuit, input.atom, 0);
}

// The piece's conjuncts as a few diagrams. The constraints come first, as they narrow the actions.
static const GArray *disjunct_parts(Space *space, const Disjunct *disjunct) {
    GArray *parts = g_hash_table_lookup(space->parts, disjunct);
    if (parts)
        return parts;
    Diagrams *diagrams = space->diagrams;
    g_autoptr(Pool) scratch = pool_new();
    Setting setting = {space, NO_INDEX, disjunct};
    Fold *rewriter = rewriter_new(scratch, space->system->circuit, unchanged_input, &setting);
    parts = pool_array(space->pool, sizeof(Bdd));
    uint32_t scope = dd_scope(diagrams);
    Bdd cluster = space->events;
    g_autoptr(GArray) conjuncts = g_array_append_vals(
        g_array_copy(disjunct->constraints), disjunct->updates->data, disjunct->updates->len);
    FOR_INDEX (i, space_stopped(space) ? 0 : conjuncts->len) {
        Lit conjunct = fold_lit(rewriter, indices_at(conjuncts, i));
        Bdd part = space_set_within(
            space, conjunct,
            i < disjunct->constraints->len
                ? BDD_FULL
                : space_valid_codes(
                      space, indices_at(disjunct->changed, i - disjunct->constraints->len), 1));
        uint32_t sizes[] = {dd_size(diagrams, cluster), dd_size(diagrams, part)};
        Bdd joined = MAX(sizes[0], sizes[1]) <= LARGEST_CLUSTER || MIN(sizes[0], sizes[1]) <= 1
                         ? dd_and(diagrams, cluster, part)
                         : BDD_FULL;
        bool fits = (joined != BDD_FULL || part == BDD_FULL) &&
                    dd_size(diagrams, joined) <= MAX(LARGEST_CLUSTER, sizes[0] + sizes[1]);
        if (!fits && part != BDD_FULL) {
            dd_pin(diagrams, cluster);
            g_array_append_val(parts, cluster);
        }
        if (part != BDD_FULL)
            cluster = fits ? joined : part;
        dd_keep(diagrams, scope, cluster);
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

// The marked bits are each quantified with the last part that has them, and lose their marks.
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

// A piece that is one diagram needs its actions no more, and can join others that change the same.
static bool merge_move(Space *space, Relation *relation, const Change *change, GArray *parts) {
    Diagrams *diagrams = space->diagrams;
    g_autofree bool *actions = space_mark_events(space, NULL);
    Bdd whole = AT(parts, Bdd, 0) = dd_pin(
        diagrams, dd_and_exists(diagrams, AT(parts, Bdd, 0), BDD_FULL, space_cube(space, actions)));
    for (uint32_t i = relation->groups->len; i-- > 0;) {
        TransitionGroup *move = relation->groups->pdata[i];
        if (move->change != change || move->parts->len > 1)
            continue;
        Bdd joined = dd_or(diagrams, AT(move->parts, Bdd, 0), whole);
        if (dd_size(diagrams, joined) > LARGEST_CLUSTER)
            break;
        AT(move->parts, Bdd, 0) = dd_pin(diagrams, joined);
        return true;
    }
    return whole == BDD_EMPTY;
}

static void add_moves(Space *space, Relation *relation, const Disjunct *disjunct) {
    Circuit *circuit = space->system->circuit;
    Lit guard = LIT_FALSE;
    for (uint32_t i = 0; i < disjunct->actions->len && guard != LIT_TRUE; i++)
        guard =
            circuit_or(circuit, guard,
                       disjunct_guard(space, relation->guard, indices_at(disjunct->actions, i)));
    if (guard == LIT_FALSE)
        return;
    GArray *parts = pool_adopt(space->pool, g_array_copy((GArray *)disjunct_parts(space, disjunct)),
                               (GDestroyNotify)g_array_unref);
    AT(parts, Bdd, 0) = dd_pin(space->diagrams, space_set_within(space, guard, AT(parts, Bdd, 0)));
    const Change *change = disjunct_change(space, disjunct);
    if (parts->len == 1 && merge_move(space, relation, change, parts))
        return;
    TransitionGroup *move = POOL_NEW(space->pool, TransitionGroup);
    *move = (TransitionGroup){.change = change, .parts = parts};
    list_add(relation->groups, move);
}

static uint32_t *find_sole_parts(Space *space, const TransitionGroup *move) {
    const GArray *next = move->change->next;
    uint32_t *sole = POOL_MANY(space->pool, uint32_t, next->len);
    g_autofree bool *met = g_new0(bool, next->len + 1);
    FOR_INDEX (part, move->parts->len > 1 ? move->parts->len : 0) {
        g_autofree bool *used = g_new0(bool, space->diagrams->variable_count + 1);
        dd_mark_support(space->diagrams, AT(move->parts, Bdd, part), used);
        FOR_INDEX (i, next->len) {
            if (!used[indices_at(next, i)])
                continue;
            sole[i] = met[i] ? NO_INDEX : part;
            met[i] = true;
        }
    }
    return sole;
}

static uint32_t tier_of(Space *space, const TransitionGroup *move) {
    uint32_t size = 0;
    FOR_INDEX (i, move->parts->len)
        size += dd_size(space->diagrams, AT(move->parts, Bdd, i));
    return g_bit_storage(size / SMALLEST_TIER * 2 + 1) / 2;
}

static int cheapest_first(gconstpointer left, gconstpointer right) {
    return compare_indices(&(*(const TransitionGroup *const *)left)->tier,
                           &(*(const TransitionGroup *const *)right)->tier);
}

const Relation *relation_of(Space *space, Lit guard) {
    Relation *relation = g_hash_table_lookup(space->relations, GUINT_TO_POINTER(guard));
    if (relation)
        return relation;
    relation = POOL_NEW(space->pool, Relation);
    *relation = (Relation){guard, pool_list(space->pool)};
    uint32_t scope = dd_scope(space->diagrams);
    FOR_EACH (const Disjunct, disjunct, space->partition.disjuncts) {
        if (!space_stopped(space))
            add_moves(space, relation, disjunct);
        dd_leave(space->diagrams, scope, NULL, 0);
    }

    FOR_EACH (TransitionGroup, move, relation->groups) {
        move->tier = tier_of(space, move);
        move->sole_part = find_sole_parts(space, move);
        g_autofree bool *earlier = space_mark_events(space, move->change->current);
        g_autofree bool *later = space_mark_events(space, move->change->next);
        move->forward = schedule(space, move->parts, earlier);
        move->backward = schedule(space, move->parts, later);
    }
    dd_leave(space->diagrams, scope, NULL, 0);
    g_ptr_array_sort(relation->groups, cheapest_first);
    g_hash_table_insert(space->relations, GUINT_TO_POINTER(guard), relation);
    return relation;
}

static Bdd apply_parts(Diagrams *diagrams, const TransitionGroup *move, const GArray *cubes,
                       Bdd set) {
    uint32_t scope = dd_scope(diagrams);
    FOR_INDEX (i, move->parts->len)
        set = dd_keep(diagrams, scope,
                      dd_and_exists(diagrams, set, AT(move->parts, Bdd, i), AT(cubes, Bdd, i)));
    return set;
}

Bdd disjunct_outline(Space *space, const Disjunct *disjunct, Bdd from, Bdd to, const bool *kept) {
    g_autoptr(GArray) dropped = indices_new();
    FOR_INDEX (i, disjunct->changed->len) {
        if (!kept[indices_at(disjunct->changed, i)])
            space_add_bits(space, indices_at(disjunct->changed, i), 1, dropped);
    }
    g_autofree bool *marks = space_mark_bits(space, dropped);
    g_autoptr(GArray) parts = g_array_copy((GArray *)disjunct_parts(space, disjunct));
    Bdd later = dd_rename(space->diagrams, to, disjunct_change(space, disjunct)->to_next);
    g_array_append_val(parts, later);
    return apply_parts(space->diagrams, &(TransitionGroup){.parts = parts},
                       schedule(space, parts, marks), from);
}

Bdd group_image(Space *space, const TransitionGroup *move, Bdd set) {
    return dd_rename(space->diagrams, apply_parts(space->diagrams, move, move->forward, set),
                     space->to_current);
}

Bdd group_preimage(Space *space, const TransitionGroup *move, Bdd set, Bdd within) {
    set = dd_rename(space->diagrams, set, move->change->to_next);
    // With several parts, what lies between them is kept small by narrowing first.
    return apply_parts(space->diagrams, move, move->backward,
                       move->parts->len > 1 ? dd_and(space->diagrams, set, within) : set);
}

Bdd relation_image(Space *space, const Relation *relation, Bdd set) {
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd image = BDD_EMPTY;
    FOR_EACH (const TransitionGroup, move, relation->groups)
        image = dd_keep(diagrams, scope, dd_or(diagrams, image, group_image(space, move, set)));
    return dd_keep(diagrams, scope, dd_and(diagrams, image, space->states));
}

Bdd relation_preimage(Space *space, const Relation *relation, Bdd set, Bdd within) {
    Diagrams *diagrams = space->diagrams;
    Bdd sources = BDD_EMPTY;
    set = space_arrivals(space, set);
    uint32_t scope = dd_scope(diagrams);
    FOR_EACH (const TransitionGroup, move, relation->groups) {
        if (sources != within)
            sources =
                dd_keep(diagrams, scope,
                        dd_or(diagrams, sources,
                              dd_and(diagrams, group_preimage(space, move, set, within), within)));
    }
    return sources;
}
