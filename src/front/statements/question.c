#include "front/statements/question.h"
#include "base/spelling.h"

// Queries and properties have the first clauses in common.
enum { LABEL, MAXSTEP, EXPECT, FROM, ASSUMING, FIND, BY = FIND, INVARIANT, CTL, LTL, CLAUSE_COUNT };
static const char *const query_keys[] = {"label",    "maxstep", "expect", "from",
                                         "assuming", "find",    NULL};
static const char *const property_keys[] = {"label", "maxstep",   "expect", "from", "assuming",
                                            "by",    "invariant", "ctl",    "ltl",  NULL};

Question *question_new(Pool *pool, QuestionKind kind, const char *label, Span span) {
    return POOL_INIT(pool, Question, .kind = kind, .label = label, .span = span,
                     .conditions = pool_list(pool), .variables = pool_list(pool),
                     .by = pool_list(pool));
}

static void report_unknown_key(const Reader *reader, const Term *key, const char *const *keys) {
    g_autofree char *hint = spelling_hint(key->name, keys);
    g_autofree char *known = g_strjoinv(", ", (char **)keys);
    if (hint)
        report_error_with_hint(reader->diagnostics, key->span, hint, "there is no clause '%s'",
                               key->name);
    else
        report_error(reader->diagnostics, key->span,
                     "expected 'CLAUSE :: ...' here, with one of: %s", known);
}

bool read_clauses(const Reader *reader, const Term *term, const char *const *keys,
                  const Term **values, GPtrArray *rest) {
    g_autoptr(GPtrArray) items = term_items(term, ";");
    bool valid = true;
    FOR_EACH (const Term, item, items) {
        bool keyed = term_is(item, "::", 2);
        if (!keyed && rest) {
            list_add(rest, item);
            continue;
        }
        const Term *key = keyed ? item->arguments[0] : item;
        uint32_t position = 0;
        while (keys[position] && !(keyed && term_is(key, keys[position], 0)))
            position++;
        if (keys[position] && !values[position]) {
            values[position] = item->arguments[1];
            continue;
        }
        if (keys[position])
            report_error(reader->diagnostics, key->span, "'%s' is given twice; expected it once",
                         key->name);
        else
            report_unknown_key(reader, key, keys);
        valid = false;
    }
    return valid;
}

const char *read_label(const Reader *reader, const Term *term) {
    if (!term)
        return "0";
    if (term_is_word(term))
        return term->name;
    Value value = term_value(reader->values, term);
    return pool_adopt(
        reader->pool,
        value_is_error(value) ? span_quote(term->span) : value_text(reader->values, value), g_free);
}

static bool read_step_count(const Reader *reader, const Term *term, uint32_t *count) {
    int64_t number = 0;
    if (!term_integer(reader, term, "a length", &number))
        return false;
    if (number < 0)
        report_error(reader->diagnostics, term->span, "expected a length from 0 up");
    *count = (uint32_t)CLAMP(number, 0, UNBOUNDED);
    return number >= 0;
}

bool read_length(const Reader *reader, const Term *term, Question *question) {
    bool is_range = term_is(term, "..", 2);
    question->has_length = true;
    if (!read_step_count(reader, is_range ? term->arguments[0] : term, &question->shortest))
        return false;
    if (!reader_allows(reader, LIMIT_LENGTH, question->shortest, term->span,
                       "this length is too great"))
        return false;
    question->longest = is_range ? UNBOUNDED : question->shortest;
    if (is_range && !term_is(term->arguments[1], "infinity", 0) &&
        !read_step_count(reader, term->arguments[1], &question->longest))
        return false;
    if (question->longest < question->shortest)
        report_error(reader->diagnostics, term->span,
                     "this range of lengths is empty; expected the smaller length first");
    return question->longest >= question->shortest;
}

static void read_expected_failures(Resolver *resolver, const Term *term, Question *question) {
    if (question->by->len != 1) {
        resolver_fail(resolver, term->span,
                      "a list of failing values needs 'by ::' with one variable");
        return;
    }
    const Variable *variable = question->by->pdata[0];
    question->expected_failures = pool_array(resolver->pool, sizeof(Value));
    FOR_INDEX (i, term->arity) {
        Value value = term_value(resolver->signature->reader.values, term->arguments[i]);
        g_array_append_val(question->expected_failures, value);
        if (!sort_has(variable->sort, value))
            resolver_fail(resolver, term->arguments[i]->span,
                          "expected a value of '%s', from the sort %s", variable->name,
                          variable->sort->name);
    }
}

