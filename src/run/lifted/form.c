#include "run/lifted/form.h"

Register *register_new(Pool *pool, const char *name, const Sort *sort, Span span) {
    return POOL_INIT(pool, Register, .name = name, .sort = sort, .span = span);
}

void registers_read(const GPtrArray *registers, Value *values) {
    FOR_INDEX (i, registers->len)
        values[i] = ((const Register *)registers->pdata[i])->value;
}

Form *form_new(Pool *pool, Form shape, const Form *const *arguments, uint32_t count) {
    Form *form = pool_alloc(pool, 1, sizeof(Form) + count * sizeof(Form *));
    *form = shape;
    form->count = count;
    form->arguments = (const Form **)(form + 1);
    form->size = 1;
    form->plan = NULL;
    form->is_costly = form->registers != NULL;
    FOR_INDEX (i, count) {
        form->arguments[i] = arguments[i];
        form->size = MIN(form->size + arguments[i]->size, LARGEST_FORM + 1);
        form->is_costly |= arguments[i]->is_costly;
    }
    return form;
}

const Form *form_value(Pool *pool, Value value) {
    return form_new(pool, (Form){.kind = FORM_VALUE, .value = value}, NULL, 0);
}

const Form *form_truth(bool truth) {
    static const Form truths[] = {{.kind = FORM_VALUE, .size = 1, .value = VALUE_FALSE},
                                  {.kind = FORM_VALUE, .size = 1, .value = VALUE_TRUE}};
    return &truths[truth];
}

const Form *form_register(Pool *pool, Register *variable) {
    return form_new(pool, (Form){.kind = FORM_REGISTER, .variable = variable}, NULL, 0);
}

// Whether all are proper values. If so, they are left in `values`.
static bool are_values(const Form *const *forms, uint32_t count, Value *values) {
    FOR_INDEX (i, count) {
        if (forms[i]->kind != FORM_VALUE || forms[i]->value == VALUE_UNDEFINED ||
            value_is_error(forms[i]->value))
            return false;
        values[i] = forms[i]->value;
    }
    return true;
}

const Form *form_object(Pool *pool, Values *values, const char *name, const Form *const *arguments,
                        uint32_t count) {
    Value key[MOST_ARGUMENTS];
    return are_values(arguments, count, key)
               ? form_value(pool, values_intern(values, name, key, count)->value)
               : form_new(pool, (Form){.kind = FORM_OBJECT, .name = name}, arguments, count);
}

const Sort *form_sort(const Form *term) {
    if (term->kind == FORM_REGISTER)
        return term->variable->sort;
    return term->kind == FORM_READ && term->table->family ? term->table->family->domain : NULL;
}

static bool is_surely_in(const Form *term, const Sort *sort) {
    if (term->kind == FORM_VALUE)
        return sort ? sort_has(sort, term->value) : term->value != VALUE_UNDEFINED;
    if (term->kind == FORM_READ && (term->may_be_outside || term->table->base == VALUE_UNDEFINED))
        return false;
    return form_sort(term) && (!sort || sort_includes(sort, form_sort(term)));
}

const Form *form_read(Pool *pool, Table *table, const Form *const *arguments, Version version) {
    Form shape = {.kind = FORM_READ, .table = table, .version = version};
    if (table->is_action || table->is_fixed)
        shape.version = VERSION_AFTER;
    for (uint32_t i = 0; table->family && i < table->arity; i++)
        shape.may_be_outside |= !is_surely_in(arguments[i], table->family->parameters[i]);
    Value key[SLOT_COUNT];
    if (!table->is_fixed || shape.may_be_outside || !are_values(arguments, table->arity, key))
        return form_new(pool, shape, arguments, table->arity);
    g_assert(table->entries.width == table->arity);
    const Entry *entry = tuples_find(&table->entries, key);
    return form_value(pool, entry ? entry->value[VERSION_AFTER] : table->base);
}

static bool may_equal(const Form *term, const Form *other) {
    const Sort *sort = form_sort(term);
    if (sort && other->kind == FORM_VALUE)
        return value_is_error(other->value) || sort_has(sort, other->value);
    return !sort || !form_sort(other) || sorts_may_meet(sort, form_sort(other));
}

const Form *form_compare(Pool *pool, const Values *values, RelationKind relation, const Form *left,
                         const Form *right, Span span) {
    if (left->kind == FORM_VALUE && right->kind == FORM_VALUE) {
        Value truth = relation_apply(values, relation, left->value, right->value);
        if (!value_is_error(truth))
            return form_truth(truth == VALUE_TRUE);
    }
    if (relation == RELATION_EQUAL && (!may_equal(left, right) || !may_equal(right, left)))
        return form_truth(false);
    return form_new(pool, (Form){.kind = FORM_COMPARISON, .relation = relation, .span = span},
                    (const Form *[]){left, right}, 2);
}

const Form *form_equal(Pool *pool, const Form *left, const Form *right) {
    return form_compare(pool, NULL, RELATION_EQUAL, left, right, NO_SPAN);
}

const Form *form_arithmetic(Pool *pool, Values *values, Arithmetic operation, const Form *left,
                            const Form *right, Span span) {
    const Form *last = right ? right : left;
    if (left->kind == FORM_VALUE && last->kind == FORM_VALUE) {
        Value result = arithmetic_apply(values, operation, left->value, last->value);
        if (!value_is_error(result))
            return form_value(pool, result);
    }
    return form_new(pool, (Form){.kind = FORM_ARITHMETIC, .operation = operation, .span = span},
                    (const Form *[]){left, right}, right ? 2 : 1);
}

