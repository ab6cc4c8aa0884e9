// Each move is applied to all that the moves before it found, until it finds no more; such sets are
// far smaller than the layers of a breadth-first search. Dearer moves wait until the cheaper ones
// are spent, as those often leave them little to do.
#include "engine/bdd/chaining.h"

#include "engine/bdd/dont_cares.h"
#include "engine/bdd/families.h"

#include <string.h>

enum { SMALL_SET = 512, WORK_PER_NODE_OF_ROOM = 4000, MOST_SKETCHES = 3, SKETCH_ROOM = 32 };

// A move that changed the set.
typedef struct {
    const TransitionGroup *move;
    Bdd before;
} Stride;

typedef struct {
    Space *space;
    const Relation *relation;
    bool forward;
    Bdd within;
    Bdd focus, wanted; // it may stop once it has all of the one, or any of the other
    uint64_t last_work;
    bool is_optional;    // at the limit on rounds it gives up, and leaves the space running
    uint32_t most_nodes; // of the set; 0: any number
    Bdd set;
    Bdd arrivals;  // see space_arrivals
    bool *support; // the BDD variables that those depend on
    uint32_t size;
    Bdd ignored, besides; // of a sketch: a cube, and what was found before; else BDD_EMPTY
    GArray *strides;      // NULL unless they are to be kept
} Growth;

static bool changes_any(const TransitionGroup *move, const bool *bits) {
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
    if (space->has_dont_cares && !growth->forward && growth->size < SMALL_SET &&
        dd_includes(diagrams, dd_or(diagrams, set, dd_xor(diagrams, growth->within, BDD_FULL)),
                    space->states))
        set = growth->within;
    growth->set = set;
    growth->arrivals = growth->forward ? set : space_arrivals(space, set);
    memset(growth->support, 0, diagrams->variable_count);
    dd_mark_support(diagrams, growth->arrivals, growth->support);
}

static bool is_finished(const Growth *growth) {
    Diagrams *diagrams = growth->space->diagrams;
    return growth->set == growth->within || space_stopped(growth->space) ||
           dd_meets(diagrams, growth->wanted, growth->set) ||
           (growth->focus != BDD_EMPTY && dd_includes(diagrams, growth->set, growth->focus));
}

// Returns whether the set changed.
static bool try_move(Growth *growth, const TransitionGroup *move) {
    Space *space = growth->space;
    if (growth->arrivals == growth->set && !changes_any(move, growth->support))
        return false;
    TransitionGroup lean = space->has_dont_cares && !growth->forward
                               ? minimised_group(space, move, growth->support)
                               : *move;
    Bdd found = growth->forward ? group_image(space, move, growth->set)
                                : group_preimage(space, &lean, growth->arrivals, growth->within);
    Bdd grown = dd_or(space->diagrams, growth->set, dd_and(space->diagrams, found, growth->within));
    if (grown != growth->set && growth->ignored != BDD_EMPTY)
        grown = dd_for_all(space->diagrams, grown, growth->ignored);
    if (grown == growth->set)
        return false;
    if (growth->strides) {
        Stride stride = {
            move, dd_pin(space->diagrams, dd_or(space->diagrams, growth->set, growth->besides))};
        g_array_append_val(growth->strides, stride);
    }
    grow_to(growth, grown);
    return true;
}

static bool should_give_up(const Growth *growth, int64_t rounds) {
    return growth->space->diagrams->work->spent > growth->last_work ||
           (growth->most_nodes > 0 && growth->size > growth->most_nodes) ||
           (growth->is_optional && rounds >= space_most_rounds(growth->space));
}

// Returns false if it gives up.
static bool chain(Growth *growth) {
    Diagrams *diagrams = growth->space->diagrams;
    const GPtrArray *groups = growth->relation->groups;
    g_autofree bool *support = g_new0(bool, diagrams->variable_count + 1);
    growth->support = support;
    grow_to(growth, growth->set);
    uint32_t scope = dd_scope(diagrams);
    bool grew = false;
    bool finished = is_finished(growth);
    int64_t rounds = 0;
    for (uint32_t next = 0; next < groups->len && !finished;) {
        if (should_give_up(growth, rounds))
            return false;
        uint32_t tier = ((const TransitionGroup *)groups->pdata[next])->tier;
        bool progress = try_move(growth, groups->pdata[next]);
        next += !progress;
        grew |= progress;
        finished = progress ? is_finished(growth) || !space_count_round(growth->space, &rounds)
                            : space_stopped(growth->space);
        if (grew &&
            (next == groups->len || ((const TransitionGroup *)groups->pdata[next])->tier != tier)) {
            next = 0;
            grew = false;
        }
        dd_leave(diagrams, scope, (const Bdd[]){growth->set, growth->arrivals}, 2);
    }
    return true;
}

