#include "questions.h"

enum { MOST_UNBOUNDED_WORK = 150000, LATEST_STAMP = 2 };

const Term *stamped(World *world, int step, const Term *formula) {
    return join(world, OP_AT, literal(world, step), formula);
}

const Term *last_step(World *world) {
    return join(world, OP_MAXSTEP, NULL, NULL);
}

void add_condition(Demand *demand, const Term *condition) {
    demand->conditions[demand->count++] = condition;
}

Scope random_scope(World *world, unsigned kinds, int variable_percent) {
    return (Scope){.kinds = kinds,
                   .variables = chance(world, variable_percent) ? 1U << X | 1U << Y | 1U << N : 0};
}

// Begins with an atom that is not negated, so it is plainly false where its step does not exist.
static const Term *needing_its_step(World *world, bool action) {
    const Family *family = random_family(world, (Scope){.kinds = FLUENTS}, NULL);
    int value = family->domain->values[1 + roll(world, family->domain->size - 1)];
    const Term *atom = action ? random_deed(world, (Scope){0})
                              : plain_atom(world, family, roll(world, family->instances), value);
    if (chance(world, 60))
        return atom;
    return join(world, OP_AND, atom,
                random_formula(world, random_scope(world, action ? ANYTHING : STATE, 15), 1));
}

const Term *across_steps(World *world, const Term *early, const Term *late) {
    Scope scope = {.kinds = FLUENTS};
    if (chance(world, 40)) {
        const Term *subject = random_constant(world, scope, random_family(world, scope, NULL));
        if (subject->family->domain->values[subject->family->domain->size - 1] != NONE)
            return join(world, chance(world, 70) ? OP_UNEQUAL : OP_EQUAL,
                        join(world, OP_AT, early, subject), join(world, OP_AT, late, subject));
    }
    const Term *first = join(world, OP_AT, early, random_atom(world, scope));
    return join(world, (Op)(OP_OR + roll(world, 3)), first,
                join(world, OP_AT, late, random_atom(world, scope)));
}

static const Term *over_steps(World *world, bool is_bounded) {
    const Term *now = variable(world, ACTION_STEP);
    const Term *fact = random_atom(world, (Scope){.kinds = FLUENTS});
    const Term *deed = random_deed(world, (Scope){.variables = 1U << X});
    switch (roll(world, is_bounded ? 4 : 3)) {
    case 0:
        return join(
            world, OP_AT, variable(world, STEP),
            join(world, OP_OR, fact, random_formula(world, random_scope(world, STATE, 20), 1)));
    case 1:
        return join(world, OP_AT, now, join(world, OP_IMPLIES, deed, fact));
    case 2:
        return join(world, OP_IMPLIES, join(world, OP_AT, now, deed),
                    join(world, OP_AT, join(world, OP_PLUS, now, literal(world, 1)), fact));
    default:
        return make(world, (Term){.op = OP_SOME,
                                  .number = STEP,
                                  .left = join(world, OP_AT, variable(world, STEP), fact)});
    }
}

// Mostly a state among the last to be reached, so that plans are not all trivial.
const Term *random_goal(World *world, States starts) {
    States reached = starts;
    States frontier = starts;
    for (States next; (next = successors(world, frontier) & ~reached) && chance(world, 90);) {
        frontier = next;
        reached |= next;
    }
    int state = random_state(world, chance(world, 75) ? frontier : all_states(world));
    return state >= 0 && chance(world, 80)
               ? describe_state(world, world->states[state], 90)
               : random_formula(world, random_scope(world, STATE, 20), 2);
}

const char *add_start(World *world, Demand *demand) {
    demand->starts = all_states(world);
    if (chance(world, 50))
        return "";
    demand->starts = world->initial;
    return "; from :: initial";
}

const char *conditions_text(World *world, const Demand *demand, int count) {
    const char *text = "";
    EACH (i, count) {
        const Term *condition = demand->conditions[i];
        text = condition->op == OP_AT
                   ? format(world, "%s;\n   %s: %s", text, text_of(world, condition->left),
                            text_of(world, condition->right))
                   : format(world, "%s;\n   %s", text, text_of(world, condition));
    }
    return text;
}

Query random_query(World *world) {
    Query query = {0};
    Demand *demand = &query.demand;
    const char *from = add_start(world, demand);
    States starts = demand->starts;
    int state = random_state(world, starts);
    if (!*from && state >= 0 && chance(world, 75)) {
        add_condition(demand, stamped(world, 0, describe_state(world, world->states[state], 90)));
        starts = BIT(state);
    }
    int work = world->state_count * world->state_count * (int)world->transitions->len;
    query.shortest = chance(world, 50) ? 0 : roll(world, 4);
    query.longest = work < MOST_UNBOUNDED_WORK && chance(world, 45) ? FOR_EVER
                    : chance(world, 40)                             ? query.shortest
                                        : query.shortest + 1 + roll(world, 4);
    if (chance(world, 85))
        add_condition(demand, join(world, OP_AT, last_step(world), random_goal(world, starts)));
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
        add_condition(demand, over_steps(world, query.longest != FOR_EVER && query.longest <= 4));
    const char *lengths = query.longest == FOR_EVER ? format(world, "%d..infinity", query.shortest)
                          : query.longest == query.shortest
                              ? format(world, "%d", query.shortest)
                              : format(world, "%d..%d", query.shortest, query.longest);
    query.text = format(world, ":- query maxstep :: %s%s%s.\n", lengths, from,
                        conditions_text(world, demand, demand->count));
    return query;
}

double count_solutions(const World *world, const Query *query, int *length) {
    // Past the fixed stamps, a shortest path repeats no state but for its last step.
    int longest = query->longest == FOR_EVER
                      ? MAX(query->shortest, LATEST_STAMP + 1) + world->state_count + 1
                      : query->longest;
    double count = 0;
    *length = query->shortest;
    while (*length <= longest && (count = count_paths(world, &query->demand, *length)) == 0)
        ++*length;
    return count;
}

void check_trace(Trial *trial, const Demand *demand, int length) {
    Path path;
    if (read_path(trial, json_array_get(json_object_get(trial->answer, "traces"), 0), &path))
        require(trial,
                number_field(trial->answer, "length") == length && path.length == length &&
                    path.loop < 0 && (demand->starts & BIT(path.states[0])) &&
                    path_meets(demand, path.steps, length),
                "expected a trace of length %d that meets the conditions", length);
}
