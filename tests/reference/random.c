// Draws random terms and formulas.
#include "world.h"

const Domain booleans = {"boolean", 2, {NO, YES}};
const Domain bits = {"bit", 2, {0, 1}};
const Domain colours = {"colour", 3, {RED, GREEN, BLUE}};
const Domain places = {"place", 3, {HALL, DOOR_0, DOOR_1}};

int roll(World *world, int sides) {
    return g_rand_int_range(world->random, 0, sides);
}

bool chance(World *world, int percent) {
    return roll(world, 100) < percent;
}

int random_state(World *world, States among) {
    int state = -1;
    while (among && (state < 0 || !(among & BIT(state))))
        state = roll(world, world->state_count);
    return state;
}

const Family *random_family(World *world, Scope scope, bool (*test)(const Family *)) {
    const Family *chosen = NULL;
    int seen = 0;
    EACH_FAMILY (family, world) {
        if (family == scope.before)
            break;
        if ((scope.kinds & KIND(family->kind)) && (!test || test(family)) && !roll(world, ++seen))
            chosen = family;
    }
    return chosen;
}

static const Term *random_argument(World *world, Scope scope) {
    Variable which = chance(world, 70) ? X : Y;
    if (world->is_symmetric)
        return variable(world, scope.variables >> which & 1 ? which : X);
    return (scope.variables >> which & 1) && chance(world, 75) ? variable(world, which)
                                                               : literal(world, roll(world, 2));
}

const Term *random_constant(World *world, Scope scope, const Family *family) {
    const Term *first = random_argument(world, scope);
    return constant(world, family, first, random_argument(world, scope));
}

static const Term *random_value(World *world, Scope scope, const Family *family) {
    int value = family->domain->values[roll(world, family->domain->size)];
    return world->is_symmetric && value < NO ? random_argument(world, scope)
                                             : literal(world, value);
}

const Term *random_atom_of(World *world, Scope scope, const Family *family) {
    const Term *subject = random_constant(world, scope, family);
    return join(world, OP_ATOM, subject, random_value(world, scope, family));
}

const Term *random_atom(World *world, Scope scope) {
    const Family *family = random_family(world, scope, NULL);
    return family ? random_atom_of(world, scope, family) : join(world, OP_TRUE, NULL, NULL);
}

// Every description has a Boolean action.
const Term *random_deed(World *world, Scope scope) {
    const Family *family = random_family(world, (Scope){.kinds = DEEDS}, is_boolean);
    return join(world, OP_ATOM, random_constant(world, scope, family), literal(world, YES));
}

int starting_value(const Family *family) {
    const Domain *domain = family->domain;
    return domain->values[domain->size - 1] == NONE ? NONE : domain->values[0];
}

static bool has_arguments(const Family *family) {
    return family->instances > 1;
}

// The first inertial fluents have no static laws, so a guard makes no cycle.
const Term *random_guard(World *world, Variable which) {
    Scope early = {.kinds = KIND(INERTIAL), .before = &world->families[GUARD_FAMILIES]};
    const Family *family = random_family(world, early, has_arguments);
    const Term *arguments[] = {literal(world, roll(world, 2)), literal(world, roll(world, 2))};
    if (which <= Y)
        arguments[family->instances == 4 && chance(world, 50)] = variable(world, which);
    const Term *subject = constant(world, family, arguments[0], arguments[1]);
    return is_boolean(family)
               ? join(world, OP_ATOM, subject, literal(world, YES))
               : join(world, OP_NOT_ATOM, subject, literal(world, starting_value(family)));
}

static bool has_bit_values(const Family *family) {
    return family->domain == &bits;
}

static bool has_colours(const Family *family) {
    return family->domain == &colours;
}

static const Term *nested_constant(World *world, Scope scope, const Family *family) {
    const Family *inner = chance(world, 30) ? random_family(world, scope, has_bit_values) : NULL;
    const Term *argument =
        inner ? random_constant(world, scope, inner) : random_argument(world, scope);
    if (argument->op != OP_VALUE && world->style < GUARDED && !world->is_symmetric &&
        chance(world, 15))
        argument = join(world, OP_MINUS, literal(world, 1), argument);
    return constant(world, family, argument, random_argument(world, scope));
}

static const Term *within_guard(World *world, Op binder, Variable bound, const Term *body) {
    return world->style < GUARDED || chance(world, 3)
               ? body
               : join(world, binder == OP_ALL ? OP_IMPLIES : OP_AND, random_guard(world, bound),
                      body);
}

static const Term *random_binder(World *world, Op op, Scope scope, int depth) {
    Variable bound = chance(world, 70) ? X : Y;
    scope.variables |= 1U << bound;
    scope.is_quantified = true;
    if (op == OP_COUNT || world->style == GUARDED || chance(world, 85))
        return quantified(world, op, bound,
                          within_guard(world, op, bound, random_formula(world, scope, depth)));
    scope.variables |= 1U << X | 1U << Y;
    Op inner = chance(world, 50) ? OP_ALL : OP_SOME;
    const Term *body = random_formula(world, scope, depth);
    return written(world,
                   format(world, "[%sX %sY | %s]", op == OP_ALL ? "/\\" : "\\/",
                          inner == OP_ALL ? "/\\" : "\\/", text_of(world, body)),
                   quantified(world, op, X, quantified(world, inner, Y, body)));
}

