// Each move is applied to all that the moves before it found, until it finds no more; such sets are
// far smaller than the layers of a breadth-first search. Dearer moves wait until the cheaper ones
// are spent, as those often leave them little to do.
#include "engine/saturation.h"

enum { ENCLOSING_WORK = 2000000, SMALL_SET = 512 };

uint64_t relation_enclosing_work = ENCLOSING_WORK;

typedef struct {
    Space *space;
    const Relation *relation;
    bool forward;
    Bdd within, focus;

    Bdd set;
    Bdd arrivals; // see space_arrivals
    uint32_t size;
    bool *support; // the BDD variables that those depend on
} Growth;

static bool changes_any(const Move *move, const bool *bits) {
    FOR_INDEX (i, move->change->current->len) {
        if (bits[indices_at(move->change->current, i)])
            return true;
    }
    return false;
}

static void grow_to(Growth *growth, Bdd set) {
    Space *space = growth->space;
    Diagrams *diagrams = space->diagrams;
    growth->size = dd_size(diagrams, set);
    // What lies outside the states does not matter, so a set that has all of them is complete.
    if (space->is_loose && !growth->forward && growth->size < SMALL_SET &&
        dd_minus(diagrams, dd_and(diagrams, space->states, growth->within), set) == BDD_EMPTY)
        set = growth->within;
    growth->set = set;
    growth->arrivals = growth->forward ? set : space_arrivals(space, set);
    memset(growth->support, 0, diagrams->variable_count);
    dd_mark_support(diagrams, growth->arrivals, growth->support);
}

static bool is_finished(const Growth *growth) {
    if (growth->set == growth->within || space_stopped(growth->space))
        return true;
    return growth->focus != BDD_EMPTY &&
           dd_and(growth->space->diagrams, growth->focus, growth->set) == growth->focus;
}

// Outside the states a move's updates can clash in intricate ways, which would find their way into
// the set. So those that the set does not depend on are dropped, and the rest tidied.
static Bdd loose_preimage(Growth *growth, const Move *move) {
    Space *space = growth->space;
    Diagrams *diagrams = space->diagrams;
    g_autofree bool *unread = g_new0(bool, diagrams->variable_count + 1);
    FOR_INDEX (i, move->change->next->len)
        unread[indices_at(move->change->next, i)] =
            !growth->support[indices_at(move->change->current, i)];
    Bdd relevant =
        dd_and_exists(diagrams, AT(move->parts, Bdd, 0), BDD_FULL, space_cube(space, unread));
    gpointer known = NULL;
    if (!g_hash_table_lookup_extended(space->tidied, GINT_TO_POINTER(relevant), NULL, &known)) {
        Bdd tidy = dd_simplify(diagrams, relevant, space->states);
        known = GINT_TO_POINTER(dd_pin(
            diagrams, dd_size(diagrams, tidy) < dd_size(diagrams, relevant) ? tidy : relevant));
        g_hash_table_insert(space->tidied, GINT_TO_POINTER(dd_pin(diagrams, relevant)), known);
    }
    return dd_and_exists(diagrams, dd_rename(diagrams, growth->arrivals, move->change->to_next),
                         GPOINTER_TO_INT(known), AT(move->backward, Bdd, 0));
}

// Returns whether the set grew.
static bool try_move(Growth *growth, const Move *move) {
    Space *space = growth->space;
    if (growth->arrivals == growth->set && !changes_any(move, growth->support))
        return false;
    Bdd found = BDD_EMPTY;
    if (growth->forward)
        found = move_image(space, move, growth->set);
    else if (space->is_loose && move->parts->len == 1)
        found = loose_preimage(growth, move);
    else
        found = move_preimage(space, move, growth->arrivals, growth->within);
    Bdd grown = dd_or(space->diagrams, growth->set, dd_and(space->diagrams, found, growth->within));
    if (grown == growth->set)
        return false;
    grow_to(growth, grown);
    return true;
}

// Returns false if the budget runs out.
static bool saturate(Growth *growth, uint64_t budget) {
    Diagrams *diagrams = growth->space->diagrams;
    const GPtrArray *moves = growth->relation->moves;
    uint32_t scope = dd_scope(diagrams);
    uint64_t started = diagrams->work->spent;
    g_autofree bool *support = g_new0(bool, diagrams->variable_count + 1);
    growth->support = support;
    grow_to(growth, growth->set);
    bool grew = false;
    bool finished = is_finished(growth);
    for (uint32_t next = 0; next < moves->len && !finished;) {
        if (diagrams->work->spent - started > budget)
            return false;
        uint32_t tier = ((const Move *)moves->pdata[next])->tier;
        bool progress = try_move(growth, moves->pdata[next]);
        next += !progress;
        grew |= progress;
        finished = progress ? is_finished(growth) : space_stopped(growth->space);
        if (grew && (next == moves->len || ((const Move *)moves->pdata[next])->tier != tier)) {
            next = 0;
            grew = false;
        }
        dd_leave(diagrams, scope, (const Bdd[]){growth->set, growth->arrivals}, 2);
    }
    return true;
}

Bdd relation_reach(Space *space, const Relation *relation, Bdd set) {
    Growth growth = {
        .space = space, .relation = relation, .forward = true, .within = space->states, .set = set};
    saturate(&growth, UINT64_MAX);
    return growth.set;
}

Bdd relation_enclose(Space *space, const Relation *relation, Bdd set) {
    Growth growth = {
        .space = space, .relation = relation, .forward = true, .within = space->states, .set = set};
    if (saturate(&growth, relation_enclosing_work))
        return growth.set;
    space_loosen(space);
    return BDD_FULL;
}

Bdd relation_reach_back(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd focus) {
    Growth growth = {
        .space = space, .relation = relation, .within = within, .focus = focus, .set = set};
    saturate(&growth, UINT64_MAX);
    return growth.set;
}
