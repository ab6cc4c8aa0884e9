// Builds terms, and draws random ones.
#include "world.h"

const Domain booleans = {"boolean", 2, {NO, YES}};
const Domain bits = {"bit", 2, {0, 1}};
const Domain colours = {"colour", 3, {RED, GREEN, BLUE}};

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

static void *keep(World *world, void *block) {
    g_ptr_array_add(world->memory, block);
    return block;
}

const char *format(World *world, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    return keep(world, text);
}

const char *text_of(World *world, const Term *term) {
    GString *text = g_string_new(NULL);
    print_term(text, term);
    return keep(world, g_string_free(text, FALSE));
}

const Term *make(World *world, Term shape) {
    return keep(world, g_memdup2(&shape, sizeof shape));
}

const Term *join(World *world, Op op, const Term *left, const Term *right) {
    return make(world, (Term){.op = op, .left = left, .right = right});
}

const Term *literal(World *world, int value) {
    return make(world, (Term){.op = OP_VALUE, .number = value});
}

const Term *variable(World *world, Variable which) {
    return make(world, (Term){.op = OP_VARIABLE, .number = (int)which});
}

const Term *constant(World *world, const Family *family, const Term *argument) {
    return make(world, (Term){.op = OP_CONSTANT,
                              .family = family,
                              .left = family->instances > 1 ? argument : NULL});
}

const Term *plain_atom(World *world, const Family *family, int instance, int value) {
    return join(world, OP_ATOM, constant(world, family, literal(world, instance)),
                literal(world, value));
}

Family *add_family(World *world, const char *prefix, Kind kind, const Domain *domain,
                   int instances) {
    g_assert(world->family_count < MOST_FAMILIES);
    Family *family = &world->families[world->family_count];
    *family = (Family){.kind = kind, .domain = domain, .instances = instances};
    if (world->family_count > 0)
        family->first_atom = family[-1].first_atom + family[-1].instances * family[-1].domain->size;
    g_assert(family->first_atom + instances * domain->size < 63);
    g_snprintf(family->name, sizeof family->name, "%s%d", prefix, world->family_count++);
    return family;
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
    return (scope.variables >> which & 1) && chance(world, 75) ? variable(world, which)
                                                               : literal(world, roll(world, 2));
}

const Term *random_constant(World *world, Scope scope, const Family *family) {
    return constant(world, family, random_argument(world, scope));
}

const Term *random_atom_of(World *world, Scope scope, const Family *family) {
    const Term *subject = random_constant(world, scope, family);
    return join(world, OP_ATOM, subject,
                literal(world, family->domain->values[roll(world, family->domain->size)]));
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
    if (argument->op != OP_VALUE && chance(world, 15))
        argument = join(world, OP_MINUS, literal(world, 1), argument);
    return constant(world, family, argument);
}

static const Term *random_binder(World *world, Op op, Scope scope, int depth) {
    Variable bound = chance(world, 70) ? X : Y;
    scope.variables |= 1U << bound;
    scope.is_quantified = true;
    return make(
        world, (Term){.op = op, .number = (int)bound, .left = random_formula(world, scope, depth)});
}

const Term *random_open_number(World *world, Scope scope) {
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

static const Term *random_number(World *world, Scope scope, int depth) {
    if (depth > 0 && chance(world, 35)) {
        Op op = (Op)(OP_PLUS + roll(world, OP_QUOTIENT - OP_PLUS + 1));
        const Term *left = random_number(world, scope, depth - 1);
        return join(world, op, left,
                    op >= OP_MOD ? literal(world, 2 + roll(world, 2))
                                 : random_number(world, scope, depth - 1));
    }
    if (depth > 0 && scope.kinds && chance(world, 25))
        return random_binder(world, OP_COUNT, scope, 0);
    const Term *open = chance(world, 80) ? random_open_number(world, scope) : NULL;
    return open ? open : literal(world, roll(world, 3));
}

const Term *random_comparison(World *world, Scope scope) {
    Op op = (Op)(OP_EQUAL + roll(world, 4));
    const Term *sides[2];
    sides[0] = random_number(world, scope, 2);
    sides[1] = chance(world, 50) ? literal(world, roll(world, 3)) : random_number(world, scope, 1);
    // An equation with a bare constant would be an atom, and its value must lie in the domain.
    EACH (side, op <= OP_UNEQUAL ? 2 : 0) {
        if (sides[side]->op == OP_CONSTANT)
            sides[side] = join(world, OP_PLUS, sides[side], literal(world, 0));
    }
    return join(world, op, sides[0], sides[1]);
}

static const Term *random_leaf(World *world, Scope scope) {
    const Family *family = random_family(world, scope, NULL);
    if (!family || chance(world, 15))
        return random_comparison(world, scope);
    const Term *subject = nested_constant(world, scope, family);
    const Term *value = literal(world, family->domain->values[roll(world, family->domain->size)]);
    if (has_colours(family) && chance(world, 20))
        value = random_constant(world, scope, random_family(world, scope, has_colours));
    if (is_numeric(family) && (scope.variables >> N & 1) && chance(world, 30))
        value = variable(world, N);
    return join(world, OP_ATOM, subject, value);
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

const Term *describe_state(World *world, Atoms state, int percent) {
    const Term *all = NULL;
    EACH_FAMILY (family, world) {
        EACH (instance, is_action(family) ? 0 : family->instances) {
            if (!chance(world, percent))
                continue;
            const Term *atom =
                plain_atom(world, family, instance, value_in(state, family, instance));
            all = all ? join(world, OP_AND, all, atom) : atom;
        }
    }
    return all ? all : join(world, OP_TRUE, NULL, NULL);
}
