// All that the input files say, checked and with names resolved.
#include "front/description.h"

Condition *read_condition(Signature *signature, Pool *pool, const Term *term, Nesting nesting,
                          bool allows_actions) {
    Resolver resolver = resolver_new(signature, pool, nesting);
    const Expr *formula = resolver_add_guards(&resolver, resolve_formula(&resolver, term));
    if (!allows_actions)
        resolver_forbid(&resolver, formula, READS_ACTION, "this formula is about a state");
    return resolver.failed ? NULL
                           : POOL_INIT(pool, Condition, formula, resolver.variables, term->span);
}

const bool *families_caused(Pool *pool, const Description *description) {
    bool *caused = POOL_MANY(pool, bool, description->signature->families->len);
    g_autoptr(GPtrArray) heads = g_ptr_array_new();
    FOR_EACH (const Law, law, description->laws) {
        if (law->form != LAW_DECLARED)
            law_add_head_families(law, heads);
    }
    FOR_EACH (const Family, family, heads)
        caused[family->index] = true;
    return caused;
}
