#include "query/symmetry.h"

#include "query/symmetry/types.h"

struct Symmetry {
    Types *types;
};

static bool is_equation_reference(const Expr *expr) {
    return expr->equation != NULL;
}

// The equations of the mu-calculus lie outside the claim, so such a question has no symmetry.
Symmetry *symmetry_find(Pool *pool, const Description *description, const Question *question) {
    g_assert(!question || question_is_property(question));
    return POOL_INIT(pool, Symmetry,
                     question && expr_contains(question->claim, is_equation_reference)
                         ? NULL
                         : types_infer(pool, description, question));
}

// An orbit has the values that nothing names, and that are in the same sorts of the type.
static void find_orbits(const Types *types, Type *root) {
    root->orbits = pool_table(types->pool, NULL, NULL);
    g_autoptr(GHashTable) by_sorts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *sorts = g_new0(char, root->sorts->len + 1);
    const Value special[] = {VALUE_FALSE, VALUE_TRUE, VALUE_NONE};
    FOR_INDEX (i, G_N_ELEMENTS(special))
        g_hash_table_insert(root->orbits, GSIZE_TO_POINTER(special[i]), NULL);
    FOR_INDEX (i, root->named->len)
        g_hash_table_insert(root->orbits, root->named->pdata[i], NULL);
    FOR_EACH (const Sort, sort, root->sorts) {
        FOR_INDEX (position, sort_size(sort)) {
            Value value = sort_member(sort, position);
            if (g_hash_table_contains(root->orbits, GSIZE_TO_POINTER(value)))
                continue;
            FOR_INDEX (i, root->sorts->len)
                sorts[i] = sort_has(root->sorts->pdata[i], value) ? '1' : '0';
            Sort *orbit = g_hash_table_lookup(by_sorts, sorts);
            if (!orbit)
                g_hash_table_insert(by_sorts, g_strdup(sorts),
                                    orbit = sort_new(types->pool, sort->name, sort->span));
            sort_add(orbit, value);
            g_hash_table_insert(root->orbits, GSIZE_TO_POINTER(value), orbit);
        }
    }
}

// The values that are interchangeable with this one, in a place of this type; NULL if it is fixed.
static const Sort *orbit_of(const Types *types, Type *type, Value value) {
    Type *root = type ? type_root(type) : NULL;
    if (!root || root->is_fixed)
        return NULL;
    if (!root->orbits)
        find_orbits(types, root);
    return g_hash_table_lookup(root->orbits, GSIZE_TO_POINTER(value));
}

const Sort *symmetry_orbit(const Symmetry *symmetry, const Family *family, uint32_t place,
                           Value value) {
    const Types *types = symmetry->types;
    const Sort *orbit =
        types ? orbit_of(types, types->of_family[family->index][place], value) : NULL;
    return orbit && sort_size(orbit) > 1 ? orbit : NULL;
}

static bool have_one_type(const Types *types, const Variable *first, const Variable *second) {
    Type *left = types->of_slot[first->slot];
    Type *right = types->of_slot[second->slot];
    return left && right && type_root(left) == type_root(right);
}

// With n variables of its type before it, it needs only the first n+1 members of each orbit.
static const Variable *narrowed(Pool *pool, const Types *types, const Variable *variable,
                                const GPtrArray *earlier) {
    uint32_t needed = 1;
    FOR_EACH (const Variable, other, earlier)
        needed += have_one_type(types, variable, other);
    Sort *sort = sort_new(pool, variable->sort->name, variable->sort->span);
    FOR_INDEX (position, sort_size(variable->sort)) {
        Value value = sort_member(variable->sort, position);
        const Sort *orbit = orbit_of(types, types->of_slot[variable->slot], value);
        if (!orbit || sort_position(orbit, value) < needed)
            sort_add(sort, value);
    }
    return sort_size(sort) < sort_size(variable->sort)
               ? POOL_INIT(pool, Variable, variable->name, sort, variable->slot)
               : variable;
}