const Term *random_open_number(World *world, Scope scope) {
    if (world->is_symmetric)
        return NULL;
    if (scope.has_length && chance(world, 40)) {
        Variable step = scope.variables >> STEP & 1 ? STEP : ACTION_STEP;
        return (scope.variables >> step & 1) && chance(world, 50)
                   ? variable(world, step)
                   : join(world, OP_MAXSTEP, NULL, NULL);
    }
    // Under a quantifier, the language leaves open how far an attribute's `none` reaches.
    Scope operands = scope;
    operands.kinds &= scope.is_quantified ? ~KIND(ATTRIBUTE) : ~0U;
    const Family *family = random_family(world, operands, is_numeric);
    Variable which = (Variable)roll(world, N + 1);
    if ((scope.variables >> which & 1) && (!family || chance(world, 35)))
        return variable(world, which);
    if (family && family->kind == ATTRIBUTE)
        return random_constant(world, scope, family);
    return family ? nested_constant(world, scope, family) : NULL;
}

static const Term *random_number(World *world, Scope scope, int depth);

static const Term *random_sum(World *world, Scope scope) {
    bool has_both = chance(world, 20);
    Variable bound = has_both || chance(world, 30) ? Y : X;
    scope.variables |= 1U << bound | (has_both ? 1U << X : 0);
    // A weight may be an attribute: its `none` reaches no further than the weight.
    Scope of_weight = scope;
    scope.is_quantified = true;
    const Term *weight = random_number(world, of_weight, 0);
    if (chance(world, 50))
        weight = join(world, chance(world, 50) ? OP_TIMES : OP_MINUS, weight,
                      literal(world, 1 + roll(world, 3)));
    if (chance(world, 20))
        weight = join(world, OP_MINUS, random_number(world, scope, 1), weight);
    const Term *always = join(world, OP_TRUE, NULL, NULL);
    const Term *condition = chance(world, 70) ? random_formula(world, scope, 0) : always;
    condition = within_guard(world, OP_SUM, bound, condition);
    condition = has_both ? within_guard(world, OP_SUM, X, condition) : condition;
    const Term *sum = summed(world, bound, condition, weight);
    if (!has_both && condition != always)
        return sum;
    return written(world,
                   format(world, "sum[%s%s | %s%s%s]", has_both ? "X," : "", variable_name(bound),
                          text_of(world, weight), condition == always ? "" : " if ",
                          condition == always ? "" : text_of(world, condition)),
                   has_both ? summed(world, X, always, sum) : sum);
}

static const Term *random_number(World *world, Scope scope, int depth) {
    if (depth > 0 && chance(world, 35)) {
        Op op = (Op)(OP_PLUS + roll(world, OP_QUOTIENT - OP_PLUS + 1));
        const Term *left = random_number(world, scope, depth - 1);
        const Term *right = op >= OP_MOD ? literal(world, 2 + roll(world, 2))
                                         : random_number(world, scope, depth - 1);
        if (chance(world, 10))
            right = join(world, OP_NEGATE, right, NULL);
        return join(world, op, left, right);
    }
    if (depth > 0 && scope.kinds && chance(world, 35))
        return chance(world, 50) ? random_binder(world, OP_COUNT, scope, 0)
                                 : random_sum(world, scope);
    const Term *open = chance(world, 80) ? random_open_number(world, scope) : NULL;
    return open ? open : literal(world, roll(world, 3));
}

// A number, a name or a compound term.
static const Term *random_object(World *world, Scope scope) {
    if (chance(world, 25))
        return literal(world, BLUE + roll(world, RED - BLUE + 1));
    const Term *bit = random_argument(world, scope);
    return chance(world, 30) ? join(world, OP_DOOR, bit, NULL) : bit;
}

static const Term *random_term_order(World *world, Scope scope) {
    Op op = (Op)(OP_SAME + roll(world, OP_NOT_BEFORE - OP_SAME + 1));
    // Equated with a bit of an open sort, a name becomes one, which the closed twin would lack.
    if (world->style == GUARDED && op == OP_SAME) {
        const Term *bit = random_argument(world, scope);
        return join(world, op, bit, random_argument(world, scope));
    }
    // The others would take a constant as a name.
    const Family *family = op >= OP_AFTER ? random_family(world, scope, has_colours) : NULL;
    const Term *left = family ? random_constant(world, scope, family) : random_object(world, scope);
    return join(world, op, left, random_object(world, scope));
}

