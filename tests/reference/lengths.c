#include "lengths.h"

#include "questions.h"

enum {
    LARGEST_NUMBER = 7,
    LARGEST_MODULUS = 3,
    MOST_SMALL_STATES = 16,
    MOST_SMALL_TRANSITIONS = 200
};

bool is_small(const World *world) {
    return world->state_count <= MOST_SMALL_STATES &&
           world->transitions->len <= MOST_SMALL_TRANSITIONS;
}

// Past the numbers, a path can pair each state with each remainder of its step.
int far_length(const World *world) {
    return SHORT_LENGTH + LARGEST_MODULUS * world->state_count;
}

static const Term *with(World *world, const Term *left, Op op, int right) {
    return join(world, op, left, literal(world, right));
}

const Term *random_length_test(World *world, const Term *step) {
    const Term *number = !step || chance(world, 60) ? last_step(world)
                         : chance(world, 70)        ? step
                                                    : join(world, OP_MINUS, last_step(world), step);
    if (chance(world, 20)) {
        const Term *remainder = with(world, number, OP_MOD, 2 + roll(world, LARGEST_MODULUS - 1));
        return with(world, remainder, chance(world, 60) ? OP_EQUAL : OP_UNEQUAL, roll(world, 2));
    }
    if (chance(world, 20))
        number = with(world, number, (Op)(OP_PLUS + roll(world, OP_TIMES - OP_PLUS + 1)), 2);
    Op op = (Op)(OP_EQUAL + roll(world, OP_AT_MOST - OP_EQUAL + 1));
    const Term *bound = literal(world, 1 + roll(world, chance(world, 50) ? 3 : LARGEST_NUMBER));
    return chance(world, 75) ? join(world, op, number, bound) : join(world, op, bound, number);
}

typedef struct {
    const Term *step;
    bool may_be_missing;
} Stamp;

static Stamp random_stamp(World *world, const Term *step, int shortest) {
    const Term *last = last_step(world);
    if (step && chance(world, 70))
        return (Stamp){step, false};
    if (step)
        return chance(world, 50) ? (Stamp){with(world, step, OP_PLUS, 1), step->number == STEP}
                                 : (Stamp){join(world, OP_MINUS, last, step), false};
    int back = 1 + roll(world, 2);
    switch (roll(world, 5)) {
    case 0:
        return (Stamp){literal(world, 0), false};
    case 1:
        return (Stamp){last, false};
    case 2:
        return (Stamp){with(world, last, OP_MINUS, back), back > shortest};
    case 3:
        return (Stamp){with(world, last, OP_QUOTIENT, 2), false};
    default:
        return (Stamp){with(world, last, chance(world, 50) ? OP_MIN : OP_MOD, 2), false};
    }
}

static const Term *random_body(World *world, Stamp stamp, const Term *step) {
    bool has_action = step && stamp.step == step && step->number == ACTION_STEP;
    if (stamp.may_be_missing)
        return needing_its_step(world, chance(world, 30));
    if (chance(world, 70))
        return has_action && chance(world, 50) ? random_deed(world, (Scope){0})
                                               : random_atom(world, (Scope){.kinds = FLUENTS});
    Scope scope = {.kinds = has_action ? ANYTHING : STATE,
                   .variables = step ? 1U << step->number : 0,
                   .is_quantified = true,
                   .has_length = true};
    return random_formula(world, scope, 1);
}

const Term *random_length_condition(World *world, bool is_property, int shortest) {
    static const Op guards[] = {OP_IMPLIES, OP_IMPLIES, OP_OR, OP_OR, OP_IFF, OP_AND};
    if (chance(world, 15))
        return random_length_test(world, NULL);
    Variable which = chance(world, 65) || (is_property && shortest == 0) ? STEP : ACTION_STEP;
    const Term *step = chance(world, 70) ? variable(world, which) : NULL;
    Stamp stamp = random_stamp(world, step, shortest);
    while (is_property && stamp.may_be_missing)
        stamp = random_stamp(world, step, shortest);
    const Term *body = random_body(world, stamp, step);
    const Term *condition = join(world, OP_AT, stamp.step, body);
    if (chance(world, 80)) {
        Op guard = guards[roll(world, G_N_ELEMENTS(guards))];
        const Term *test = random_length_test(world, step);
        condition = chance(world, 75)
                        ? join(world, guard, test, condition)
                        : join(world, OP_AT, stamp.step, join(world, guard, test, body));
    }
    return step && chance(world, 35)
               ? quantified(world, chance(world, 60) ? OP_SOME : OP_ALL, which, condition)
               : condition;
}

const Term *random_step_count(World *world) {
    Variable which = chance(world, 50) ? STEP : ACTION_STEP;
    const Term *counted = which == STEP ? random_atom(world, (Scope){.kinds = FLUENTS})
                                        : random_deed(world, (Scope){0});
    const Term *stamped = join(world, OP_AT, variable(world, which), counted);
    const Term *count =
        chance(world, 70)
            ? quantified(world, OP_COUNT, which, stamped)
            : summed(world, which, stamped,
                     join(world, OP_MINUS, variable(world, which), literal(world, 1)));
    Op op = (Op)(OP_EQUAL + roll(world, OP_AT_MOST - OP_EQUAL + 1));
    return join(world, op, count,
                chance(world, 40) ? last_step(world) : literal(world, roll(world, 3)));
}
