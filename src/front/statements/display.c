#include "front/statements/display.h"

#include "front/resolve.h"

typedef struct {
    Signature *signature;
    Display display;
} Painter;

// Which values of a constant an item is about.
typedef enum { VALUES_POSITIVE, VALUES_NEGATIVE, VALUES_ALL } Polarity;

static void paint(Painter *painter, uint32_t index, bool show, Polarity polarity, const Expr *value,
                  const Bindings *bindings) {
    const Constant *constant = constant_at(painter->signature, index);
    uint32_t rest = constant_null(painter->signature, index);
    bool any_listed = false;
    FOR_INDEX (position, sort_size(constant->domain)) {
        bool meant =
            !show || polarity == VALUES_ALL || (position == rest) == (polarity == VALUES_NEGATIVE);
        if (value) {
            Bindings extended = *bindings;
            meant = expr_match(painter->signature, value, sort_member(constant->domain, position),
                               &extended);
        }
        if (meant)
            painter->display.listed[constant->first_atom + position] = show;
        any_listed |= painter->display.listed[constant->first_atom + position];
    }
    painter->display.shown[index] = show || any_listed;
}

// A plan without its actions is of no use, so only a pattern hides an action.
static void paint_every(Painter *painter, bool show, Polarity polarity, bool labels, bool others) {
    FOR_INDEX (index, constant_count(painter->signature)) {
        const Family *family = constant_at(painter->signature, index)->family;
        if (family->is_label ? labels : others)
            paint(painter, index, show || (kind_is_action(family->kind) && !family->is_label),
                  show ? polarity : VALUES_POSITIVE, NULL, NULL);
    }
}

static bool paint_keyword(Painter *painter, const Term *item, bool show) {
    const Name *name = signature_find(painter->signature, item->name, 0);
    if (name && name->family)
        return false;
    if (term_is(item, "all", 0))
        paint_every(painter, show, VALUES_ALL, true, true);
    else if (term_is(item, "positive", 0))
        paint_every(painter, show, VALUES_POSITIVE, false, true);
    else if (term_is(item, "negative", 0))
        paint_every(painter, show, VALUES_NEGATIVE, false, true);
    else if (term_is(item, "ab", 0))
        paint_every(painter, show, VALUES_POSITIVE, true, false);
    else if (term_is(item, "none", 0))
        paint_every(painter, !show, VALUES_POSITIVE, show, true);
    else
        return false;
    return true;
}

static void paint_item(Painter *painter, const Term *item, bool show) {
    Signature *signature = painter->signature;
    if (paint_keyword(painter, item, show))
        return;
    Resolver resolver = resolver_new(signature, signature->reader.pool, NESTING_LOCAL);
    bool negative = term_is(item, "-", 1);
    bool valued = term_is(item, "=", 2);
    const Term *subject = negative || valued ? item->arguments[0] : item;
    const Expr *pattern = resolve_pattern(&resolver, subject);
    resolver.allows_wild_cards = true;
    const Expr *value = valued ? resolve_name(&resolver, item->arguments[1]) : NULL;
    if (resolver.failed)
        return;
    Polarity polarity = negative ? VALUES_NEGATIVE : VALUES_POSITIVE;
    Bindings bindings = {0};
    g_autoptr(GArray) candidates = pattern_candidates(signature, pattern, &bindings);
    FOR_INDEX (i, candidates->len) {
        uint32_t index = indices_at(candidates, i);
        if (expr_match(signature, pattern, constant_at(signature, index)->name, &bindings))
            paint(painter, index, show, polarity, value, &bindings);
        bindings.bound = 0;
    }
    // A bare name stands for its families of every arity.
    FOR_INDEX (arity, term_is_word(subject) ? MOST_ARGUMENTS + 1 : 0) {
        const Name *name = signature_find(signature, subject->name, arity);
        FOR_INDEX (i, name && name->family ? name->family->constants->len : 0)
            paint(painter, indices_at(name->family->constants, i), show, polarity, value,
                  &bindings);
    }
}

static void paint_items(Painter *painter, const Term *term, bool show) {
    g_autoptr(GPtrArray) items = term_items(term, ";,");
    FOR_EACH (const Term, item, items)
        paint_item(painter, item, show);
}

static void clear(Painter *painter) {
    paint_every(painter, false, VALUES_ALL, true, true);
}

Display read_display(Signature *signature, Loader *loader, const GPtrArray *overrides) {
    const Reader *reader = &signature->reader;
    const GPtrArray *statements = loader->statements[STATEMENT_SHOW];
    Painter painter = {signature,
                       {POOL_MANY(reader->pool, bool, constant_count(signature)),
                        POOL_MANY(reader->pool, bool, atom_count(signature))}};
    paint_every(&painter, true, VALUES_POSITIVE, false, true);
    bool accumulates = false;
    FOR_EACH (const Statement, statement, statements)
        accumulates |= g_str_equal(statement->word, "hide");
    FOR_EACH (const Statement, statement, statements) {
        bool show = g_str_equal(statement->word, "show");
        // Without `hide`, the last `show` replaces all before it.
        if (show && statement == statements->pdata[accumulates ? 0 : statements->len - 1])
            clear(&painter);
        paint_items(&painter, statement->term, show);
    }
    if (overrides->len > 0)
        clear(&painter);
    FOR_EACH (const char, text, overrides) {
        const Source *source = source_new(reader->pool, "--show", text, strlen(text));
        Term *term = parse_term(reader, (Span){source, 0, source->length, NULL});
        term = term ? macros_expand(loader->macros, reader, term) : NULL;
        if (term)
            paint_items(&painter, term, true);
    }
    return painter.display;
}
