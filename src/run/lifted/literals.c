#include "run/lifted/literals.h"

typedef struct {
    Pool *pool;
    const Signature *signature;
    GPtrArray *literals;
    unsigned caused; // what a head is about, as READS_ flags; the rest of it is a condition
} Splitter;

bool literal_has_instances(const LiteralLaw *literal) {
    bool has = true;
    FOR_EACH (const Variable, variable, literal->variables)
        has &= variable->sort->size > 0 || variable->sort->is_open;
    return has;
}

static bool add_literal(const Splitter *splitter, LiteralLaw literal) {
    if (literal_has_instances(&literal))
        list_add(splitter->literals,
                 memcpy(POOL_NEW(splitter->pool, LiteralLaw), &literal, sizeof literal));
    return true;
}

static LiteralLaw with_condition(const Splitter *splitter, LiteralLaw literal,
                                 const Expr *condition, bool negated) {
    literal.body =
        expr_and(splitter->pool, literal.body,
                 negated ? expr_not(splitter->pool, condition, condition->span) : condition);
    return literal;
}

static bool split_atom(const Splitter *splitter, LiteralLaw literal, const Expr *atom,
                       bool negated) {
    literal.constant = atom->arguments[0];
    literal.value = atom->arguments[1];
    literal.is_negation = negated;
    if (literal.constant->kind != EXPR_CONSTANT)
        return false;
    unsigned nested = literal.value->reads;
    FOR_INDEX (i, literal.constant->count)
        nested |= literal.constant->arguments[i]->reads;
    if (!literal.law &&
        ((nested & splitter->caused) || !kind_is_simple(literal.constant->family->kind)))
        return false;
    if (!negated)
        return add_literal(splitter, literal);
    const Sort *domain = literal.constant->family->domain;
    Value value = literal_value(&literal);
    bool is_boolean = domain == splitter->signature->boolean;
    if (!(value == VALUE_FALSE && is_boolean) &&
        !(value == VALUE_TRUE && (is_boolean || (literal.law && sort_has(domain, VALUE_FALSE)))))
        return false;
    literal.value = expr_value(splitter->pool, VALUE_TRUE - value, atom->span);
    return add_literal(splitter, literal);
}

static bool split(const Splitter *splitter, LiteralLaw literal, const Expr *head, bool negated);

// `-(C & F)` is `-F if C`.
static bool split_disjunction(const Splitter *splitter, LiteralLaw literal,
                              const Expr *conjunction) {
    const Expr *open = NULL;
    FOR_INDEX (i, conjunction->count) {
        const Expr *part = conjunction->arguments[i];
        if (!(part->reads & splitter->caused))
            literal = with_condition(splitter, literal, part, false);
        else if (open)
            return false;
        else
            open = part;
    }
    g_assert(open);
    return split(splitter, literal, open, true);
}

static bool split_equivalence(const Splitter *splitter, LiteralLaw literal, const Expr *head,
                              bool negated) {
    uint32_t side = head->arguments[0]->reads & splitter->caused ? 1 : 0;
    bool is_definite = !(head->arguments[side]->reads & splitter->caused);
    for (uint32_t fails = 0; is_definite && fails < 2; fails++)
        is_definite =
            split(splitter, with_condition(splitter, literal, head->arguments[side], fails),
                  head->arguments[!side], negated != fails) ||
            !literal.law;
    return is_definite;
}

static bool split(const Splitter *splitter, LiteralLaw literal, const Expr *head, bool negated) {
    if (!(head->reads & splitter->caused))
        return literal.law &&
               add_literal(splitter, with_condition(splitter, literal, head, !negated));
    if (head->kind == EXPR_ATOM)
        return split_atom(splitter, literal, head, negated);
    if (head->kind == EXPR_NOT)
        return split(splitter, literal, head->arguments[0], !negated);
    if (head->kind == EXPR_IFF)
        return split_equivalence(splitter, literal, head, negated);
    if (head->kind == EXPR_EXISTS && negated) {
        GPtrArray *variables = pool_list(splitter->pool);
        g_ptr_array_extend(variables, (GPtrArray *)literal.variables, NULL, NULL);
        list_add(variables, head->variable);
        literal.variables = variables;
        return split(splitter, literal, head->arguments[0], true);
    }
    if (head->kind != EXPR_AND)
        return false;
    if (negated)
        return split_disjunction(splitter, literal, head);
    bool all = true;
    FOR_INDEX (i, head->count)
        all &= split(splitter, literal, head->arguments[i], false);
    return all;
}

bool literals_of_law(Pool *pool, const Signature *signature, const Law *law, GPtrArray *literals) {
    Splitter splitter = {pool, signature, literals, READS_CONSTANT};
    LiteralLaw literal = {
        .law = law, .span = law->span, .body = law->body, .variables = law->variables};
    if (law->form == LAW_CAUSAL)
        return split(&splitter, literal, law->head, false);
    if (law->form == LAW_CONTRIBUTION) {
        literal.constant = law->head;
        literal.value = law->amount;
    }
    return add_literal(&splitter, literal);
}

void literals_of_condition(Pool *pool, const Signature *signature, const Condition *condition,
                           GPtrArray *literals) {
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(condition->formula);
    FOR_EACH (const Expr, conjunct, conjuncts)
        split(&(Splitter){pool, signature, literals, READS_FLUENT},
              (LiteralLaw){.span = conjunct->span,
                           .body = expr_truth(pool, true, conjunct->span),
                           .variables = condition->variables},
              conjunct, false);
}

Value literals_value(const GPtrArray *literals) {
    Value common = literals->len ? literal_value(literals->pdata[0]) : VALUE_UNDEFINED;
    FOR_EACH (const LiteralLaw, literal, literals) {
        if (literal_value(literal) != common)
            return VALUE_UNDEFINED;
    }
    return common;
}

bool literal_has_all_constants(const LiteralLaw *literal) {
    Slots seen = 0;
    FOR_INDEX (i, literal->constant->count) {
        const Expr *argument = literal->constant->arguments[i];
        if (argument->kind != EXPR_VARIABLE || (seen & argument->free) ||
            !sort_includes(argument->variable->sort, literal->constant->family->parameters[i]))
            return false;
        seen |= argument->free;
    }
    return true;
}

bool literal_covers(const LiteralLaw *literal) {
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(literal->body);
    return conjuncts->len == 0 && literal_has_all_constants(literal);
}

Slots literal_determined(const LiteralLaw *literal, Slots known) {
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(literal->body);
    Slots before = known;
    FOR_EACH (const Expr, conjunct, conjuncts) {
        bool is_equation = conjunct->kind == EXPR_COMPARISON
                               ? conjunct->comparison->relation == RELATION_EQUAL
                               : conjunct->kind == EXPR_ATOM && !(conjunct->reads & READS_ACTION);
        for (uint32_t side = 0; is_equation && side < 2; side++) {
            if (conjunct->arguments[side]->kind == EXPR_VARIABLE &&
                !(conjunct->arguments[!side]->free & ~known))
                known |= conjunct->arguments[side]->free;
        }
    }
    return known == before ? known : literal_determined(literal, known);
}

bool literal_is_functional(const LiteralLaw *literal) {
    Slots known = 0;
    FOR_INDEX (i, literal->constant->count) {
        if (literal->constant->arguments[i]->kind == EXPR_VARIABLE)
            known |= literal->constant->arguments[i]->free;
    }
    return !(literal->value->free & ~literal_determined(literal, known));
}
