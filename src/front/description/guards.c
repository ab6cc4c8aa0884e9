// Whether a term can be `none` where it stands, as far as the conditions around it show.
#include "front/description.h"

// Each atom is compared with the conjuncts around it, which is quadratic. A conjunction longer than
// this is assumed to exclude `none`.
enum { MOST_GUARDS = 256 };

typedef struct {
    AtomVisitor *visit;
    void *context;
} Visit;

static void visit_atoms(const Visit *visit, const Expr *expr, const Guards *guards) {
    if (!expr)
        return;
    if (expr->kind == EXPR_ATOM || expr->kind == EXPR_COMPARISON)
        visit->visit(expr, guards, visit->context);
    Guards inner = {guards->signature, expr->kind == EXPR_AND ? expr : NULL,
                    expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT ? expr->variable : NULL,
                    guards};
    FOR_INDEX (i, expr->count) {
        // The weight of a sum is read only where its condition holds.
        if (expr->kind == EXPR_COUNT && i == 1)
            inner.formula = expr->arguments[0];
        visit_atoms(visit, expr->arguments[i], &inner);
    }
}

static void visit_conditions(const Visit *visit, const GPtrArray *conditions,
                             const Guards *guards) {
    FOR_EACH (const Condition, condition, conditions)
        visit_atoms(visit, condition->formula, guards);
}

void visit_guarded_atoms(const Description *description, AtomVisitor *visitor, void *context) {
    Visit visit = {visitor, context};
    Guards none = {.signature = description->signature};
    FOR_EACH (const Law, law, description->laws) {
        visit_atoms(&visit, law->body, &none);
        if (!law->implied)
            visit_atoms(&visit, law->head,
                        &(Guards){description->signature, law->body, NULL, &none});
    }
    visit_conditions(&visit, description->initially, &none);
    FOR_EACH (const FairnessDirective, fairness, description->fairness) {
        visit_atoms(&visit, fairness->premise, &none);
        visit_atoms(&visit, fairness->response, &none);
    }
    FOR_EACH (const Question, question, description->questions) {
        g_autoptr(Pool) scratch = pool_new();
        GPtrArray *conditions = pool_list(scratch);
        FOR_EACH (const Condition, condition, question->conditions)
            list_add(conditions, condition->formula);
        Guards premises = {description->signature, expr_all(scratch, conditions, NO_SPAN), NULL,
                           &none};
        visit_conditions(&visit, question->conditions, &premises);
        visit_atoms(&visit, question->claim, &premises);
        if (question->assumption)
            visit_atoms(&visit, question->assumption->body, &none);
    }
    FOR_EACH (const Norm, norm, description->signature->norms) {
        visit_atoms(&visit, norm->power, &none);
        visit_atoms(&visit, norm->permission, &none);
        visit_atoms(&visit, norm->obligation, &none);
    }
    FOR_EACH (const Monitor, monitor, description->monitors) {
        visit_atoms(&visit, monitor->context, &none);
        visit_atoms(&visit, monitor->formula, &none);
    }
}

static bool has_none(const Expr *term) {
    if (term->kind == EXPR_VALUE)
        return term->value == VALUE_NONE;
    if (term->kind == EXPR_VARIABLE)
        return sort_has(term->variable->sort, VALUE_NONE);
    return term->kind == EXPR_CONSTANT && sort_has(term->family->domain, VALUE_NONE);
}

// Whether `atom` says that the attribute's own action occurs.
static bool is_action_of(const Expr *attribute, const Expr *atom) {
    g_assert(expr_is_attribute(attribute) && atom->kind == EXPR_ATOM);
    const Expr *action = atom->arguments[0];
    if (action->kind != EXPR_CONSTANT || action->family != attribute->family->action ||
        action->count > attribute->count || atom->arguments[1]->kind != EXPR_VALUE ||
        atom->arguments[1]->value != VALUE_TRUE)
        return false;
    FOR_INDEX (i, action->count) {
        if (!expr_equal(action->arguments[i], attribute->arguments[i]))
            return false;
    }
    return expr_equal(action->stamp, attribute->stamp);
}

// Whether the conjunct is `term\=none`, `term=V` for a V that is never none, or the action of which
// `term` is an attribute.
static bool excludes_none(const Expr *conjunct, const Expr *term) {
    bool negated = conjunct->kind == EXPR_NOT;
    const Expr *equation = negated ? conjunct->arguments[0] : conjunct;
    if (equation->kind != EXPR_ATOM &&
        (equation->kind != EXPR_COMPARISON || equation->comparison->relation != RELATION_EQUAL))
        return false;
    FOR_INDEX (side, 2) {
        const Expr *other = equation->arguments[!side];
        if (expr_equal(equation->arguments[side], term))
            return negated ? other->kind == EXPR_VALUE && has_none(other) : !has_none(other);
    }
    return !negated && equation->kind == EXPR_ATOM && expr_is_attribute(term) &&
           is_action_of(term, equation);
}

bool may_be_none(const Expr *term, const Guards *guards) {
    if (!has_none(term))
        return false;
    for (; guards; guards = guards->outer) {
        const Expr *formula = guards->formula;
        if (!formula)
            continue;
        if (formula->count > MOST_GUARDS || excludes_none(formula, term))
            return false;
        if (formula->kind != EXPR_AND)
            continue;
        FOR_INDEX (i, formula->count) {
            if (excludes_none(formula->arguments[i], term))
                return false;
        }
    }
    return true;
}

// An equation of two attributes draws no warning: there, skipping `none` is intended.
static void check_equation(const Expr *atom, const Guards *guards, G_GNUC_UNUSED void *context) {
    if (atom->kind == EXPR_COMPARISON && atom->comparison->relation != RELATION_EQUAL)
        return;
    FOR_INDEX (side, 2) {
        const Expr *attribute = atom->arguments[side];
        const Expr *other = atom->arguments[!side];
        if (!expr_is_attribute(attribute) || other->kind != EXPR_CONSTANT ||
            expr_is_attribute(other) || (atom->kind == EXPR_ATOM && side == 0) ||
            !may_be_none(attribute, guards) || !may_be_none(other, guards))
            continue;
        g_autofree char *text = span_quote(attribute->span);
        report_warning(guards->signature->reader.diagnostics, WARNING_ATTRIBUTE_NONE, atom->span,
                       "where '%s' is none, this is passed over, and does not make or find '%s' "
                       "none; say so with '%s\\=none', or use a variable for the value",
                       text, other->family->name, text);
    }
}

void check_attribute_equations(const Description *description) {
    visit_guarded_atoms(description, check_equation, NULL);
}