const Form *form_member(Pool *pool, const Form *term, const Sort *sort) {
    if (is_surely_in(term, sort))
        return form_truth(true);
    if ((term->kind == FORM_VALUE && !value_is_error(term->value)) ||
        (sort && form_sort(term) && !sorts_may_meet(sort, form_sort(term))))
        return form_truth(false);
    return form_new(pool, (Form){.kind = FORM_MEMBER, .sort = sort}, &term, 1);
}

const Form *form_touched(Pool *pool, const Form *read) {
    g_assert(read->kind == FORM_READ);
    return read->table->is_fixed ? form_truth(false)
                                 : form_new(pool, (Form){.kind = FORM_TOUCHED}, &read, 1);
}

const Form *form_not(Pool *pool, const Form *formula) {
    if (formula->kind == FORM_VALUE)
        return form_truth(formula->value == VALUE_FALSE);
    return formula->kind == FORM_NOT && !formula->law
               ? formula->arguments[0]
               : form_new(pool, (Form){.kind = FORM_NOT}, &formula, 1);
}

static const Form *conjoin(Pool *pool, const Form *const *formulas, uint32_t count, bool negated) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    FOR_INDEX (i, count) {
        const Form *formula = negated ? form_not(pool, formulas[i]) : formulas[i];
        if (form_is(formula, VALUE_FALSE))
            return formula;
        if (formula->kind == FORM_AND && !formula->law) {
            FOR_INDEX (j, formula->count)
                list_add(kept, formula->arguments[j]);
        } else if (formula->kind != FORM_VALUE) {
            list_add(kept, formula);
        }
    }
    if (kept->len <= 1)
        return kept->len ? kept->pdata[0] : form_truth(true);
    return form_new(pool, (Form){.kind = FORM_AND}, (const Form **)kept->pdata, kept->len);
}

const Form *form_all(Pool *pool, const GPtrArray *formulas) {
    return conjoin(pool, (const Form **)formulas->pdata, formulas->len, false);
}

const Form *form_any(Pool *pool, const GPtrArray *formulas) {
    return form_not(pool, conjoin(pool, (const Form **)formulas->pdata, formulas->len, true));
}

const Form *form_and(Pool *pool, const Form *left, const Form *right) {
    return conjoin(pool, (const Form *[]){left, right}, 2, false);
}

const Form *form_or(Pool *pool, const Form *left, const Form *right) {
    return form_not(pool, conjoin(pool, (const Form *[]){left, right}, 2, true));
}

const Form *form_citing(Pool *pool, const Form *formula, const Law *law) {
    return formula->kind == FORM_VALUE || !law
               ? formula
               : form_new(pool, (Form){.kind = FORM_AND, .law = law}, &formula, 1);
}

const Form *form_exists(Pool *pool, const GPtrArray *registers, const Form *formula) {
    FOR_EACH (const Register, variable, registers) {
        if (variable->sort && variable->sort->size == 0 && !variable->sort->is_open)
            return form_truth(false);
    }
    if (registers->len == 0 || formula->kind == FORM_VALUE)
        return formula;
    return form_new(pool, (Form){.kind = FORM_EXISTS, .registers = registers}, &formula, 1);
}

bool form_terms_equal(const Form *left, const Form *right) {
    if (left == right || left->kind != right->kind || left->count != right->count)
        return left == right;
    bool same = false;
    if (left->kind == FORM_VALUE)
        same = left->value == right->value;
    else if (left->kind == FORM_REGISTER)
        same = left->variable == right->variable;
    else if (left->kind == FORM_READ)
        same = left->table == right->table && left->version == right->version;
    for (uint32_t i = 0; same && i < left->count; i++)
        same = form_terms_equal(left->arguments[i], right->arguments[i]);
    return same;
}

typedef struct {
    Pool *pool;
    const GPtrArray *from, *to; // registers; NULL if it is the version that changes
    Version version;
} Rewriting;

// What does not change is shared, with its plans.
static const Form *rewrite(const Rewriting *rewriting, const Form *form) {
    guint place = 0;
    if (form->kind == FORM_REGISTER && rewriting->from &&
        g_ptr_array_find((GPtrArray *)rewriting->from, form->variable, &place))
        return form_register(rewriting->pool, rewriting->to->pdata[place]);
    Form shape = *form;
    if (form->kind == FORM_READ && !rewriting->from && !form->table->is_action &&
        !form->table->is_fixed)
        shape.version = rewriting->version;
    bool differs = shape.version != form->version;
    g_autofree const Form **arguments = g_new(const Form *, form->count);
    FOR_INDEX (i, form->count) {
        arguments[i] = rewrite(rewriting, form->arguments[i]);
        differs |= arguments[i] != form->arguments[i];
    }
    return differs ? form_new(rewriting->pool, shape, arguments, form->count) : form;
}

const Form *form_open(Pool *pool, const Form *quantifier) {
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    FOR_EACH (const Register, old, quantifier->registers)
        list_add(fresh, register_new(pool, old->name, old->sort, old->span));
    return rewrite(&(Rewriting){pool, quantifier->registers, fresh, VERSION_CURRENT},
                   quantifier->arguments[0]);
}

const Form *form_at(Pool *pool, const Form *form, Version version) {
    return rewrite(&(Rewriting){pool, NULL, NULL, version}, form);
}

void form_add_reads(const Form *form, GPtrArray *reads) {
    if (form->kind == FORM_READ)
        list_add(reads, form);
    FOR_INDEX (i, form->count)
        form_add_reads(form->arguments[i], reads);
}