// That the variable has a later member of an orbit only if an earlier variable has the member
// before it.
static void add_order(Pool *pool, const Types *types, const Variable *variable,
                      const GPtrArray *earlier, GPtrArray *premises) {
    Span span = variable->sort->span;
    FOR_INDEX (i, sort_size(variable->sort)) {
        Value value = sort_member(variable->sort, i);
        const Sort *orbit = orbit_of(types, types->of_slot[variable->slot], value);
        uint32_t position = orbit ? sort_position(orbit, value) : 0;
        if (position == 0)
            continue;
        g_autoptr(GPtrArray) cases = g_ptr_array_new();
        list_add(cases, expr_not(pool,
                                 expr_equation(pool, expr_variable(pool, variable, span),
                                               expr_value(pool, value, span), span),
                                 span));
        FOR_EACH (const Variable, other, earlier) {
            if (have_one_type(types, variable, other))
                list_add(cases,
                         expr_equation(pool, expr_variable(pool, other, span),
                                       expr_value(pool, sort_member(orbit, position - 1), span),
                                       span));
        }
        list_add(premises,
                 POOL_INIT(pool, Condition, expr_any(pool, cases, span), pool_list(pool), span));
    }
}

const Question *symmetry_reduce(Pool *pool, const Symmetry *symmetry, const Question *question) {
    if (!symmetry->types)
        return question;
    Question *reduced = POOL_COPY(pool, question);
    reduced->variables = pool_list(pool);
    reduced->conditions = pool_list(pool);
    g_autoptr(GPtrArray) earlier = g_ptr_array_copy(question->by, NULL, NULL);
    SlotRenaming renaming = {0};
    bool is_narrower = false;
    FOR_EACH (const Variable, variable, question->variables) {
        const Variable *own = variable;
        if (!g_ptr_array_find(question->by, variable, NULL)) {
            own = narrowed(pool, symmetry->types, variable, earlier);
            add_order(pool, symmetry->types, own, earlier, reduced->conditions);
            list_add(earlier, own);
        }
        is_narrower |= own != variable;
        list_add(reduced->variables, renaming.by_slot[variable->slot] = own);
    }
    if (!is_narrower)
        return question;
    FOR_EACH (const Condition, condition, question->conditions)
        list_add(reduced->conditions,
                 POOL_INIT(pool, Condition, expr_renamed(pool, condition->formula, &renaming),
                           condition->variables, condition->span));
    reduced->claim = expr_renamed(pool, question->claim, &renaming);
    return reduced;
}

void symmetry_representative(const Symmetry *symmetry, const Question *question,
                             Bindings *bindings) {
    const Types *types = symmetry->types;
    const Bindings given = *bindings;
    const Sort *orbits[SLOT_COUNT];
    for (uint32_t i = 0; types && i < question->by->len; i++) {
        uint32_t slot = ((const Variable *)question->by->pdata[i])->slot;
        const Sort *orbit = orbits[i] = orbit_of(types, types->of_slot[slot], given.of[slot]);
        uint32_t position = 0;
        for (uint32_t j = 0; orbit && j < i; j++) {
            uint32_t other = ((const Variable *)question->by->pdata[j])->slot;
            if (orbits[j] != orbit)
                continue;
            uint32_t taken = sort_position(orbit, bindings->of[other]);
            position = given.of[other] == given.of[slot] ? taken : MAX(position, taken + 1);
            if (given.of[other] == given.of[slot])
                break;
        }
        if (orbit)
            bindings->of[slot] = sort_member(orbit, position);
    }
}

const bool *symmetry_spare_constants(Pool *pool, const Symmetry *symmetry, uint32_t kept,
                                     uint32_t least) {
    const Types *types = symmetry->types;
    if (!types)
        return NULL;
    bool *is_spare = POOL_MANY(pool, bool, constant_count(types->signature));
    bool has_any = false;
    FOR_INDEX (index, constant_count(types->signature)) {
        Ground constant = ground_at(types->signature, index);
        for (uint32_t i = 0; i < constant.family->arity && !is_spare[index]; i++) {
            const Sort *orbit = symmetry_orbit(symmetry, constant.family, i, constant.arguments[i]);
            is_spare[index] = orbit && sort_size(orbit) > least &&
                              sort_position(orbit, constant.arguments[i]) >= kept;
        }
        has_any |= is_spare[index];
    }
    return has_any ? is_spare : NULL;
}