static const Term *guarded_division(World *world, Scope scope, const Term *divisor) {
    Op op = (Op)(OP_MOD + roll(world, OP_DIVIDE - OP_MOD + 1));
    const Term *result = join(world, op, literal(world, 1 + roll(world, 4)), divisor);
    const Term *other = join(world, OP_PLUS, random_number(world, scope, 0), literal(world, 0));
    const Term *guard = join(world, OP_GREATER, divisor, literal(world, 0));
    const Term *test = join(world, OP_EQUAL, result, other);
    return join(world, chance(world, 60) ? OP_AND : OP_IMPLIES, guard, test);
}

const Term *random_comparison(World *world, Scope scope) {
    if (world->is_symmetric)
        return join(world, chance(world, 50) ? OP_EQUAL : OP_UNEQUAL, variable(world, X),
                    variable(world, scope.variables >> Y & 1 ? Y : X));
    if (chance(world, 12))
        return random_term_order(world, scope);
    const Term *divisor = chance(world, 3) ? random_open_number(world, scope) : NULL;
    if (divisor)
        return guarded_division(world, scope, divisor);
    Op op = (Op)(OP_EQUAL + roll(world, OP_AT_MOST - OP_EQUAL + 1));
    const Term *sides[2];
    sides[0] = random_number(world, scope, 2);
    sides[1] = chance(world, 50) ? literal(world, roll(world, 3)) : random_number(world, scope, 1);
    if (op <= OP_UNEQUAL && chance(world, 15))
        sides[0] = join(world, OP_DIVIDE, sides[0], literal(world, 2));
    // An equation with a bare constant would be an atom, and its value must lie in the domain.
    EACH (side, op <= OP_UNEQUAL ? 2 : 0) {
        if (sides[side]->op == OP_CONSTANT)
            sides[side] = join(world, OP_PLUS, sides[side], literal(world, 0));
    }
    return join(world, op, sides[0], sides[1]);
}

// D ranges over the constants of a kind.
static const Term *some_exogenous_action(World *world) {
    const Term *some = join(world, OP_FALSE, NULL, NULL);
    EACH_FAMILY (family, world) {
        if (family->kind == EXOGENOUS && is_boolean(family))
            some = join(world, OP_OR, some, some_instance(world, family));
    }
    return written(world, "[\\/D | D]", some);
}

static const Term *random_leaf(World *world, Scope scope) {
    if (chance(world, 1))
        return join(world, chance(world, 50) ? OP_TRUE : OP_FALSE, NULL, NULL);
    if ((scope.kinds & KIND(EXOGENOUS)) && !scope.before && world->style == FREE_STYLE &&
        chance(world, 3))
        return some_exogenous_action(world);
    const Family *family = random_family(world, scope, NULL);
    if (!family || chance(world, scope.has_length ? 50 : 15))
        return random_comparison(world, scope);
    const Term *subject = nested_constant(world, scope, family);
    const Term *value = random_value(world, scope, family);
    if (has_colours(family) && chance(world, 20))
        value = random_constant(world, scope, random_family(world, scope, has_colours));
    if (is_numeric(family) && (scope.variables >> N & 1) && chance(world, 30))
        value = variable(world, N);
    if (family->domain == &places && chance(world, 40))
        value = join(world, OP_DOOR, random_argument(world, scope), NULL);
    return join(world, chance(world, 10) ? OP_NOT_ATOM : OP_ATOM, subject, value);
}

const Term *random_formula(World *world, Scope scope, int depth) {
    static const Op ops[] = {OP_AND,     OP_AND, OP_OR,  OP_OR,  OP_NOT,
                             OP_IMPLIES, OP_IFF, OP_ALL, OP_SOME};
    if (depth <= 0 || chance(world, 35))
        return random_leaf(world, scope);
    Op op = ops[roll(world, G_N_ELEMENTS(ops))];
    if (op >= OP_ALL)
        return random_binder(world, op, scope, depth - 1);
    const Term *left = random_formula(world, scope, depth - 1);
    return join(world, op, left, op == OP_NOT ? NULL : random_formula(world, scope, depth - 1));
}

// The same atom, about X and Y in place of 0 and 1.
static const Term *schematic_atom(World *world, const Family *family, int instance, int value) {
    const Term *first =
        variable(world, (Variable)(family->instances == 4 ? instance / 2 : instance));
    return join(world, OP_ATOM,
                constant(world, family, first, variable(world, (Variable)(instance % 2))),
                value < NO ? variable(world, (Variable)value) : literal(world, value));
}

const Term *describe_state(World *world, Atoms state, int percent) {
    const Term *all = world->is_symmetric
                          ? join(world, OP_UNEQUAL, variable(world, X), variable(world, Y))
                          : NULL;
    EACH_FAMILY (family, world) {
        EACH (instance, is_action(family) ? 0 : family->instances) {
            if (!chance(world, percent))
                continue;
            const Term *atom = (world->is_symmetric ? schematic_atom : plain_atom)(
                world, family, instance, value_in(state, family, instance));
            all = all ? join(world, OP_AND, all, atom) : atom;
        }
    }
    return all ? all : join(world, OP_TRUE, NULL, NULL);
}
