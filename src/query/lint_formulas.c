// Likely slips that the text of a law or formula shows.
#include "query/lint.h"

#include "front/guards.h"

typedef struct {
    GPtrArray *atoms; // in which the variable occurs, once for each use
    const Expr *use;
} Uses;

// `uses` is by slot. `atom` is the atom, comparison or term that `expr` is a part of, or NULL.
static void find_uses(Pool *pool, const Expr *expr, const Expr *atom, const GPtrArray *variables,
                      Uses *uses) {
    if (!expr)
        return;
    bool is_connective = expr->kind >= EXPR_NOT || expr->kind == EXPR_COUNT;
    atom = is_connective ? NULL : atom ? atom : expr;
    if (expr->kind == EXPR_VARIABLE && expr->variable->slot < variables->len) {
        Uses *own = &uses[expr->variable->slot];
        own->atoms = own->atoms ? own->atoms : pool_list(pool);
        // An abbreviation may repeat a part of what was typed.
        if (!own->use || memcmp(&own->use->span, &expr->span, sizeof(Span)) != 0)
            list_add(own->atoms, atom);
        own->use = expr;
    }
    FOR_INDEX (i, expr->kind == EXPR_DEFINED ? 0 : expr->count)
        find_uses(pool, expr->arguments[i], atom, variables, uses);
}

// In `knows(A,B)` two variables are plainly meant, so only one from another atom counts.
static const Variable *likely_meant(const Law *law, const Variable *single, const Uses *uses) {
    const Expr *atom = uses[single->slot].atoms->pdata[0];
    FOR_EACH (const Variable, other, law->variables) {
        if (uses[other->slot].atoms && !(atom->free & slot_of(other)) && other->name[0] != '_' &&
            sort_equal(other->sort, single->sort))
            return other;
    }
    return NULL;
}

static void check_singletons(Diagnostics *diagnostics, const Law *law) {
    g_autoptr(Pool) scratch = pool_new();
    Uses *uses = POOL_MANY(scratch, Uses, law->variables->len);
    const Expr *parts[] = {law->body, law->head, law->amount};
    FOR_INDEX (i, G_N_ELEMENTS(parts))
        find_uses(scratch, parts[i], NULL, law->variables, uses);
    // Of two that may be slips for each other, the later is the likelier.
    for (uint32_t slot = law->variables->len; slot-- > 0;) {
        const Variable *variable = law->variables->pdata[slot];
        bool is_single = uses[slot].atoms && uses[slot].atoms->len == 1 &&
                         variable->name[0] != '_' && !g_str_has_prefix(variable->name, "var(");
        const Variable *meant = is_single ? likely_meant(law, variable, uses) : NULL;
        if (!meant)
            continue;
        report_warning(diagnostics, WARNING_SINGLETON_VARIABLE, uses[slot].use->span,
                       "'%s' is used only once, so the law is about every %s; did you mean '%s'? "
                       "If not, quantify it, or give it a name that starts with '_'",
                       variable->name, variable->sort->name, meant->name);
        return;
    }
}

// The operand of a comparison, or of arithmetic in it, that may be `none`; or NULL.
static const Expr *unguarded_operand(const Expr *term, const Guards *guards) {
    if (term->kind == EXPR_ARITHMETIC || term->kind == EXPR_COMPARISON) {
        const Expr *first = unguarded_operand(term->arguments[0], guards);
        return first ? first : unguarded_operand(term->arguments[term->count - 1], guards);
    }
    return may_be_none(term, guards) && !expr_is_attribute(term) ? term : NULL;
}

static void check_comparison(const Expr *expr, const Guards *guards, void *diagnostics) {
    if (expr->kind != EXPR_COMPARISON || (expr->comparison->relation != RELATION_LESS &&
                                          expr->comparison->relation != RELATION_AT_MOST))
        return;
    const Expr *operand = unguarded_operand(expr, guards);
    if (!operand || span_is_in_library(expr->span))
        return;
    g_autofree char *text = span_quote(operand->span);
    report_warning(diagnostics, WARNING_COMPARE_NONE, expr->span,
                   "'%s' can be none, and then '%s' is false, and so is its opposite; say what is "
                   "meant with '%s\\=none &' or '%s=none ++'",
                   text, expr->comparison->name, text, text);
}

void lint_formulas(const Description *description, Diagnostics *diagnostics) {
    FOR_EACH (const Law, law, description->laws) {
        if (!law->implied && law->form != LAW_NOCONCURRENCY && !span_is_in_library(law->span))
            check_singletons(diagnostics, law);
    }
    visit_guarded_atoms(description, check_comparison, diagnostics);
}
