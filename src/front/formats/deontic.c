// Translates the `can` and `must` rules of a .dr file into temporal formulas.
#include "front/formats.h"

enum { RULE_NAME, RULE_AGENT, RULE_ACTION, RULE_SIGN, RULE_PARTS };

static void add_premise(Question *question, Pool *pool, const Expr *formula) {
    list_add(question->conditions,
             POOL_INIT(pool, Condition, formula, pool_list(pool), formula->span));
}

// Each `_` is quantified existentially inside the action. A named variable has one value for the
// whole rule.
static const Expr *read_action(Resolver *resolver, const Term *rule, Question *question) {
    Pool *pool = resolver->pool;
    Term *term = rule->arguments[RULE_ACTION];
    if (term_is(term, "in", 1) || term_is(term, "out", 1)) {
        Term *arguments[] = {term->arguments[0], rule->arguments[RULE_AGENT]};
        term = term_new(pool, term->name, term->span, 2, arguments);
    } else {
        resolve_name(resolver, rule->arguments[RULE_AGENT]);
    }
    uint32_t known = resolver->variables->len;
    resolver->wanted = WANTED_ACTION;
    const Expr *action = resolve_formula(resolver, term);
    resolver_forbid(resolver, action, READS_FLUENT, "a rule is about an action");
    g_autoptr(GPtrArray) anonymous = g_ptr_array_new();
    FOR_EACH (const Variable, variable, resolver->variables) {
        list_add(variable->slot >= known && g_str_equal(variable->name, "_") ? anonymous
                                                                             : question->variables,
                 variable);
    }
    // An undeclared variable ranges over all objects, so a premise keeps only the bindings that
    // name an action.
    if (action->kind == EXPR_ATOM && action->free)
        add_premise(question, pool,
                    expr_for_some(pool, anonymous,
                                  expr_new(pool, (Expr){.kind = EXPR_DEFINED, .span = term->span},
                                           action->arguments, 1)));
    return expr_for_some(pool, anonymous, action);
}

Question *read_deontic_rule(Signature *signature, const Statement *statement) {
    Pool *pool = signature->reader.pool;
    bool conditional = term_is(statement->term, "<-", 2);
    const Term *rule = conditional ? statement->term->arguments[0] : statement->term;
    bool can = term_is(rule, "can", RULE_PARTS);
    if ((!can && !term_is(rule, "must", RULE_PARTS)) ||
        (!term_is(rule->arguments[RULE_SIGN], "+", 0) &&
         !term_is(rule->arguments[RULE_SIGN], "-", 0))) {
        report_error(signature->reader.diagnostics, rule->span,
                     "expected can(Id,Agent,Action,Sign) or must(Id,Agent,Action,Sign), with + or "
                     "- as the sign");
        return NULL;
    }
    Question *question =
        question_new(pool, QUESTION_TEMPORAL,
                     read_label(&signature->reader, rule->arguments[RULE_NAME]), statement->span);
    Resolver resolver = resolver_new(signature, pool, NESTING_LOCAL);
    resolver.implicit_variables = true;
    if (conditional) {
        const Expr *condition = resolve_formula(&resolver, statement->term->arguments[1]);
        resolver_forbid(&resolver, condition, READS_ACTION,
                        "a rule's condition is about the initial state");
        add_premise(question, pool, condition);
    }
    const Expr *action = read_action(&resolver, rule, question);
    bool positive = term_is(rule->arguments[RULE_SIGN], "+", 0);
    Span span = rule->span;
    const Expr *continuation =
        can ? expr_truth(pool, true, span)
            : expr_temporal(pool, TEMPORAL_AVOIDS, expr_truth(pool, false, span), NULL, span);
    const Expr *some_run = can == positive
                               ? expr_temporal(pool, TEMPORAL_PERFORMS, action, continuation, span)
                               : expr_temporal(pool, TEMPORAL_AVOIDS, action, NULL, span);
    question->claim = can ? some_run : expr_not(pool, some_run, span);
    question->some_initial_state = can;
    question->needs_complete_run = true;
    question->from_initial = true;
    return resolver.failed ? NULL : question;
}
