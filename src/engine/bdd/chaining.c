// Chaining applies each transition group to everything found so far, until it adds nothing, and
// then takes the next group. These sets are usually much smaller BDDs than the layers of a
// breadth-first search. After any progress it returns to tier 0 before trying a higher tier, since
// the small groups often leave the large ones little to do.
#include "engine/bdd/chaining.h"

#include "engine/bdd/tuning.h"

// A group that enlarged the set, and the set before it did.
typedef struct {
    const TransitionGroup *group;
    Bdd before;
} ChainStep;

typedef struct {
    Space *space;
    const Relation *relation;
    bool forward;
    Bdd within;
    Bdd focus, wanted; // it may stop once it has all of `focus`, or any of `wanted`
    uint64_t last_work;
    bool is_optional;    // at the limit on rounds it gives up, and leaves the space running
    uint32_t most_nodes; // of the set; 0: any number
    Bdd set;
    Bdd arbitrary;  // the cube of the bits whose next values cannot be chosen; or BDD_EMPTY
    Bdd successors; // for a backward search: the states that a transition may lead to
    bool *support;  // with don't-cares: the support of `successors`
    uint32_t size;  // with don't-cares: the nodes of `set`
    Bdd abstracted,
        found_before; // for under_approximate; else BDD_EMPTY
    GArray *steps;    // of ChainStep; NULL unless a path is wanted
} Chaining;

static void set_reached(Chaining *chaining, Bdd set) {
    Space *space = chaining->space;
    chaining->set = set;
    if (chaining->forward || !space->has_dont_cares) {
        chaining->successors = chaining->arbitrary == BDD_EMPTY
                                   ? set
                                   : dd_for_all(space->diagrams, set, chaining->arbitrary);
        return;
    }
    chaining->size = dd_size(space->diagrams, set);
    chaining->successors = space_successor_set(space, set);
    memset(chaining->support, 0, space->diagrams->variable_count);
    dd_mark_support(space->diagrams, chaining->successors, chaining->support);
}

static bool is_finished(const Chaining *chaining) {
    Diagrams *diagrams = chaining->space->diagrams;
    return chaining->set == chaining->within || space_stopped(chaining->space) ||
           dd_meets(diagrams, chaining->wanted, chaining->set) ||
           (chaining->focus != BDD_EMPTY && dd_includes(diagrams, chaining->set, chaining->focus));
}

// Returns whether the set changed.
static bool apply_group(Chaining *chaining, const TransitionGroup *group) {
    Space *space = chaining->space;

    TransitionGroup minimised = space->has_dont_cares && !chaining->forward
                                    ? group_minimise(space, group, chaining->support)
                                    : *group;
    Bdd found = chaining->forward ? group_image(space, group, chaining->set)
                                  : group_preimage(space, &minimised, chaining->successors);
    Bdd grown =
        dd_or(space->diagrams, chaining->set, dd_and(space->diagrams, found, chaining->within));
    if (grown != chaining->set && chaining->abstracted != BDD_EMPTY)
        grown = dd_for_all(space->diagrams, grown, chaining->abstracted);
    if (grown == chaining->set)
        return false;
    if (chaining->steps) {
        APPEND(
            chaining->steps, ChainStep, group,
            dd_pin(space->diagrams, dd_or(space->diagrams, chaining->set, chaining->found_before)));
    }
    set_reached(chaining, grown);
    return true;
}

static bool should_give_up(const Chaining *chaining, int64_t rounds) {
    return chaining->space->diagrams->work->spent > chaining->last_work ||
           (chaining->most_nodes > 0 && chaining->size > chaining->most_nodes) ||
           (chaining->is_optional && rounds >= space_most_rounds(chaining->space));
}

// Returns false if it gives up.
static bool chain(Chaining *chaining) {
    Diagrams *diagrams = chaining->space->diagrams;
    const GPtrArray *groups = chaining->relation->groups;
    g_autofree bool *support = g_new0(bool, diagrams->variable_count + 1);
    chaining->support = support;
    set_reached(chaining, chaining->set);
    uint32_t scope = dd_scope(diagrams);
    bool grew = false;
    bool finished = is_finished(chaining);
    int64_t rounds = 0;
    for (uint32_t next = 0; next < groups->len && !finished;) {
        if (should_give_up(chaining, rounds))
            return false;
        uint32_t tier = ((const TransitionGroup *)groups->pdata[next])->tier;
        bool progress = apply_group(chaining, groups->pdata[next]);
        next += !progress;
        grew |= progress;
        finished = progress ? is_finished(chaining) || !space_count_round(chaining->space, &rounds)
                            : space_stopped(chaining->space);
        if (grew &&
            (next == groups->len || ((const TransitionGroup *)groups->pdata[next])->tier != tier)) {
            next = 0;
            grew = false;
        }
        dd_leave(diagrams, scope, (const Bdd[]){chaining->set, chaining->successors}, 2);
    }
    return true;
}

