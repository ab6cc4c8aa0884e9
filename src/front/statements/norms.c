#include "front/statements/norms.h"

#include "front/statements/question.h"

enum { ACT, BY, POWER, PERMISSION, OBLIGATION, WITHIN, CLAUSE_COUNT };
static const char *const keys[] = {"act",        "by",     "power", "permission",
                                   "obligation", "within", NULL};

static const Expr *read_act(Resolver *resolver, const Term *term) {
    resolver->wanted = WANTED_ACTION;
    const Expr *atom = resolve_formula(resolver, term);
    resolver->wanted = WANTED_FORMULA;
    if (resolver->failed)
        return atom;
    const Expr *action = atom->kind == EXPR_ATOM ? atom->arguments[0] : atom;
    const Expr *value = atom->kind == EXPR_ATOM ? atom->arguments[1] : atom;
    bool is_absence =
        value->kind == EXPR_VALUE && (value->value == VALUE_FALSE || value->value == VALUE_NONE);
    if (action->kind != EXPR_CONSTANT || !kind_is_proper_action(action->family->kind) || is_absence)
        return resolver_fail(
            resolver, term->span,
            "expected one action after 'act ::', as in 'pay(A)' or 'bid(A)=Price'");
    FOR_INDEX (i, action->count + 1)
        resolver_forbid(resolver, i < action->count ? action->arguments[i] : value, READS_CONSTANT,
                        "an act takes values and variables");
    if (value->kind == EXPR_VARIABLE && (sort_has(value->variable->sort, VALUE_NONE) ||
                                         sort_has(value->variable->sort, VALUE_FALSE)))
        resolver_fail(resolver, value->span,
                      "'%s' can be none or false, which is no act; expected a sort without them",
                      value->variable->name);
    return atom;
}

static const Expr *read_agent(Resolver *resolver, const Term *term) {
    uint32_t of_act = resolver->variables->len;
    const Expr *agent = resolve_term(resolver, term, NULL);
    if (!resolver->failed && (resolver->variables->len > of_act || agent->reads))
        resolver_fail(resolver, term->span,
                      "expected an object, or a variable of the act, after 'by ::'");
    return agent;
}

// A variable that the act lacks is read as "for some value".
static const Expr *read_clause(Resolver *resolver, Norm *norm, const Term *term) {
    if (!term || resolver->failed)
        return NULL;
    Pool *pool = resolver->pool;
    Resolver own = resolver_new(resolver->signature, pool, NESTING_LOCAL);
    g_ptr_array_extend(own.variables, norm->variables, NULL, NULL);
    const Expr *formula = resolve_formula(&own, term);
    resolver_forbid(&own, formula, READS_ACTION,
                    "a norm's clauses are about the state before the act");
    resolver->failed |= own.failed;
    if (own.failed)
        return NULL;
    SlotRenaming renaming = {.enclosing = own.variables->len - norm->variables->len};
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH (const Variable, variable, own.variables) {
        if (variable->slot >= norm->variables->len) {
            Variable *bound = POOL_INIT(pool, Variable, variable->name, variable->sort,
                                        SLOT_COUNT - 1 - others->len);
            list_add(others, bound);
            renaming.by_slot[variable->slot] = bound;
        } else {
            renaming.by_slot[variable->slot] = variable;
        }
    }
    norm->deepest = MAX(norm->deepest, own.deepest + others->len);
    return expr_for_some(pool, others, expr_renamed(pool, formula, &renaming));
}

static void put_obliged_first(Pool *pool, Norm *norm) {
    Slots obliged = norm->obligation ? norm->obligation->free : 0;
    SlotRenaming renaming = {0};
    GPtrArray *variables = pool_list(pool);
    norm->obliged = pool_list(pool);
    FOR_INDEX (round, 2) {
        FOR_EACH (const Variable, variable, norm->variables) {
            if (((obliged & slot_of(variable)) == 0) != round)
                continue;
            Variable *moved =
                POOL_INIT(pool, Variable, variable->name, variable->sort, variables->len);
            renaming.by_slot[variable->slot] = moved;
            list_add(variables, moved);
            if (round == 0)
                list_add(norm->obliged, moved);
        }
    }
    norm->variables = variables;
    const Expr **parts[] = {&norm->act, &norm->agent, &norm->power, &norm->permission,
                            &norm->obligation};
    FOR_INDEX (i, G_N_ELEMENTS(parts))
        *parts[i] = *parts[i] ? expr_renamed(pool, *parts[i], &renaming) : NULL;
}

static void read_deadline(Resolver *resolver, Norm *norm, const Term **clauses) {
    const Term *term = clauses[WITHIN];
    if (!term_integer(&resolver->signature->reader, term, "the deadline", &norm->within))
        resolver->failed = true;
    else if (norm->within < 1)
        resolver_fail(resolver, term->span, "expected a duration from 1 up");
    else if (!clauses[OBLIGATION])
        resolver_fail(resolver, term->span,
                      "'within' is the deadline of an obligation; expected 'obligation ::' too");
}

