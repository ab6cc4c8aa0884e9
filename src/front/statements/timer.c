#include "front/statements/timer.h"

#include "front/statements/question.h"

enum { FIRES, WHILE, FOR, CLAUSE_COUNT };
static const char *const keys[] = {"fires", "while", "for", NULL};

// Leaves room for the variables of two timers, and their quantifiers, in one law.
enum { MOST_VARIABLES = SLOT_COUNT / 3 };

static const Expr *read_action(Resolver *resolver, const Term *term) {
    resolver->wanted = WANTED_ACTION;
    const Expr *atom = resolve_formula(resolver, term);
    resolver->wanted = WANTED_FORMULA;
    if (resolver->failed)
        return atom;
    const Expr *action = expr_true_constant(atom);
    if (!action)
        return resolver_fail(resolver, term->span, "expected one Boolean action after 'fires ::'");
    if (action->family->kind != KIND_EXOGENOUS_ACTION) {
        resolver_fail(resolver, term->span, "a timer cannot fire '%s'; expected an exogenousAction",
                      action->family->name);
        report_declaration(resolver->signature->reader.diagnostics, action->family->span,
                           action->family->name);
    }
    FOR_INDEX (i, action->count)
        resolver_forbid(resolver, action->arguments[i], READS_CONSTANT,
                        "a timer's action takes values and variables; 'while ::' can give a "
                        "variable the value of a fluent");
    return action;
}

// NULL after an error.
static const Timer *read_timer(Signature *signature, const Statement *statement) {
    const Reader *reader = &signature->reader;
    const Term *clauses[CLAUSE_COUNT] = {NULL};
    if (!read_clauses(reader, statement->term, keys, clauses, NULL))
        return NULL;
    FOR_INDEX (clause, CLAUSE_COUNT) {
        if (clauses[clause])
            continue;
        report_error(reader->diagnostics, statement->span, "expected '%s ::' in this timer",
                     keys[clause]);
        return NULL;
    }
    Resolver resolver = resolver_new(signature, reader->pool, NESTING_LOCAL);
    Timer *timer = POOL_INIT(reader->pool, Timer, .span = statement->span, .term = statement->term,
                             .variables = resolver.variables);
    timer->action = read_action(&resolver, clauses[FIRES]);
    timer->condition = resolve_formula(&resolver, clauses[WHILE]);
    resolver_forbid(&resolver, timer->condition, READS_ACTION,
                    "a timer's condition is about a state");
    if (!term_integer(reader, clauses[FOR], "the duration", &timer->duration))
        return NULL;
    if (timer->duration < 1)
        resolver_fail(&resolver, clauses[FOR]->span, "expected a duration from 1 up");
    if (resolver.variables->len > MOST_VARIABLES || resolver.deepest > MOST_VARIABLES)
        resolver_fail(&resolver, statement->span, "expected at most %d variables in a timer",
                      MOST_VARIABLES);
    return resolver.failed ? NULL : timer;
}

// That `other` has the action of `timer`, and its condition holds.
static const Expr *also_allows(Pool *pool, const Timer *other, const Timer *timer) {
    GPtrArray *variables = pool_list(pool);
    SlotRenaming renaming = {0};
    FOR_EACH (const Variable, variable, other->variables) {
        renaming.by_slot[variable->slot] = POOL_INIT(pool, Variable, variable->name, variable->sort,
                                                     timer->variables->len + variable->slot);
        list_add(variables, renaming.by_slot[variable->slot]);
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    FOR_INDEX (i, timer->action->count)
        list_add(parts,
                 expr_equation(pool, expr_renamed(pool, other->action->arguments[i], &renaming),
                               timer->action->arguments[i], other->action->span));
    list_add(parts, expr_renamed(pool, other->condition, &renaming));
    return expr_for_some(pool, variables, expr_all(pool, parts, other->condition->span));
}

// nonexecutable A if -F, where F is that some timer of A has a condition that holds.
static void add_law(Pool *pool, const Timer *timer, const GPtrArray *timers, GPtrArray *laws) {
    GPtrArray *variables = pool_list(pool);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH (const Variable, variable, timer->variables)
        list_add(timer->action->free & slot_of(variable) ? variables : others, variable);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    Span span = timer->action->span;
    list_add(parts, expr_atom(pool, timer->action, expr_value(pool, VALUE_TRUE, span), span));
    list_add(parts,
             expr_not(pool, expr_for_some(pool, others, timer->condition), timer->condition->span));
    FOR_EACH (const Timer, other, timers) {
        if (other != timer && other->action->family == timer->action->family)
            list_add(parts,
                     expr_not(pool, also_allows(pool, other, timer), other->condition->span));
    }
    laws_add(laws, pool,
             (Law){.form = LAW_CAUSAL,
                   .timing = TIMING_DYNAMIC,
                   .span = timer->span,
                   .head = expr_truth(pool, false, span),
                   .body = expr_all(pool, parts, timer->span),
                   .variables = variables});
}

GPtrArray *read_timers(Signature *signature, const Loader *loader, GPtrArray *laws) {
    GPtrArray *timers = pool_list(signature->reader.pool);
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_TIMER]) {
        const Timer *timer = read_timer(signature, statement);
        if (timer)
            list_add(timers, timer);
    }
    FOR_EACH (const Timer, timer, timers)
        add_law(signature->reader.pool, timer, timers, laws);
    return timers;
}