// Keeps only the states that are in the set whatever the values of the `ignored` variables. A way
// to the goal that has no need of an intricate part of the system is so found without going through
// it.
static void sketch(Growth *growth, Bdd ignored, uint32_t most_nodes) {
    Diagrams *diagrams = growth->space->diagrams;
    uint32_t strides = growth->strides ? growth->strides->len : 0;
    Growth thin = *growth;
    thin.set = dd_for_all(diagrams, growth->set, ignored);
    thin.ignored = ignored;
    thin.besides = growth->set;
    thin.most_nodes = most_nodes;
    if (chain(&thin))
        growth->set = dd_or(diagrams, growth->set, thin.set);
    else if (growth->strides)
        g_array_set_size(growth->strides, strides);
}

// In a loosened space, a set that grows large is first sketched without the families that make it
// so.
static bool chain_backward(Growth *growth) {
    Space *space = growth->space;
    if (!space->has_dont_cares)
        return chain(growth);
    uint32_t small =
        (uint32_t)MIN(space_forward_work(space) / WORK_PER_NODE_OF_ROOM + 1, SMALL_SET) +
        dd_size(space->diagrams, growth->within);
    growth->most_nodes = small;
    if (chain(growth))
        return true;
    g_autoptr(GArray) families = heaviest_families(space, growth->set, MOST_SKETCHES);
    for (uint32_t i = 0; i < families->len && !is_finished(growth); i++)
        sketch(growth, AT(families, Bdd, i), SKETCH_ROOM * small);
    growth->most_nodes = 0;
    return chain(growth);
}

static Growth forward_growth(Space *space, const Relation *relation, Bdd set, uint64_t budget) {
    return (Growth){.space = space,
                    .relation = relation,
                    .forward = true,
                    .within = space->states,
                    .last_work = space_work_after(space, budget),
                    .set = set};
}

bool relation_try_reach(Space *space, const Relation *relation, Bdd *set, uint64_t budget) {
    Growth growth = forward_growth(space, relation, *set, budget);
    growth.is_optional = true;
    bool ended = chain(&growth);
    *set = growth.set;
    return ended;
}

Bdd relation_reach(Space *space, const Relation *relation, Bdd set, Bdd wanted) {
    Growth growth = forward_growth(space, relation, set, UINT64_MAX);
    growth.wanted = wanted;
    chain(&growth);
    return growth.set;
}

static bool is_inductive(Space *space, const Relation *relation, Bdd set, Bdd excluded) {
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd states = dd_and(diagrams, set, space->states);
    bool is_closed = !dd_meets(diagrams, set, excluded);
    for (uint32_t i = 0; is_closed && i < relation->groups->len; i++)
        is_closed =
            dd_includes(diagrams, set,
                        dd_and(diagrams, group_image(space, relation->groups->pdata[i], states),
                               space->states));
    dd_leave(diagrams, scope, NULL, 0);
    return is_closed;
}

Bdd relation_weaken(Space *space, const Relation *relation, Bdd closed, Bdd excluded) {
    Diagrams *diagrams = space->diagrams;
    if (dd_size(diagrams, closed) < SMALL_SET)
        return closed;
    Bdd safe = dd_simplify(diagrams, dd_xor(diagrams, excluded, BDD_FULL), space->states);
    if (is_inductive(space, relation, safe, excluded))
        return safe;
    g_autoptr(GArray) families = heaviest_families(space, closed, UINT32_MAX);
    FOR_INDEX (i, families->len) {
        Bdd weaker = dd_and_exists(diagrams, closed, BDD_FULL, AT(families, Bdd, i));
        if (is_inductive(space, relation, weaker, excluded))
            closed = weaker;
    }
    return closed;
}

Bdd relation_reach_back(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd focus) {
    Growth growth = {.space = space,
                     .relation = relation,
                     .within = within,
                     .focus = focus,
                     .last_work = UINT64_MAX,
                     .set = set};
    chain_backward(&growth);
    return growth.set;
}

Outcome relation_find_groups(Space *space, const Relation *relation, PathSearch sought,
                             GPtrArray *path) {
    Diagrams *diagrams = space->diagrams;
    Bdd from = sought.from;
    Bdd to = sought.to;
    g_autoptr(GArray) strides = ARRAY_OF(Stride);
    Growth growth = {.space = space,
                     .relation = relation,
                     .within = dd_or(diagrams, sought.within, to),
                     .wanted = from,
                     .last_work = space_work_after(space, sought.budget),
                     .set = to,
                     .strides = strides};
    uint32_t scope = dd_scope(diagrams);
    bool ended = chain_backward(&growth);
    Bdd here = dd_and(diagrams, from, growth.set);
    Outcome outcome = here != BDD_EMPTY ? OUTCOME_FOUND : ended ? OUTCOME_NONE : OUTCOME_UNKNOWN;
    for (uint32_t i = strides->len; outcome == OUTCOME_FOUND && i-- > 0;) {
        Stride stride = AT(strides, Stride, i);
        if (!dd_meets(diagrams, here, stride.before)) {
            here = dd_and(diagrams, group_image(space, stride.move, here), space->states);
            list_add(path, stride.move);
        }
        here = dd_and(diagrams, here, stride.before);
    }
    dd_leave(diagrams, scope, NULL, 0);
    return space_stopped(space) ? OUTCOME_UNKNOWN : outcome;
}
