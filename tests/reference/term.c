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

unsigned free_variables(const Term *term) {
    if (!term)
        return 0;
    if (term->op == OP_VARIABLE)
        return 1U << term->number;
    unsigned below = free_variables(term->left) | free_variables(term->right);
    bool binds = term->op == OP_ALL || term->op == OP_SOME || term->op == OP_COUNT;
    return binds ? below & ~(1U << term->number) : below;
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

static int count_instances(const Term *term, Reading *reading) {
    int outer = reading->values[term->number];
    int range = variable_range((Variable)term->number, reading->length);
    int count = 0;
    EACH (value, range) {
        reading->values[term->number] = value;
        count += evaluate(term->left, reading);
    }
    reading->values[term->number] = outer;
    return term->op == OP_COUNT ? count : term->op == OP_ALL ? count == range : count > 0;
}

static int combine(Op op, int left, int right) {
    if (left == UNDEFINED || right == UNDEFINED)
        return op < OP_TRUE ? UNDEFINED : op == OP_UNEQUAL;
    if ((op == OP_MOD || op == OP_QUOTIENT) && right == 0)
        g_error("the generator has divided by zero");
    switch (op) {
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
    case OP_MOD:
        return (left % right + right) % right;
    case OP_QUOTIENT:
        return left / right;
    case OP_UNEQUAL:
        return left != right;
    case OP_LESS:
        return left < right;
    case OP_AT_LEAST:
        return left >= right;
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
    case OP_ATOM:
        return combine(OP_EQUAL, read_constant(term->left, reading),
                       evaluate(term->right, reading));
    case OP_AT: {
        int outer = reading->step;
        reading->step = evaluate(term->left, reading);
        int value = evaluate(term->right, reading);
        reading->step = outer;
        return value;
    }
    case OP_COUNT:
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

void print_value(GString *out, int value) {
    static const char *const names[] = {"false", "true", "none", "red", "green", "blue", "?"};
    if (value < NO)
        g_string_append_printf(out, "%d", value);
    else
        g_string_append(out, names[value - NO]);
}

// L and R are the operands, V the variable, # the value and @ the constant's name.
static const char *notation(const Term *term) {
    static const char *const notations[] = {[OP_VALUE] = "#",
                                            [OP_VARIABLE] = "V",
                                            [OP_MAXSTEP] = "maxstep",
                                            [OP_CONSTANT] = "@(L)",
                                            [OP_PLUS] = "(L+R)",
                                            [OP_MINUS] = "(L-R)",
                                            [OP_TIMES] = "(L*R)",
                                            [OP_MIN] = "min(L,R)",
                                            [OP_MAX] = "max(L,R)",
                                            [OP_DISTANCE] = "abs(L-R)",
                                            [OP_MOD] = "(L mod R)",
                                            [OP_QUOTIENT] = "(L//R)",
                                            [OP_COUNT] = "count[V | L]",
                                            [OP_AT] = "(L: R)",
                                            [OP_TRUE] = "true",
                                            [OP_FALSE] = "false",
                                            [OP_ATOM] = "L=R",
                                            [OP_EQUAL] = "L=R",
                                            [OP_UNEQUAL] = "L\\=R",
                                            [OP_LESS] = "L<R",
                                            [OP_AT_LEAST] = "L>=R",
                                            [OP_NOT] = "-(L)",
                                            [OP_AND] = "(L & R)",
                                            [OP_OR] = "(L ++ R)",
                                            [OP_IMPLIES] = "(L ->> R)",
                                            [OP_IFF] = "(L <-> R)",
                                            [OP_ALL] = "[/\\V | L]",
                                            [OP_SOME] = "[\\/V | L]",
                                            [OP_EX] = "EX(L)",
                                            [OP_AX] = "AX(L)",
                                            [OP_EF] = "EF(L)",
                                            [OP_AF] = "AF(L)",
                                            [OP_EG] = "EG(L)",
                                            [OP_AG] = "AG(L)",
                                            [OP_EU] = "EU(L, R)",
                                            [OP_AU] = "AU(L, R)",
                                            [OP_DIAM] = "diam(L, R)",
                                            [OP_BOX] = "box(L, R)",
                                            [OP_MU_NAME] = "z#",
                                            [OP_MU_AND] = "(L and R)",
                                            [OP_MU_OR] = "(L or R)",
                                            [OP_MU_LIST] = "[L]",
                                            [OP_MU_NOT_LIST] = "-[L]",
                                            [OP_MU_COMMA] = "L,R"};
    if (term->op == OP_CONSTANT && !term->left)
        return "@";
    if (term->op == OP_ATOM && term->right->op == OP_VALUE && is_boolean(term->left->family))
        return term->right->number == YES ? "L" : "-L";
    return notations[term->op];
}

void print_term(GString *out, const Term *term) {
    for (const char *at = term ? notation(term) : ""; *at; at++) {
        if (*at == 'L' || *at == 'R')
            print_term(out, *at == 'L' ? term->left : term->right);
        else if (*at == 'V')
            g_string_append(out, variable_name((Variable)term->number));
        else if (*at == '#')
            print_value(out, term->number);
        else if (*at == '@')
            g_string_append(out, term->family->name);
        else
            g_string_append_c(out, *at);
    }
}
