#include "term.h"

#include <stdlib.h>

bool is_action(const Family *family) {
    return family->kind >= PLAIN_ACTION;
}

bool is_boolean(const Family *family) {
    return family->domain->values[0] == NO;
}

bool is_numeric(const Family *family) {
    return family->domain->values[family->domain->size - (family->kind == ATTRIBUTE ? 2 : 1)] < NO;
}

bool is_label(const Family *family) {
    return g_str_has_prefix(family->name, "ab");
}

Atoms atom_of(const Family *family, int instance, int value) {
    EACH (position, family->domain->size) {
        if (family->domain->values[position] == value)
            return BIT(family->first_atom + instance * family->domain->size + position);
    }
    return 0;
}

Atoms atoms_of_constant(const Family *family, int instance) {
    return (BIT(family->domain->size) - 1)
           << (family->first_atom + instance * family->domain->size);
}

Atoms atoms_of_family(const Family *family) {
    return (BIT(family->instances * family->domain->size) - 1) << family->first_atom;
}

int value_in(Atoms atoms, const Family *family, int instance) {
    EACH (position, family->domain->size) {
        if (atoms & BIT(family->first_atom + instance * family->domain->size + position))
            return family->domain->values[position];
    }
    return UNDEFINED;
}

const char *variable_name(Variable variable) {
    static const char *const names[] = {"X", "Y", "N", "T", "U"};
    return names[variable];
}

int variable_range(Variable variable, int length) {
    return variable == STEP ? length + 1 : variable == ACTION_STEP ? length : variable == N ? 3 : 2;
}

bool is_binder(const Term *term) {
    return term->op == OP_ALL || term->op == OP_SOME || term->op == OP_COUNT || term->op == OP_SUM;
}

unsigned free_variables(const Term *term) {
    if (!term)
        return 0;
    if (term->op == OP_VARIABLE)
        return 1U << term->number;
    unsigned below = free_variables(term->left) | free_variables(term->right);
    return is_binder(term) ? below & ~(1U << term->number) : below;
}

bool has_binding(unsigned variables, int length) {
    return length > 0 || !(variables >> ACTION_STEP & 1);
}

bool next_binding(unsigned variables, Reading *reading) {
    EACH (variable, VARIABLES) {
        if (!(variables >> variable & 1))
            continue;
        if (++reading->values[variable] < variable_range((Variable)variable, reading->length))
            return true;
        reading->values[variable] = 0;
    }
    return false;
}

static int read_constant(const Term *term, Reading *reading) {
    int instance = term->left ? evaluate(term->left, reading) : 0;
    int step = term->family->kind == RIGID ? 0 : reading->step;
    if (instance == UNDEFINED || step < 0 || step > reading->length)
        return UNDEFINED;
    return value_in(reading->path[step], term->family, instance);
}

// A weight without a value adds nothing, and does not affect the formula around the sum.
static int weight_of(const Term *binder, Reading reading) {
    int weight = binder->op == OP_SUM ? evaluate(binder->right, &reading) : 1;
    return weight == UNDEFINED ? 0 : weight;
}

static int count_instances(const Term *term, Reading *reading) {
    int outer = reading->values[term->number];
    int range = variable_range((Variable)term->number, reading->length);
    int count = 0;
    EACH (value, range) {
        reading->values[term->number] = value;
        count += evaluate(term->left, reading) ? weight_of(term, *reading) : 0;
    }
    reading->values[term->number] = outer;
    return term->op == OP_ALL ? count == range : term->op == OP_SOME ? count > 0 : count;
}

static int greatest_common_divisor(int left, int right) {
    return right == 0 ? abs(left) : greatest_common_divisor(right, left % right);
}

// A division by zero is only generated where a guard makes its value irrelevant.
static int divide(Op op, int left, int right) {
    if (right == 0 || (op == OP_DIVIDE && left % right != 0))
        return UNDEFINED;
    return op == OP_MOD   ? (left % right + right) % right
           : op == OP_REM ? left % right
                          : left / right;
}

static int combine(Op op, int left, int right) {
    if (left == UNDEFINED || right == UNDEFINED)
        return op < OP_TRUE ? UNDEFINED : op == OP_UNEQUAL;
    switch (op) {
    case OP_PAIR:
        return 2 * left + right;
    case OP_PLUS:
        return left + right;
    case OP_MINUS:
        return left - right;
    case OP_TIMES:
        return left * right;
    case OP_MIN:
        return MIN(left, right);
    case OP_MAX:
        return MAX(left, right);
    case OP_DISTANCE:
        return abs(left - right);
    case OP_GCD:
        return greatest_common_divisor(left, right);
    case OP_MOD:
    case OP_REM:
    case OP_QUOTIENT:
    case OP_DIVIDE:
        return divide(op, left, right);
    case OP_UNEQUAL:
        return left != right;
    case OP_LESS:
    case OP_BEFORE:
        return left < right;
    case OP_AT_LEAST:
    case OP_NOT_BEFORE:
        return left >= right;
    case OP_GREATER:
    case OP_AFTER:
        return left > right;
    case OP_AT_MOST:
    case OP_NOT_AFTER:
        return left <= right;
    case OP_AND:
    case OP_MU_AND:
        return left && right;
    case OP_OR:
    case OP_MU_OR:
    case OP_MU_COMMA:
        return left || right;
    case OP_IMPLIES:
        return !left || right;
    default:
        return left == right;
    }
}

int evaluate(const Term *term, Reading *reading) {
    switch (term->op) {
    case OP_VALUE:
        return term->number;
    case OP_VARIABLE:
        return reading->values[term->number];
    case OP_MAXSTEP:
        return reading->length;
    case OP_TRUE:
    case OP_FALSE:
        return term->op == OP_TRUE;
    case OP_CONSTANT: {
        int value = read_constant(term, reading);
        reading->met_none |= value == NONE;
        return value == NONE ? UNDEFINED : value;
    }
    case OP_DOOR:
        return DOOR_0 + evaluate(term->left, reading);
    case OP_WRITTEN:
        return evaluate(term->left, reading);
    case OP_NEGATE:
        return combine(OP_MINUS, 0, evaluate(term->left, reading));
    case OP_ATOM:
    case OP_NOT_ATOM:
        return combine(term->op == OP_ATOM ? OP_EQUAL : OP_UNEQUAL,
                       read_constant(term->left, reading), evaluate(term->right, reading));
    case OP_AT: {
        int outer = reading->step;
        reading->step = evaluate(term->left, reading);
        int value = evaluate(term->right, reading);
        reading->step = outer;
        return value;
    }
    case OP_COUNT:
    case OP_SUM:
    case OP_ALL:
    case OP_SOME:
        return count_instances(term, reading);
    case OP_MU_LIST:
        return term->left && evaluate(term->left, reading);
    case OP_NOT:
    case OP_MU_NOT_LIST:
        return !term->left || !evaluate(term->left, reading);
    default:
        return combine(term->op, evaluate(term->left, reading), evaluate(term->right, reading));
    }
}

bool holds(const Term *formula, Reading reading) {
    return evaluate(formula, &reading);
}

bool holds_as_a_whole(const Term *formula, Reading reading) {
    reading.met_none = false;
    return evaluate(formula, &reading) && !reading.met_none;
}
