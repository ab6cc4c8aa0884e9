#include "query/symmetry/types.h"

Type *type_root(Type *type) {
    while (type->parent) {
        if (type->parent->parent)
            type->parent = type->parent->parent;
        type = type->parent;
    }
    return type;
}

static void add_sort(Type *root, const Sort *sort) {
    if (!g_ptr_array_find(root->sorts, sort, NULL))
        list_add(root->sorts, sort);
    root->is_fixed |= sort->steps != STEPS_NONE || sort->families;
}

// `sort` may be NULL.
static Type *type_new(const Types *types, const Sort *sort) {
    Type *type = POOL_INIT(types->pool, Type, .sorts = pool_list(types->pool),
                           .named = pool_list(types->pool));
    if (sort)
        add_sort(type, sort);
    return type;
}

static void unify(Type *left, Type *right) {
    if (!left || !right || type_root(left) == type_root(right))
        return;
    Type *kept = type_root(left);
    Type *merged = type_root(right);
    if (merged->named->len > kept->named->len) {
        unify(merged, kept);
        return;
    }
    merged->parent = kept;
    g_ptr_array_extend(kept->named, merged->named, NULL, NULL);
    kept->is_fixed |= merged->is_fixed;
    FOR_EACH (const Sort, sort, merged->sorts)
        add_sort(kept, sort);
}

static Type *fix(Type *type) {
    if (type)
        type_root(type)->is_fixed = true;
    return type;
}

static void fix_family(const Types *types, const Family *family) {
    FOR_INDEX (i, family->arity + 1)
        fix(types->of_family[family->index][i]);
}

// No permutation moves a value that is named.
static Type *name_value(Type *type, Value value) {
    list_add(type_root(type)->named, GSIZE_TO_POINTER(value));
    return type;
}

static void name_facts(const Types *types, const Law *law) {
    FOR_KEY (const void, fact, law->facts) {
        FOR_INDEX (i, law->family->arity)
            name_value(types->of_family[law->family->index][i],
                       value_symbol(types->signature->reader.values, (Value)GPOINTER_TO_SIZE(fact))
                           ->arguments[i]);
    }
}

static Type *type_of(Types *types, const Expr *expr);

// Goes through the arguments, and unifies each with its place if there are `places`, or else fixes
// it.
static void visit_arguments(Types *types, const Expr *expr, Type *const *places) {
    FOR_INDEX (i, expr->count) {
        Type *argument = type_of(types, expr->arguments[i]);
        if (places)
            unify(places[i], argument);
        else
            fix(argument);
    }
}

static void visit_quantifier(Types *types, const Expr *expr) {
    Type **slot = &types->of_slot[expr->variable->slot];
    Type *outer = *slot;
    *slot = type_new(types, expr->variable->sort);
    visit_arguments(types, expr, NULL);
    *slot = outer;
}

// NULL for a formula.
static Type *type_of(Types *types, const Expr *expr) {
    if (expr->stamp)
        fix(type_of(types, expr->stamp));
    switch (expr->kind) {
    case EXPR_VALUE:
        return name_value(type_new(types, NULL), expr->value);
    case EXPR_ANY:
        return NULL;
    case EXPR_VARIABLE:
        if (!types->of_slot[expr->variable->slot])
            types->of_slot[expr->variable->slot] = type_new(types, expr->variable->sort);
        return types->of_slot[expr->variable->slot];
    case EXPR_CONSTANT:
        visit_arguments(types, expr, types->of_family[expr->family->index]);
        return types->of_family[expr->family->index][expr->count];
    case EXPR_INDIRECT:
        FOR_EACH (const Family, family, expr->arguments[0]->variable->sort->families)
            fix_family(types, family);
        break;
    case EXPR_DEFINED:
        type_of(types, expr->arguments[0]);
        return NULL;
    case EXPR_ATOM:
    case EXPR_COMPARISON:
        if (expr->kind == EXPR_COMPARISON && expr->comparison->relation != RELATION_EQUAL)
            break;
        unify(type_of(types, expr->arguments[0]), type_of(types, expr->arguments[1]));
        return NULL;
    case EXPR_COUNT:
    case EXPR_EXISTS:
        visit_quantifier(types, expr);
        return expr->kind == EXPR_COUNT ? fix(type_new(types, NULL)) : NULL;
    default:
        break;
    }
    visit_arguments(types, expr, NULL);
    return expr->kind < EXPR_ATOM ? fix(type_new(types, NULL)) : NULL;
}

static void start_statement(Types *types) {
    memset(types->of_slot, 0, sizeof types->of_slot);
}

// A pattern of `noconcurrency except` names its action as an object.
static void visit_pattern(Types *types, const Expr *pattern) {
    const Family *family = pattern->kind == EXPR_OBJECT
                               ? signature_family(types->signature, pattern->name, pattern->count)
                               : NULL;
    start_statement(types);
    if (family)
        visit_arguments(types, pattern, types->of_family[family->index]);
    else if (pattern->kind == EXPR_VARIABLE)
        type_of(types, expr_new(types->pool, (Expr){.kind = EXPR_INDIRECT}, &pattern, 1));
    else
        type_of(types, pattern);
}

static void visit_law(Types *types, const Law *law) {
    start_statement(types);

    const Expr *parts[] = {law->head, law->body, law->action, law->amount};
    FOR_INDEX (i, G_N_ELEMENTS(parts)) {
        if (parts[i])
            fix(type_of(types, parts[i]));
    }
    if (law->exceptions) {
        FOR_EACH (const Expr, pattern, law->exceptions)
            visit_pattern(types, pattern);
    }
    if (law->facts)
        name_facts(types, law);
}

// A family that is declared in pieces need not have a constant, or the same domain, for each tuple.
static bool is_uniform(const Signature *signature, const Family *family) {
    bool is_uniform =
        family->constants->len == sorts_tuple_count(family->parameters, family->arity);
    FOR_VALUE (uint32_t, index, family->constants)
        is_uniform &= constant_size(signature, index) == sort_size(family->domain);
    return is_uniform;
}

static void type_families(Types *types) {
    const GPtrArray *families = types->signature->families;
    FOR_EACH (const Family, family, families) {
        Type **places = types->of_family[family->index] =
            POOL_MANY(types->pool, Type *, family->arity + 1);
        FOR_INDEX (i, family->arity + 1)
            places[i] = type_new(types, i < family->arity ? family->parameters[i] : family->domain);
        if (!is_uniform(types->signature, family))
            fix_family(types, family);
        if (kind_is_additive(family->kind))
            fix(places[family->arity]);
    }
    FOR_EACH (const Family, family, families) {
        for (uint32_t i = 0; family->action && i < family->action->arity; i++)
            unify(types->of_family[family->index][i], types->of_family[family->action->index][i]);
    }
}

Types *types_infer(Pool *pool, const Description *description, const Question *question) {
    const Signature *signature = description->signature;
    Types *types = POOL_INIT(pool, Types, .pool = pool, .signature = signature,
                             .of_family = POOL_MANY(pool, Type **, signature->families->len));
    type_families(types);
    FOR_EACH (const Law, law, description->laws)
        visit_law(types, law);
    FOR_EACH (const Condition, condition, description->initially) {
        start_statement(types);
        type_of(types, condition->formula);
    }
    FOR_EACH (const FairnessDirective, fairness, description->fairness) {
        start_statement(types);
        type_of(types, fairness->premise);
        type_of(types, fairness->response);
    }
    start_statement(types);
    if (!question)
        return types;
    FOR_EACH (const Condition, condition, question->conditions)
        type_of(types, condition->formula);
    type_of(types, question->claim);
    return types;
}