static void read_expectation(Resolver *resolver, const Term *term, Question *question) {
    if (question_is_property(question)) {
        if (g_str_equal(term->name, "fails"))
            question->expectation = EXPECT_FAILURE;
        else if (term_is(term, "vacuous", 0))
            question->expectation = EXPECT_VACUITY;
        else if (!term_is(term, "holds", 0))
            resolver_fail(resolver, term->span, "expected holds, fails, fails(VALUES) or vacuous");
        if (question->expectation == EXPECT_FAILURE && term->arity > 0)
            read_expected_failures(resolver, term, question);
        return;
    }
    Value count = term_value(resolver->signature->reader.values, term);
    if (term_is(term, "solution", 0))
        question->expectation = EXPECT_SOLUTION;
    else if (term_is(term, "vacuous", 0) && question->from_initial)
        question->expectation = EXPECT_VACUITY;
    else if (term_is(term, "no_solution", 0) || count == value_of_integer(0))
        question->expectation = EXPECT_NO_SOLUTION;
    else if (value_is_integer(count) && value_integer(count) > 0 &&
             question->kind == QUESTION_QUERY)
        question->expectation = EXPECT_COUNT;
    else
        resolver_fail(resolver, term->span,
                      "expected solution, no_solution or a number of solutions");
    question->expected_count = value_integer(count);
}

static void add_condition(Question *question, Resolver *resolver, const Term *item,
                          const GPtrArray *variables) {
    const Expr *formula = resolver_add_guards(resolver, resolve_formula(resolver, item));
    list_add(question->conditions,
             POOL_INIT(resolver->pool, Condition, formula, variables, item->span));
}

// The variables of `shared` are those of `find`. Any other belongs to this item alone.
static void read_query_item(Resolver *shared, const Term *item, Question *question,
                            GPtrArray *invariants) {
    Resolver resolver = resolver_new(shared->signature, shared->pool, NESTING_HOISTED);
    g_ptr_array_extend(resolver.variables, shared->variables, NULL, NULL);
    if (term_is(item, "then", 1) && !signature_find(shared->signature, "then", 1)) {
        resolver_fail(&resolver, item->span,
                      "a query has no conclusions; expected ':- property' for 'then'");
    } else if (term_is(item, ":", 2) && term_is(item->arguments[0], "invariant", 0)) {
        const Expr *formula =
            resolver_add_guards(&resolver, resolve_formula(&resolver, item->arguments[1]));
        resolver_forbid(&resolver, formula, READS_ACTION, "an invariant is about states");
        list_add(invariants, expr_for_all(resolver.pool, resolver.variables, formula));
    } else {
        resolver.stamp = NULL;
        resolver.allows_stamps = true;
        add_condition(question, &resolver, item, resolver.variables);
        g_ptr_array_remove_range(resolver.variables, 0, shared->variables->len);
    }
    shared->failed |= resolver.failed;
}

// NULL if there are none.
static const Expr *conjoin_claims(Pool *pool, const GPtrArray *claims) {
    return claims->len ? expr_all(pool, claims, ((const Expr *)claims->pdata[0])->span) : NULL;
}

static void read_sought(Resolver *resolver, const Term *term) {
    g_autoptr(GPtrArray) items = term_items(term, ",");
    resolver->allows_stamps = true;
    FOR_EACH (const Term, item, items) {
        uint32_t known = resolver->variables->len;
        const Variable *variable = resolver_variable(resolver, item);
        if (!variable)
            resolver_undeclared(resolver, item, WANTED_VARIABLE, NULL);
        else if (resolver->variables->len == known)
            resolver_fail(resolver, item->span, "expected each variable once after 'find ::'");
    }
}

// Leaves in the question's conditions that those of `find` have some answer.
static void close_find(Resolver *resolver, const Term *term, Question *question) {
    Pool *pool = resolver->pool;
    const Find *find = question->find =
        POOL_INIT(pool, Find, resolver->variables, question->conditions);
    question->conditions = pool_list(pool);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    FOR_EACH (const Condition, condition, find->conditions) {
        const Expr *closure = condition_closure(pool, condition);
        if (closure->free)
            list_add(open, closure);
        else
            list_add(question->conditions, condition);
    }
    const Expr *all = expr_all(pool, open, term->span);
    FOR_EACH (const Variable, variable, find->variables) {
        if (!(all->free & slot_of(variable)) && !resolver->failed)
            resolver_fail(resolver, term->span, "no condition of this query has '%s' free",
                          variable->name);
    }
    list_add(question->conditions,
             POOL_INIT(pool, Condition, expr_for_some(pool, find->variables, all), pool_list(pool),
                       term->span));
}

