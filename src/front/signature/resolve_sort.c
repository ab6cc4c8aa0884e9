// From the term that stands for a sort to the sort.
#include "front/signature/declarations.h"

#include "front/signature/undeclared.h"

enum { WIDEST_LISTED = 4096 };

static const Sort *range_sort(Signature *signature, const char *name, Span span, int64_t low,
                              int64_t high) {
    int64_t size = MAX(high - low + 1, 0);
    Sort *sort = sort_new(signature->reader.pool, name, span);
    if (signature->is_lifted && size > WIDEST_LISTED) {
        sort_add_range(sort, (WideRange){low, high});
        return sort;
    }
    if (!reader_allows(&signature->reader, LIMIT_SORT, size, span, "the range %s is too large",
                       name)) {
        report_note(signature->reader.diagnostics, NO_SPAN,
                    "a run can keep a wide range, but a proof lists every value; make the bound a "
                    "macro, and lower it for proofs with -D");
        return NULL;
    }
    if (!signature_reserve_members(signature, size, span))
        return NULL;
    for (int64_t member = low; member <= high; member++)
        sort_add(sort, value_of_integer(member));
    return sort;
}

static const Sort *resolve_range(Signature *signature, Span span, const Term *first,
                                 const Term *last) {
    int64_t low = 0;
    int64_t high = 0;
    if (!term_integer(&signature->reader, first, "the start of a range", &low) ||
        !term_integer(&signature->reader, last, "the end of a range", &high))
        return NULL;
    return range_sort(
        signature,
        pool_printf(signature->reader.pool, "%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, low, high),
        span, low, high);
}

static const Sort *with_object(Signature *signature, const Sort *sort, Value object) {
    if (!sort || !signature_reserve_members(signature, sort->members->len, sort->span))
        return NULL;
    Pool *pool = signature->reader.pool;
    g_autofree char *text = value_text(signature->reader.values, object);
    Sort *wider = sort_new(pool, pool_printf(pool, "%s+%s", sort->name, text), sort->span);
    sort_add_all(wider, sort);
    sort_add(wider, object);
    return wider;
}

static bool adds_none(const Term *term) {
    return term_is(term, TERM_STAR, 1) ||
           (term_is(term, "+", 2) && term_is(term->arguments[1], "none", 0));
}

bool adds_object(const Term *term) {
    return term_is(term, TERM_STAR, 1) ||
           (term_is(term, "+", 2) &&
            (term_is_word(term->arguments[1]) || term->arguments[1]->kind == TERM_NUMBER));
}

// The sort with the object that `term` adds, which this declares.
static const Sort *widened(Signature *signature, const Sort *sort, const Term *term) {
    if (adds_none(term))
        return with_object(signature, sort, VALUE_NONE);
    const Term *object = term->arguments[1];
    if (!sort)
        return NULL;
    language_require(signature->reader.diagnostics, FEATURE_WIDER_SORT, term->span);
    if (term_is_word(object) && signature_sort(signature, object->name)) {
        report_error(
            signature->reader.diagnostics, object->span,
            "'%s' is a sort; expected one object after '+', or a sort that has both as subsorts",
            object->name);
        return NULL;
    }
    Value value = term_value(signature->reader.values, object);
    if (term_is_word(object))
        signature_enter(signature, object->name, 0, object->span)->is_object = true;
    sort_add(signature->objects, value);
    return with_object(signature, sort, value);
}

bool names_kind(const Signature *signature, const Term *term, Kind *kind) {
    if (term->arity > 1 || (term->arity == 0 && signature_sort(signature, term->name)))
        return false;
    FOR_INDEX (candidate, KIND_COUNT) {
        if (g_str_equal(term->name, kind_name(candidate))) {
            *kind = candidate;
            return true;
        }
    }
    return false;
}

// Without numbers, the constants are taken to be all the tuples of the parameters.
static void add_unnumbered(Signature *signature, Sort *sort, const Family *family) {
    int64_t tuples = sorts_tuple_count(family->parameters, family->arity);
    Value arguments[MOST_ARGUMENTS];
    for (int64_t i = 0; i < tuples && tuples <= signature->reader.limits->of[LIMIT_ATOMS]; i++) {
        sorts_tuple_at(family->parameters, family->arity, i, arguments);
        sort_add(
            sort,
            values_intern(signature->reader.values, family->name, arguments, family->arity)->value);
    }
}

// The sort whose members are the constants of a kind and domain, as in `A :: action`.
static const Sort *sort_of_constants(Signature *signature, const Term *term, Kind kind) {
    const Sort *domain =
        term->arity ? resolve_sort(signature, term->arguments[0]) : signature->boolean;
    if (domain && kind == KIND_ATTRIBUTE)
        domain = with_object(signature, domain, VALUE_NONE);
    if (!domain)
        return NULL;
    Pool *pool = signature->reader.pool;
    Sort *sort = sort_new(pool, term->name, term->span);
    sort->families = pool_list(pool);
    obstacle_note(&signature->obstacle, term->span, "this sort ranges over constants",
                  "name each constant in a law of its own");
    FOR_EACH (const Family, family, signature->families) {
        bool covered = family->kind == kind ||
                       (kind == KIND_ACTION && kind_is_proper_action(family->kind)) ||
                       (kind == KIND_SIMPLE_FLUENT && kind_is_simple(family->kind));
        if (!covered)
            continue;
        uint32_t size_before = sort_size(sort);
        if (signature->is_lifted && sort_equal(domain, family->domain))
            add_unnumbered(signature, sort, family);
        FOR_VALUE (uint32_t, index, family->constants) {
            const Constant *constant = constant_at(signature, index);
            if (sort_equal(domain, constant->domain))
                sort_add(sort, constant->name);
        }
        if (sort_size(sort) > size_before)
            list_add(sort->families, family);
    }
    return signature_reserve_members(signature, sort_size(sort), term->span) ? sort : NULL;
}

static const Sort *built_in_sort(Signature *signature, const Term *term) {
    if (term_is(term, "boolean", 0))
        return signature->boolean;
    if (term_is(term, "step", 0) || term_is(term, "astep", 0)) {
        Sort *sort = sort_new(signature->reader.pool, term->name, term->span);
        sort->steps = term_is(term, "step", 0) ? STEPS_OF_STATES : STEPS_OF_ACTIONS;
        return sort;
    }
    bool has_negatives = term_is(term, "additiveInteger", 0);
    int64_t bound = signature->additive_bound;
    if (!has_negatives && !term_is(term, "nnAdditiveInteger", 0) && !term_is(term, "afValue", 0))
        report_undeclared_sort(signature, term);
    else if (bound < 0)
        report_error(signature->reader.diagnostics, term->span,
                     "the sort '%s' needs a bound; expected ':- maxAdditive :: N.'", term->name);
    else
        return range_sort(signature, term->name, term->span, has_negatives ? -bound : 0, bound);
    return NULL;
}

const Sort *resolve_sort(Signature *signature, const Term *term) {
    Kind kind;
    if (adds_object(term))
        return widened(signature, resolve_sort(signature, term->arguments[0]), term);
    if (term_is(term, "..", 2)) {
        const Term *last = term->arguments[1];
        bool is_wider = adds_none(last) || (adds_object(last) && term_is_word(last->arguments[1]) &&
                                            language_at(last->span)->follows_cplus2asp);
        const Sort *range = resolve_range(signature, term->span, term->arguments[0],
                                          is_wider ? last->arguments[0] : last);
        return is_wider ? widened(signature, range, last) : range;
    }
    if (names_kind(signature, term, &kind))
        return sort_of_constants(signature, term, kind);
    if (term_is_word(term) && signature_sort(signature, term->name))
        return signature_sort(signature, term->name);
    if (term_is_word(term))
        return built_in_sort(signature, term);
    if (term_is_application(term))
        report_undeclared_sort(signature, term);
    else
        report_error(signature->reader.diagnostics, term->span,
                     "expected a sort, a range such as 0..9, or SORT+none");
    return NULL;
}
