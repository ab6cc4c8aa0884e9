// Evaluates a formula in three-valued logic, knowing only the value of one read.
#include "run/lifted/guards.h"

enum { UNKNOWN = -2 }; // no symbol has a negative index

typedef struct {
    const Form *read;
    const Register *equal; // one that the goal equates with the read; or NULL
    Value value;
} Assumption;

static Value partial(const Assumption *assumption, const Form *form);

static Value partial_arithmetic(const Assumption *assumption, const Form *form) {
    Value left = partial(assumption, form->arguments[0]);
    Value right = partial(assumption, form->arguments[form->count - 1]);
    if (left == VALUE_NONE || left == VALUE_UNDEFINED || right == VALUE_NONE ||
        right == VALUE_UNDEFINED)
        return VALUE_UNDEFINED;
    if (left == UNKNOWN || right == UNKNOWN)
        return UNKNOWN;
    Value result = arithmetic_apply(assumption->read->table->database->signature->reader.values,
                                    form->operation, left, right);
    return value_is_error(result) ? UNKNOWN : result;
}

static Value partial_comparison(const Assumption *assumption, const Form *form) {
    Value sides[] = {partial(assumption, form->arguments[0]),
                     partial(assumption, form->arguments[1])};
    if (sides[0] != UNKNOWN && sides[1] != UNKNOWN) {
        Value truth = relation_apply(assumption->read->table->database->signature->reader.values,
                                     form->relation, sides[0], sides[1]);
        return value_is_error(truth) ? UNKNOWN : truth;
    }
    FOR_INDEX (side, 2) {
        const Sort *sort = form_sort(form->arguments[!side]);
        bool is_foreign = sides[side] != UNKNOWN && sort && !sort_has(sort, sides[side]);
        if (sides[side] == VALUE_UNDEFINED || (is_foreign && form->relation == RELATION_EQUAL))
            return VALUE_FALSE;
    }
    return UNKNOWN;
}

static Value partial_conjunction(const Assumption *assumption, const Form *const *conjuncts,
                                 uint32_t count) {
    Value truth = VALUE_TRUE;
    for (uint32_t i = 0; i < count && truth != VALUE_FALSE; i++) {
        Value part = partial(assumption, conjuncts[i]);
        truth = part == VALUE_TRUE ? truth : part;
    }
    return truth;
}

static Value partial(const Assumption *assumption, const Form *form) {
    Value inner = UNKNOWN;
    switch (form->kind) {
    case FORM_VALUE:
        return value_is_error(form->value) ? UNKNOWN : form->value;
    case FORM_REGISTER:
        return form->variable == assumption->equal ? assumption->value : UNKNOWN;
    case FORM_READ:
        return form_terms_equal(form, assumption->read) ? assumption->value : UNKNOWN;
    case FORM_ARITHMETIC:
        return partial_arithmetic(assumption, form);
    case FORM_COMPARISON:
        return partial_comparison(assumption, form);
    case FORM_MEMBER:
        inner = partial(assumption, form->arguments[0]);
        if (inner == UNKNOWN)
            return UNKNOWN;
        return (form->sort ? sort_has(form->sort, inner) : inner != VALUE_UNDEFINED) ? VALUE_TRUE
                                                                                     : VALUE_FALSE;
    case FORM_NOT:
        inner = partial(assumption, form->arguments[0]);
        return inner == UNKNOWN ? UNKNOWN : VALUE_TRUE - inner;
    case FORM_AND:
        return partial_conjunction(assumption, form->arguments, form->count);
    case FORM_EXISTS:
        return partial(assumption, form->arguments[0]) == VALUE_FALSE ? VALUE_FALSE : UNKNOWN;
    default:
        return UNKNOWN;
    }
}

bool read_guards(const Form *read, const Form *goal, const Form *const *others, uint32_t count) {
    Assumption assumption = {read, NULL, read->table->base};
    for (uint32_t side = 0; form_is_equation(goal) && side < 2; side++) {
        if (goal->arguments[side] == read && goal->arguments[!side]->kind == FORM_REGISTER)
            assumption.equal = goal->arguments[!side]->variable;
    }
    const Sort *sort = assumption.equal ? assumption.equal->sort : NULL;
    const Value absences[] = {read->table->base, VALUE_UNDEFINED};
    FOR_INDEX (i, 1U + read->may_be_outside) {
        assumption.value = absences[i];
        if ((!sort || sort_has(sort, assumption.value)) &&
            partial(&assumption, goal) != VALUE_FALSE &&
            partial_conjunction(&assumption, others, count) != VALUE_FALSE)
            return false;
    }
    return true;
}

static TableSet literal_triggers(const Form *literal) {
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    if (!literal->is_costly)
        form_add_reads(literal, reads);
    FOR_EACH (const Form, read, reads) {
        if (read->table->is_action && read_guards(read, literal, NULL, 0))
            return read->table->bit;
    }
    return 0;
}

static TableSet triggers(const Form *formula, bool negated) {
    if (formula->kind == FORM_NOT)
        return triggers(formula->arguments[0], !negated);
    if (formula->kind == FORM_TOUCHED)
        return negated ? 0 : formula->arguments[0]->table->bit;
    if (formula->kind == FORM_EXISTS)
        return negated ? 0 : triggers(formula->arguments[0], false);
    if (formula->kind != FORM_AND) {
        Form negation = {
            .kind = FORM_NOT, .count = 1, .arguments = &formula, .is_costly = formula->is_costly};
        return literal_triggers(negated ? &negation : formula);
    }
    // One conjunct's triggers will do, but a disjunction needs those of every disjunct.
    TableSet all = 0;
    FOR_INDEX (i, formula->count) {
        TableSet part = triggers(formula->arguments[i], negated);
        if ((part == 0) == negated)
            return part;
        all |= part;
    }
    return all;
}

TableSet form_triggers(const Form *formula) {
    return triggers(formula, false);
}
