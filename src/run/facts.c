#include "run/facts.h"

void facts_init(Facts *facts) {
    facts->count = 0;
    facts->has_others = false;
    facts->total = NULL;
}

void facts_add(Facts *facts, const Signature *signature, const Expr *expr,
               const Bindings *bindings) {
    bool is_bound = !(expr->free & ~bindings->bound);
    if (expr->kind == EXPR_COUNT && !facts->total && !(expr->reads & READS_ACTION) && is_bound)
        facts->total = expr;
    if (expr->reads & READS_FLUENT) {
        FOR_INDEX (i, expr->count)
            facts_add(facts, signature, expr->arguments[i], bindings);
    }
    if (expr->kind != EXPR_CONSTANT || !(kind_reads(expr->family->kind) & READS_FLUENT))
        return;
    Ground fluent = facts->count < MOST_FACTS && is_bound
                        ? plain_constant(signature, expr, bindings, facts->arguments[facts->count])
                        : (Ground){0};
    if (!fluent.family) {
        facts->has_others = true;
        return;
    }
    FOR_INDEX (i, facts->count) {
        if (ground_equal(&facts->fluents[i], &fluent))
            return;
    }
    facts->fluents[facts->count++] = fluent;
}

bool law_bind_head(const Signature *signature, const Law *law, Ground fluent, Bindings *bindings) {
    if (law->form != LAW_CAUSAL)
        return false;
    const Expr *atom = law->head->kind == EXPR_NOT ? law->head->arguments[0] : law->head;
    const Expr *head = atom->kind == EXPR_ATOM ? atom->arguments[0] : atom;
    bool fits = head->kind == EXPR_CONSTANT && head->family == fluent.family;
    bindings->bound = 0;
    for (uint32_t i = 0; fits && i < head->count; i++) {
        const Expr *argument = head->arguments[i];
        fits = (argument->kind == EXPR_VARIABLE || argument->kind == EXPR_VALUE) &&
               expr_match(signature, argument, fluent.arguments[i], bindings);
    }
    return fits;
}

void fluent_print(Stepper *stepper, Ground fluent, GString *out) {
    g_autoptr(GArray) values = ARRAY_OF(Value);
    stepper->values_of(stepper, fluent, values);
    FOR_INDEX (i, values->len)
        ground_print_atom(stepper->description->signature, fluent, AT(values, Value, i),
                          i ? g_string_append(out, " or ") : out);
}
