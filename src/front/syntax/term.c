#include "front/syntax/term.h"

#include "base/cancel.h"

enum { HASHED_DEPTH = 3, HASHED_ARGUMENTS = 8 };

bool reader_allows(const Reader *reader, Limit limit, int64_t amount, Span span, const char *format,
                   ...) {
    if (amount <= reader->limits->of[limit] && !cancel_construction())
        return true;
    FORMAT_MESSAGE(message, format);
    report_limit(reader->diagnostics, reader->limits, limit, span, "%s", message);
    return false;
}

Term *term_new(Pool *pool, const char *name, Span span, uint32_t arity, Term *const *arguments) {
    Term *term = POOL_INIT(pool, Term, .kind = TERM_NAME, .name = name, .span = span, .size = 1);
    FOR_INDEX (i, arity)
        term_append(pool, term, arguments[i]);
    return term;
}

Term *term_number(Pool *pool, int64_t number, Span span) {
    Term *term = term_new(pool, "", span, 0, NULL);
    term->kind = TERM_NUMBER;
    term->number = number;
    return term;
}

Term *term_append(Pool *pool, Term *term, Term *argument) {
    g_assert(term->kind == TERM_NAME && argument);
    // The capacity is implicit: the least power of two that holds the arguments, and at least two.
    if (term->arity != 1 && (term->arity & (term->arity - 1)) == 0) {
        Term **larger = POOL_MANY(pool, Term *, MAX(2, 2 * (size_t)term->arity));
        FOR_INDEX (i, term->arity)
            larger[i] = term->arguments[i];
        term->arguments = larger;
    }
    term->arguments[term->arity++] = argument;
    term->depth = (uint16_t)CLAMP(argument->depth + 1, term->depth, UINT16_MAX);
    term->size = (uint32_t)MIN((uint64_t)term->size + argument->size, UINT32_MAX);
    return term;
}

bool term_is_application(const Term *term) {
    if (term->arity == 0)
        return term_is_word(term);
    return !g_str_equal(term->name, TERM_COUNT) && !g_str_equal(term->name, TERM_SUM) &&
           (!g_ascii_ispunct(term->name[0]) || term->name[0] == '_');
}

bool term_equal(const Term *left, const Term *right) {
    if (!term_same_root(left, right))
        return false;
    FOR_INDEX (i, left->arity) {
        if (!term_equal(left->arguments[i], right->arguments[i]))
            return false;
    }
    return true;
}

static guint hash_down_to(const Term *term, uint32_t depth) {
    guint hash = g_str_hash(term->name) + (guint)term->number;
    if (depth == 0)
        return hash;
    FOR_INDEX (i, MIN(term->arity, HASHED_ARGUMENTS))
        hash = hash * 1000003 + hash_down_to(term->arguments[i], depth - 1);
    return hash;
}

static guint hash_term(gconstpointer term) {
    return hash_down_to(term, HASHED_DEPTH);
}

static gboolean same_term(gconstpointer left, gconstpointer right) {
    return term_equal(left, right);
}

GHashTable *term_table(Pool *pool) {
    return pool_table(pool, hash_term, same_term);
}

static void collect_items(const Term *term, const char *separators, GPtrArray *items) {
    if (term->arity < 2 || strlen(term->name) != 1 || !strchr(separators, term->name[0])) {
        list_add(items, term);
        return;
    }
    FOR_INDEX (i, term->arity)
        collect_items(term->arguments[i], separators, items);
}

GPtrArray *term_items(const Term *term, const char *separators) {
    GPtrArray *items = g_ptr_array_new();
    collect_items(term, separators, items);
    return items;
}

int64_t term_duration_unit(const Term *term) {
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"minutes", 60}, {"hours", 3600}, {"days", 86400}};
    FOR_INDEX (i, G_N_ELEMENTS(units)) {
        if (term_is(term, units[i].name, 1))
            return units[i].seconds;
    }
    return 0;
}

static Value evaluate(Values *values, const Term *term, bool with_durations) {
    if (term->kind == TERM_NUMBER)
        return value_of_integer(term->number);
    if (term->kind == TERM_PLACEHOLDER || term->arity > MOST_ARGUMENTS)
        return VALUE_NOT_A_NUMBER;
    g_autofree Value *arguments = g_new0(Value, term->arity + 1);
    FOR_INDEX (i, term->arity) {
        arguments[i] = evaluate(values, term->arguments[i], with_durations);
        if (value_is_error(arguments[i]))
            return arguments[i];
    }
    if (with_durations && term_duration_unit(term))
        return arithmetic_apply(values, ARITHMETIC_MULTIPLY, arguments[0],
                                value_of_integer(term_duration_unit(term)));
    Arithmetic operation;
    if (arithmetic_named(term->name, term->arity, &operation))
        return arithmetic_apply(values, operation, arguments[0], arguments[term->arity - 1]);
    return values_intern(values, values_name(values, term->name), arguments, term->arity)->value;
}

Value term_value(Values *values, const Term *term) {
    return evaluate(values, term, false);
}

Value term_value_with_durations(Values *values, const Term *term) {
    return evaluate(values, term, true);
}

bool term_integer(const Reader *reader, const Term *term, const char *purpose, int64_t *integer) {
    Value value = term_value_with_durations(reader->values, term);
    if (value_is_integer(value)) {
        *integer = value_integer(value);
        return true;
    }
    g_autofree char *text = span_quote(term->span);
    if (value == VALUE_OVERFLOW || value == VALUE_ZERO_DIVISOR)
        report_arithmetic_error(reader->diagnostics, reader->limits, term->span, value);
    else
        report_error(
            reader->diagnostics, term->span,
            "expected an integer as %s, found '%s' (a macro must be defined before its use)",
            purpose, text);
    return false;
}
