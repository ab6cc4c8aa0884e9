#include "queries.h"

#include "lengths.h"

enum { MOST_UNBOUNDED_WORK = 150000, LATEST_STAMP = 2, LONGEST_COUNTED = 4 };

static const Term *over_steps(World *world) {
    const Term *now = variable(world, ACTION_STEP);
    const Term *fact = random_atom(world, (Scope){.kinds = FLUENTS});
    const Term *deed = random_deed(world, (Scope){.variables = 1U << X});
    switch (roll(world, 3)) {
    case 0:
        return join(
            world, OP_AT, variable(world, STEP),
            join(world, OP_OR, fact, random_formula(world, random_scope(world, STATE, 20), 1)));
    case 1:
        return join(world, OP_AT, now, join(world, OP_IMPLIES, deed, fact));
    default:
        return join(world, OP_IMPLIES, join(world, OP_AT, now, deed),
                    join(world, OP_AT, join(world, OP_PLUS, now, literal(world, 1)), fact));
    }
}

static bool can_afford_all_lengths(const World *world) {
    return world->state_count * world->state_count * (int)world->transitions->len <
           MOST_UNBOUNDED_WORK;
}

static void choose_start(World *world, Query *query) {
    query->from_initial = *add_start(world, &query->demand);
}

// Returns the states at which the paths are meant to begin.
static States add_first_state(World *world, Query *query) {
    choose_start(world, query);
    int state = random_state(world, query->demand.starts);
    if (query->from_initial || state < 0 || chance(world, 25))
        return query->demand.starts;
    add_condition(&query->demand,
                  stamped(world, 0, describe_state(world, world->states[state], 90)));
    return BIT(state);
}

static void add_goal(World *world, Query *query, States starts) {
    add_condition(&query->demand, join(world, OP_AT, last_step(world), random_goal(world, starts)));
}

// `lengths` is NULL to leave them to the product.
static void write_query(World *world, Query *query, const char *lengths) {
    query->text = format(world, ":- query label :: q%s%s%s%s", lengths ? "; maxstep :: " : "",
                         lengths ? lengths : "", query->from_initial ? "; from :: initial" : "",
                         conditions_text(world, &query->demand, query->demand.count));
}

static Query query_without_lengths(World *world) {
    Query query = {0};
    choose_start(world, &query);
    bool has_goal = can_afford_all_lengths(world) && chance(world, 40);
    if (has_goal) {
        add_condition(&query.demand,
                      join(world, OP_AT, last_step(world), needing_its_step(world, false)));
        query.longest = FOR_EVER;
    }
    EACH (i, has_goal ? 0 : 1 + roll(world, 2)) {
        int step = roll(world, LATEST_STAMP + 1);
        bool is_deed = chance(world, 50);
        const Term *atom = is_deed ? random_deed(world, (Scope){0})
                                   : random_atom(world, (Scope){.kinds = FLUENTS});
        add_condition(&query.demand, stamped(world, step, atom));
        query.shortest = query.longest = MAX(query.longest, step + is_deed);
    }
    write_query(world, &query, NULL);
    return query;
}

Query random_query(World *world) {
    if (chance(world, 8))
        return query_without_lengths(world);
    Query query = {0};
    Demand *demand = &query.demand;
    States starts = add_first_state(world, &query);
    query.shortest = chance(world, 50) ? 0 : roll(world, 4);
    query.longest = can_afford_all_lengths(world) && chance(world, 45) ? FOR_EVER
                    : chance(world, 40)                                ? query.shortest
                                        : query.shortest + 1 + roll(world, 4);
    if (chance(world, 85))
        add_goal(world, &query, starts);
    if (chance(world, 30))
        add_condition(demand, stamped(world, roll(world, LATEST_STAMP + 1),
                                      needing_its_step(world, chance(world, 60))));
    if (chance(world, 12))
        add_condition(demand,
                      join(world, OP_AT, join(world, OP_MINUS, last_step(world), literal(world, 1)),
                           needing_its_step(world, chance(world, 60))));
    if (chance(world, 25))
        add_condition(demand, across_steps(world, literal(world, 0),
                                           chance(world, 60)
                                               ? last_step(world)
                                               : literal(world, roll(world, query.shortest + 1))));
    if (chance(world, 30))
        add_condition(demand, over_steps(world));
    const char *lengths = lengths_text(world, query.shortest, query.longest);
    bool is_overridden = query.shortest == query.longest && chance(world, 20);
    write_query(world, &query, is_overridden ? "5..6" : lengths);
    if (is_overridden)
        query.text = format(world, ":- maxstep :: %s.\n%s", lengths, query.text);
    return query;
}

