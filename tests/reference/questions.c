#include "questions.h"

const char *lengths_text(World *world, int shortest, int longest) {
    return longest == FOR_EVER   ? format(world, "%d..infinity", shortest)
           : longest == shortest ? format(world, "%d", shortest)
                                 : format(world, "%d..%d", shortest, longest);
}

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

const Term *needing_its_step(World *world, bool action) {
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

void check_trace(Trial *trial, const Demand *demand, int length) {
    Path path;
    if (read_path(trial, json_array_get(json_object_get(trial->answer, "traces"), 0), &path))
        require(trial,
                number_field(trial->answer, "length") == length && path.length == length &&
                    path.loop < 0 && (demand->starts & BIT(path.states[0])) &&
                    path_meets(demand, path.steps, length),
                "expected a trace of length %d that meets the conditions", length);
}