// Reads the items again, silently, with each free variable shared among them. Variables over steps
// still mean "at every step".
static const Find *read_implicit_find(const Resolver *outer, const GPtrArray *items,
                                      const Question *question) {
    Pool *pool = outer->pool;
    Resolver resolver = resolver_new(outer->signature, pool, NESTING_LOCAL);
    Diagnostics *diagnostics = outer->signature->reader.diagnostics;
    Diagnostics suspended = diagnostics_suspend(diagnostics);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Condition, condition, question->conditions) {
        FOR_EACH (const Variable, variable, condition->variables) {
            if (variable->sort->steps == STEPS_NONE &&
                g_hash_table_add(names, (char *)variable->name))
                resolver_add_variable(&resolver, variable->name, variable->sort, NO_SPAN);
        }
    }
    Question again = {.conditions = pool_list(pool)};
    if (resolver.variables->len > 0) {
        FOR_EACH (const Term, item, items)
            read_query_item(&resolver, item, &again, NULL);
    }
    diagnostics_resume(diagnostics, &suspended);
    return resolver.failed || resolver.variables->len == 0
               ? NULL
               : POOL_INIT(pool, Find, resolver.variables, again.conditions);
}

static void read_query(Resolver *resolver, const Term **clauses, const GPtrArray *items,
                       Question *question) {
    g_autoptr(GPtrArray) invariants = g_ptr_array_new();
    if (clauses[FIND])
        read_sought(resolver, clauses[FIND]);
    FOR_EACH (const Term, item, items)
        read_query_item(resolver, item, question, invariants);
    if (clauses[FIND] && invariants->len > 0)
        resolver_fail(resolver, clauses[FIND]->span,
                      "'find' has no meaning with 'invariant:'; expected a range of lengths");
    else if (clauses[FIND])
        close_find(resolver, clauses[FIND], question);
    else if (invariants->len == 0 && !resolver->failed)
        question->implicit_find = read_implicit_find(resolver, items, question);

    question->claim = conjoin_claims(resolver->pool, invariants);
    bool any_length = clauses[MAXSTEP] && term_is(clauses[MAXSTEP], "any", 0);
    if (any_length != (question->claim != NULL))
        resolver_fail(resolver, question->span,
                      "expected 'maxstep :: any' and 'invariant: F' together");
    if (!any_length)
        return;
    question->kind = QUESTION_UNSOLVABLE;
    clauses[MAXSTEP] = NULL;
}

static void read_bounded(Resolver *resolver, const GPtrArray *items, Question *question) {
    resolver->stamp = NULL;
    resolver->allows_stamps = true;
    g_autoptr(GPtrArray) conclusions = g_ptr_array_new();
    FOR_EACH (const Term, item, items) {
        bool opens_conclusions = term_is(item, "then", 1);
        if (opens_conclusions || conclusions->len > 0)
            list_add(conclusions,
                     resolve_formula(resolver, opens_conclusions ? item->arguments[0] : item));
        else
            add_condition(question, resolver, item, pool_list(resolver->pool));
    }
    question->claim = conjoin_claims(resolver->pool, conclusions);
    if (!question->claim)
        resolver_fail(resolver, question->span,
                      "this property claims nothing; expected 'then STEP: F', 'invariant :: F', "
                      "'ctl :: F' or 'ltl :: F'");
}

// Except in LTL, actions may only be the first argument of `diam` and `box`.
static void check_unbounded_claim(Resolver *resolver, const Expr *formula) {
    if (!(formula->reads & READS_PATHS)) {
        if (resolver->logic != LOGIC_LTL)
            resolver_forbid(resolver, formula, READS_ACTION,
                            "this formula is about states; expected a bounded property, or "
                            "diam(A,F) or box(A,F) under 'ctl ::', or 'ltl ::'");
        return;
    }
    if (formula->kind == EXPR_COUNT)
        resolver_fail(resolver, formula->span, "expected no temporal operator inside '%s'",
                      expr_weight(formula) ? "sum" : "count");
    bool is_modality = formula->kind == EXPR_TEMPORAL && temporal_is_modality(formula->temporal);
    for (uint32_t i = is_modality; i < formula->count; i++)
        check_unbounded_claim(resolver, formula->arguments[i]);
}