Query random_length_query(World *world) {
    Query query = {0};
    States starts = add_first_state(world, &query);
    // A late first length lets the numbers in the conditions lie below every length tried.
    query.shortest = chance(world, 35) ? 0 : roll(world, SHORT_LENGTH - 1);
    query.may_be_unknown = is_small(world) && chance(world, 70);
    query.longest = query.may_be_unknown ? FOR_EVER : query.shortest + roll(world, 4);
    if (chance(world, 85))
        add_goal(world, &query, starts);
    EACH (i, 1 + chance(world, 25))
        add_condition(&query.demand, random_length_condition(world, false, query.shortest));
    if (!query.may_be_unknown && query.longest <= LONGEST_COUNTED && chance(world, 30))
        add_condition(&query.demand, random_step_count(world));
    write_query(world, &query, lengths_text(world, query.shortest, query.longest));
    return query;
}

static const Term *describe_states(World *world, States states) {
    const Term *some = join(world, OP_FALSE, NULL, NULL);
    EACH (state, world->state_count) {
        if (states & BIT(state))
            some = join(world, OP_OR, some, describe_state(world, world->states[state], 100));
    }
    return some;
}

Query random_unsolvable_query(World *world) {
    Query query = {.longest = FOR_EVER};
    Demand *demand = &query.demand;
    choose_start(world, &query);
    int state = random_state(world, demand->starts);
    const Term *start = state >= 0 ? describe_state(world, world->states[state], 95)
                                   : random_atom(world, (Scope){.kinds = FLUENTS});
    add_condition(demand, stamped(world, 0, start));
    States starts = demand->starts & states_where_always(world, start);
    States closed = reachable_from(world, starts);
    int outside = chance(world, 50) ? random_state(world, all_states(world) & ~closed) : -1;
    if (outside >= 0)
        add_condition(demand, join(world, OP_AT, last_step(world),
                                   describe_state(world, world->states[outside], 100)));
    else
        add_goal(world, &query, starts);
    query.invariant = chance(world, 70) ? describe_states(world, closed)
                                        : random_formula(world, random_scope(world, STATE, 30), 1);
    query.may_be_unknown = is_small(world) && chance(world, 70);
    if (query.may_be_unknown)
        add_condition(demand, chance(world, 50) ? random_length_test(world, NULL)
                                                : random_length_condition(world, false, 0));
    write_query(world, &query, "any");
    query.text =
        format(world, "%s;\n   invariant: %s", query.text, text_of(world, query.invariant));
    return query;
}

double count_solutions(const World *world, const Query *query, int *length) {
    // Past the fixed stamps, a shortest path repeats no state but for its last step.
    int longest = query->may_be_unknown ? far_length(world)
                  : query->longest == FOR_EVER
                      ? MAX(query->shortest, LATEST_STAMP + 1) + world->state_count + 1
                      : query->longest;
    double count = 0;
    *length = query->shortest;
    while (*length <= longest && (count = count_paths(world, &query->demand, *length)) == 0)
        ++*length;
    return count;
}

bool pose_query(Trial *trial, const Query *query, const char *clauses) {
    // When a bounded query has no solution, the product looks for a longer one, up to the limit.
    trial->length_limit = query->may_be_unknown        ? SHORT_LENGTH
                          : query->longest == FOR_EVER ? AMPLE_LENGTH
                                                       : query->longest + SHORT_LENGTH;
    return pose(trial, "query.q", format(trial->world, "%s%s.\n", query->text, clauses));
}