// NULL after an error.
static const Norm *read_norm(Signature *signature, const Statement *statement) {
    const Reader *reader = &signature->reader;
    const Term *clauses[CLAUSE_COUNT] = {NULL};
    if (!read_clauses(reader, statement->term, keys, clauses, NULL))
        return NULL;
    if (!clauses[ACT] || !clauses[BY]) {
        report_error(reader->diagnostics, statement->span, "expected '%s ::' in this norm",
                     keys[clauses[ACT] ? BY : ACT]);
        return NULL;
    }
    Resolver resolver = resolver_new(signature, reader->pool, NESTING_LOCAL);
    Norm *norm = POOL_INIT(reader->pool, Norm, .span = statement->span, .term = statement->term,
                           .variables = resolver.variables);
    norm->act = read_act(&resolver, clauses[ACT]);
    norm->agent = read_agent(&resolver, clauses[BY]);
    norm->power = read_clause(&resolver, norm, clauses[POWER]);
    norm->permission = read_clause(&resolver, norm, clauses[PERMISSION]);
    norm->obligation = read_clause(&resolver, norm, clauses[OBLIGATION]);
    if (clauses[WITHIN])
        read_deadline(&resolver, norm, clauses);
    if (resolver.failed)
        return NULL;
    put_obliged_first(reader->pool, norm);
    return norm;
}

void read_norms(Signature *signature, const Loader *loader) {
    GPtrArray *norms = pool_list(signature->reader.pool);
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_NORM]) {
        const Norm *norm = read_norm(signature, statement);
        if (norm)
            list_add(norms, norm);
    }
    signature->norms = norms;
}

static Question *add_property(Pool *pool, const Norm *norm, QuestionKind kind, const char *name,
                              GPtrArray *questions) {
    Question *question = question_new(
        pool, kind, pool_printf(pool, "%s(%s)", name, norm_family(norm)->name), norm->span);
    question->from_initial = true;
    list_add(questions, question);
    return question;
}

static const Expr *if_obliged(Pool *pool, const Norm *norm, const Expr *consequence) {
    Span span = consequence->span;
    return expr_not(pool, expr_and(pool, norm->obligation, expr_not(pool, consequence, span)),
                    span);
}

static void add_invariant(Pool *pool, const Norm *norm, const char *name, const Expr *consequence,
                          GPtrArray *questions) {
    if (!norm->obligation || !consequence)
        return;
    Question *question = add_property(pool, norm, QUESTION_INVARIANT, name, questions);
    question->claim = if_obliged(pool, norm, norm_for_some(pool, norm, consequence));
    question->variables = norm->obliged;
}

// Fairness and the loops of dead ends are left out, so that this covers every reachable state.
static void add_executability(Pool *pool, const Norm *norm, GPtrArray *questions) {
    Question *question =
        add_property(pool, norm, QUESTION_TEMPORAL, "obliged_is_executable", questions);
    question->executes = norm;
    Span span = norm->act->span;
    const Expr *can = expr_temporal(pool, TEMPORAL_DIAM, norm_for_some(pool, norm, norm->act),
                                    expr_truth(pool, true, span), span);
    question->claim = expr_temporal(pool, TEMPORAL_AG, if_obliged(pool, norm, can), NULL, span);
    question->variables = norm->obliged;
}

static void add_reachability(Pool *pool, const Norm *norm, GPtrArray *questions) {
    Question *question = add_property(pool, norm, QUESTION_QUERY, "power_is_reachable", questions);
    Span span = norm->power->span;
    SlotRenaming at_end = {.stamp =
                               expr_new(pool, (Expr){.kind = EXPR_MAXSTEP, .span = span}, NULL, 0)};
    FOR_EACH (const Variable, variable, norm->variables)
        at_end.by_slot[variable->slot] = variable;
    const Expr *power =
        expr_for_some(pool, norm->variables, expr_renamed(pool, norm->power, &at_end));
    list_add(question->conditions, POOL_INIT(pool, Condition, power, pool_list(pool), span));
    question->has_length = question->claims_solution = true;
    question->longest = UNBOUNDED;
    question->expectation = EXPECT_SOLUTION;
}

void add_norm_properties(const Signature *signature, GPtrArray *questions) {
    Pool *pool = signature->reader.pool;
    FOR_EACH (const Norm, norm, signature->norms) {
        add_invariant(pool, norm, "obliged_is_permitted", norm->permission, questions);
        add_invariant(pool, norm, "obliged_is_empowered", norm->power, questions);
        if (norm->obligation)
            add_executability(pool, norm, questions);
        if (norm->power)
            add_reachability(pool, norm, questions);
    }
}
