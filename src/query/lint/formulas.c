// Finds likely mistakes in laws and formulas: singleton variables, and comparisons with `none`.
#include "query/lint/checks.h"

typedef struct {
    GPtrArray *atoms; // in which the variable occurs, once for each use
    const Expr *use;
} Uses;

// `uses` is by slot. `atom` is the atom, comparison or term that `expr` is a part of, or NULL.
static void find_uses(Pool *pool, const Expr *expr, const Expr *atom, const GPtrArray *variables,
                      Uses *uses) {
    if (!expr || expr->kind == EXPR_DEFINED)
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
    FOR_INDEX (i, expr->count)
        find_uses(pool, expr->arguments[i], atom, variables, uses);
}

// The variable of the same sort that the singleton may be a typo for. In `knows(A,B)` two variables
// are clearly intended, so only one from another atom counts.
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
    // Of two singletons, the later is more likely to be the typo.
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

static bool is_about_one_state(const Expr *expr) {
    return !(expr->reads & READS_PATHS) && !(steps_mentioned(expr) & ~(unsigned)ABOUT_FIRST_STATE);
}

static const Variable *variable_in_slots(const Expr *expr, Slots slots) {
    const Variable *found =
        expr->kind == EXPR_VARIABLE && (expr->free & slots) ? expr->variable : NULL;
    for (uint32_t i = 0; !found && i < expr->count; i++)
        found = variable_in_slots(expr->arguments[i], slots & expr->free);
    return found;
}

// The formula that `term` is none while the enclosing conditions hold, for some values of the
// variables. Order comparisons are left out, or in `c>1 & c<3` each would count as a guard of the
// other.
static const Expr *none_in_context(Pool *pool, const Expr *term, const Guards *guards) {
    const Expr *formula =
        expr_equation(pool, term, expr_value(pool, VALUE_NONE, term->span), term->span);
    for (; guards; guards = guards->outer) {
        g_autoptr(GPtrArray) conjuncts =
            guards->formula ? expr_conjuncts(guards->formula) : g_ptr_array_new();
        FOR_EACH (const Expr, conjunct, conjuncts) {
            if (is_about_one_state(conjunct) && !expr_contains(conjunct, expr_is_order_comparison))
                formula = expr_and(pool, formula, conjunct);
        }
        if (guards->variable)
            formula = expr_exists(pool, guards->variable, formula, term->span);
    }
    while (formula->free)
        formula = expr_exists(pool, variable_in_slots(formula, formula->free), formula, term->span);
    return formula;
}

// Asks the solver, since the laws may exclude `none` where the formula does not.
static bool some_state_has_none(Searcher *searcher, const Expr *term, const Guards *guards) {
    Task *task = searcher->task;
    if (!is_about_one_state(term))
        return true;
    Paths states = paths_between(task, LIT_TRUE, LIT_TRUE, 0, 0);
    list_add(states.formulas, none_in_context(task->pool, term, guards));
    Diagnostics suspended = diagnostics_suspend(task->diagnostics);
    Outcome outcome = search(searcher, &states, (Request){0}).outcome;
    diagnostics_resume(task->diagnostics, &suspended);
    return outcome != OUTCOME_NONE;
}

// The operand of a comparison, or of arithmetic in it, that may be `none`; or NULL.
static const Expr *unguarded_operand(Searcher *searcher, const Expr *term, const Guards *guards) {
    if (term->kind != EXPR_ARITHMETIC && term->kind != EXPR_COMPARISON) {
        bool unguarded = may_be_none(term, guards) && !expr_is_attribute(term);
        return unguarded && some_state_has_none(searcher, term, guards) ? term : NULL;
    }
    const Expr *found = NULL;
    for (uint32_t i = 0; !found && i < term->count; i++)
        found = unguarded_operand(searcher, term->arguments[i], guards);
    return found;
}

static void check_comparison(const Expr *expr, const Guards *guards, void *context) {
    const Signature *signature = guards->signature;
    if (!expr_is_order_comparison(expr) || span_is_in_library(expr->span) ||
        !diagnostics_want_at(signature->reader.diagnostics, WARNING_COMPARE_NONE, expr->span))
        return;
    const Expr *operand = unguarded_operand(context, expr, guards);
    if (!operand)
        return;
    g_autoptr(GString) printed = g_string_new(NULL);
    expr_print(signature, operand, &(Bindings){0}, printed);
    const char *text = printed->str;
    report_warning(signature->reader.diagnostics, WARNING_COMPARE_NONE, expr->span,
                   "'%s' can be none, and then '%s' is false, and so is its opposite; say what is "
                   "meant with '%s\\=none &' or '%s=none ++'",
                   text, expr->comparison->name, text, text);
}

void lint_singletons(const Description *description, Diagnostics *diagnostics) {
    FOR_EACH (const Law, law, description->laws) {
        if (!law->implied && law->form != LAW_NOCONCURRENCY && !span_is_in_library(law->span))
            check_singletons(diagnostics, law);
    }
}

void lint_formulas(Task *task) {
    visit_guarded_atoms(task->theory->description, check_comparison, searcher_new(task));
}