// An under-approximation by universal abstraction: keeps only the states that are in the set for
// all values of the `abstracted` variables. If the goal can be reached without regard to one
// complex part of the system, such as the order of a queue, this finds that without representing
// the part. The result is dropped if it exceeds `most_nodes`.
static void under_approximate(Chaining *chaining, Bdd abstracted, uint32_t most_nodes) {
    Diagrams *diagrams = chaining->space->diagrams;
    uint32_t steps = chaining->steps ? chaining->steps->len : 0;
    Chaining approximation = *chaining;
    approximation.set = dd_for_all(diagrams, chaining->set, abstracted);
    approximation.abstracted = abstracted;
    approximation.found_before = chaining->set;
    approximation.most_nodes = most_nodes;
    if (chain(&approximation))
        chaining->set = dd_or(diagrams, chaining->set, approximation.set);
    else if (chaining->steps)
        g_array_set_size(chaining->steps, steps);
}

// With don't-cares, a set that grows large is first under-approximated, by abstracting each of the
// families that account for most of its nodes. The exact search then goes on from there.
static bool chain_backward(Chaining *chaining) {
    Space *space = chaining->space;
    if (!space->has_dont_cares)
        return chain(chaining);
    g_assert(!chaining->forward);
    uint32_t small =
        (uint32_t)MIN(space_forward_work(space) / FORWARD_WORK_PER_SMALL_NODE + 1, SMALL_SET) +
        dd_size(space->diagrams, chaining->within);
    chaining->most_nodes = small;
    if (chain(chaining))
        return true;
    g_autoptr(GArray) families = heaviest_families(space, chaining->set, MOST_APPROXIMATIONS);
    for (uint32_t i = 0; i < families->len && !is_finished(chaining); i++)
        under_approximate(chaining, AT(families, Bdd, i), APPROXIMATION_GROWTH * small);
    chaining->most_nodes = 0;
    return chain(chaining);
}

static Chaining forward_chaining(Space *space, const Relation *relation, Bdd set, uint64_t budget) {
    return (Chaining){.space = space,
                      .relation = relation,
                      .forward = true,
                      .within = space->states,
                      .last_work = space_work_after(space, budget),
                      .set = set};
}

bool relation_try_reach(Space *space, const Relation *relation, Bdd *set, uint64_t budget) {
    Chaining chaining = forward_chaining(space, relation, *set, budget);
    chaining.is_optional = true;
    bool ended = chain(&chaining);
    *set = chaining.set;
    return ended;
}

Bdd relation_bound_reach(Space *space, const Relation *relation, Bdd set) {
    if (relation_try_reach(space, relation, &set, space_forward_work(space)))
        return set;
    space_use_dont_cares(space);
    return BDD_FULL;
}

Bdd relation_reach(Space *space, const Relation *relation, Bdd set, Bdd wanted) {
    Chaining chaining = forward_chaining(space, relation, set, UINT64_MAX);
    chaining.wanted = wanted;
    chain(&chaining);
    return chaining.set;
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

    g_autoptr(GArray) families = heaviest_families(space, closed, UINT32_MAX);
    FOR_INDEX (i, families->len) {
        Bdd weaker = dd_and_exists(diagrams, closed, BDD_FULL, AT(families, Bdd, i));
        if (is_inductive(space, relation, weaker, excluded))
            closed = weaker;
    }
    return closed;
}

Bdd relation_reach_back(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd focus) {
    Chaining chaining = {.space = space,
                         .relation = relation,
                         .within = within,
                         .focus = focus,
                         .last_work = UINT64_MAX,
                         .set = set};
    chain_backward(&chaining);
    return chaining.set;
}

Bdd relation_attractor(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd arbitrary) {
    g_assert(!space->has_dont_cares);
    Chaining chaining = {.space = space,
                         .relation = relation,
                         .within = within,
                         .last_work = UINT64_MAX,
                         .set = set,
                         .arbitrary = arbitrary};
    chain(&chaining);
    return chaining.set;
}

Outcome relation_find_groups(Space *space, const Relation *relation, PathSearch sought,
                             GPtrArray *path) {
    Diagrams *diagrams = space->diagrams;
    Bdd from = sought.from;
    Bdd to = sought.to;
    g_autoptr(GArray) steps = ARRAY_OF(ChainStep);
    Chaining chaining = {.space = space,
                         .relation = relation,
                         .within = dd_or(diagrams, sought.within, to),
                         .wanted = from,
                         .last_work = space_work_after(space, sought.budget),
                         .set = to,
                         .steps = steps};
    uint32_t scope = dd_scope(diagrams);
    bool ended = chain_backward(&chaining);
    Bdd here = dd_and(diagrams, from, chaining.set);
    Outcome outcome = here != BDD_EMPTY ? OUTCOME_FOUND : ended ? OUTCOME_NONE : OUTCOME_UNKNOWN;
    // Replays the search in reverse. If no path was found, `here` is empty from the start.
    for (uint32_t i = steps->len; here != BDD_EMPTY && i-- > 0;) {
        ChainStep step = AT(steps, ChainStep, i);
        if (!dd_meets(diagrams, here, step.before)) {
            here = dd_and(diagrams, group_image(space, step.group, here), space->states);
            list_add(path, step.group);
        }
        here = dd_and(diagrams, here, step.before);
    }
    dd_leave(diagrams, scope, NULL, 0);
    return space_stopped(space) ? OUTCOME_UNKNOWN : outcome;
}