static void read_unbounded(Resolver *resolver, const Term **clauses, const GPtrArray *items,
                           Question *question) {
    uint32_t key = clauses[INVARIANT] ? INVARIANT : clauses[CTL] ? CTL : LTL;
    g_assert(clauses[key]);
    const Term *extra = clauses[MAXSTEP];
    for (uint32_t other = key + 1; other <= LTL; other++)
        extra = clauses[other] ? clauses[other] : extra;
    if (extra || items->len > 0)
        resolver_fail(resolver, extra ? extra->span : ((const Term *)items->pdata[0])->span,
                      "an %s property has one formula, and no steps or length; expected this in a "
                      "property of its own",
                      clauses[LTL] ? "'ltl'" : "'invariant' or 'ctl'");
    question->kind = key == INVARIANT ? QUESTION_INVARIANT : QUESTION_TEMPORAL;
    question->from_initial = true;
    question->is_linear = key == LTL;
    question->uses_fairness = question->loops_at_dead_ends = key != INVARIANT;
    resolver->logic = key == INVARIANT ? LOGIC_NONE : key == CTL ? LOGIC_CTL : LOGIC_LTL;
    question->claim = resolve_formula(resolver, clauses[key]);
    check_unbounded_claim(resolver, question->claim);
}

static void read_by(Resolver *resolver, const Term *term, Question *question) {
    g_autoptr(GPtrArray) items = term_items(term, ",");
    uint32_t used = resolver->variables->len;
    FOR_EACH (const Term, item, items) {
        const Variable *variable = resolver_variable(resolver, item);
        if (variable && variable->slot < used && variable->sort->steps == STEPS_NONE &&
            !g_ptr_array_find(question->by, variable, NULL))
            list_add(question->by, variable);
        else if (!resolver->failed)
            resolver_fail(
                resolver, item->span,
                "expected a free variable of this property, not over steps, and each once");
    }
    double rows = 1;
    FOR_EACH (const Variable, variable, question->by)
        rows *= sort_size(variable->sort);
    reader_allows(&resolver->signature->reader, LIMIT_SORT, (int64_t)MIN(rows, UINT32_MAX),
                  term->span, "this table has more rows than a sort may have members");
}

// `assuming :: F` is the law `always F`.
static const Law *read_assumption(Resolver *outer, const Term *term, const GPtrArray *listed) {
    Pool *pool = outer->pool;
    Resolver resolver = resolver_new(outer->signature, pool, NESTING_LOCAL);
    const Expr *formula = resolve_formula(&resolver, term);
    outer->failed |= resolver.failed;
    FOR_EACH (const Variable, own, resolver.variables) {
        FOR_EACH (const Variable, other, listed) {
            if (g_str_equal(own->name, other->name))
                report_warning(outer->signature->reader.diagnostics, WARNING_UNSHARED_VARIABLE,
                               term->span,
                               "this is assumed for every value of %s, and not for the one that "
                               "'find' or 'by' gives it",
                               own->name);
        }
    }
    return POOL_INIT(pool, Law, .form = LAW_CAUSAL, .timing = TIMING_DYNAMIC, .span = term->span,
                     .head = expr_truth(pool, false, term->span),
                     .body = expr_not(pool, formula, term->span), .variables = resolver.variables);
}

Question *read_question(Signature *signature, const Statement *statement) {
    const Reader *reader = &signature->reader;
    bool is_property = g_str_equal(statement->word, "property");
    const Term *clauses[CLAUSE_COUNT] = {NULL};
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    if (!read_clauses(reader, statement->term, is_property ? property_keys : query_keys, clauses,
                      items))
        return NULL;
    Question *question = question_new(reader->pool, is_property ? QUESTION_BOUNDED : QUESTION_QUERY,
                                      read_label(reader, clauses[LABEL]), statement->span);
    Resolver resolver = resolver_new(signature, reader->pool, NESTING_LOCAL);
    if (!is_property)
        read_query(&resolver, clauses, items, question);
    else if (clauses[INVARIANT] || clauses[CTL] || clauses[LTL])
        read_unbounded(&resolver, clauses, items, question);
    else
        read_bounded(&resolver, items, question);
    if (is_property)
        question->variables = resolver.variables;
    if (is_property && clauses[BY])
        read_by(&resolver, clauses[BY], question);
    if (clauses[ASSUMING])
        question->assumption =
            read_assumption(&resolver, clauses[ASSUMING],
                            question->find ? question->find->variables : question->by);

    if (clauses[FROM] && !term_is(clauses[FROM], "initial", 0))
        resolver_fail(&resolver, clauses[FROM]->span, "expected 'from :: initial'");
    question->from_initial |= clauses[FROM] != NULL;
    if (clauses[EXPECT] && !resolver.failed)
        read_expectation(&resolver, clauses[EXPECT], question);
    bool length_valid = !clauses[MAXSTEP] || read_length(reader, clauses[MAXSTEP], question);
    return resolver.failed || !length_valid ? NULL : question;
}
