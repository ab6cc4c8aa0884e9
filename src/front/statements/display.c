#include "front/statements/display.h"

#include "front/resolve.h"

typedef struct {
    Signature *signature;
    Display display;
} DisplayBuilder;

// Which values of a constant an item is about.
typedef enum { VALUES_POSITIVE, VALUES_NEGATIVE, VALUES_ALL } Polarity;

static void set_visible(DisplayBuilder *builder, uint32_t index, bool show, Polarity polarity,
                        const Expr *value, const Bindings *bindings) {
    const Constant *constant = constant_at(builder->signature, index);
    uint32_t null_position = constant_null(builder->signature, index);
    bool any_listed = false;
    FOR_INDEX (position, sort_size(constant->domain)) {
        bool selected = !show || polarity == VALUES_ALL ||
                        (position == null_position) == (polarity == VALUES_NEGATIVE);
        if (value) {
            Bindings extended = *bindings;
            selected = expr_match(builder->signature, value,
                                  sort_member(constant->domain, position), &extended);
        }
        if (selected)
            builder->display.listed[constant->first_atom + position] = show;
        any_listed |= builder->display.listed[constant->first_atom + position];
    }
    builder->display.shown[index] = show || any_listed;
}

// Actions stay shown, since a plan is useless without them. Only a pattern can hide an action.
static void set_all_visible(DisplayBuilder *builder, bool show, Polarity polarity, bool labels,
                            bool others) {
    FOR_INDEX (index, constant_count(builder->signature)) {
        const Family *family = constant_at(builder->signature, index)->family;
        if (family->is_label ? labels : others)
            set_visible(builder, index, show || (kind_is_action(family->kind) && !family->is_label),
                        show ? polarity : VALUES_POSITIVE, NULL, NULL);
    }
}

static bool apply_keyword(DisplayBuilder *builder, const Term *item, bool show) {
    const Name *name = signature_find(builder->signature, item->name, 0);
    if (name && name->family)
        return false;
    if (term_is(item, "all", 0))
        set_all_visible(builder, show, VALUES_ALL, true, true);
    else if (term_is(item, "positive", 0))
        set_all_visible(builder, show, VALUES_POSITIVE, false, true);
    else if (term_is(item, "negative", 0))
        set_all_visible(builder, show, VALUES_NEGATIVE, false, true);
    else if (term_is(item, "ab", 0))
        set_all_visible(builder, show, VALUES_POSITIVE, true, false);
    else if (term_is(item, "none", 0))
        set_all_visible(builder, !show, VALUES_POSITIVE, show, true);
    else
        return false;
    return true;
}

static void apply_item(DisplayBuilder *builder, const Term *item, bool show) {
    Signature *signature = builder->signature;
    if (apply_keyword(builder, item, show))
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
            set_visible(builder, index, show, polarity, value, &bindings);
        bindings.bound = 0;
    }
    if (!term_is_word(subject))
        return;
    // A bare name stands for its families of every arity.
    FOR_INDEX (arity, MOST_ARGUMENTS + 1) {
        const Name *name = signature_find(signature, subject->name, arity);
        if (!name || !name->family)
            continue;
        FOR_INDEX (i, name->family->constants->len)
            set_visible(builder, indices_at(name->family->constants, i), show, polarity, value,
                        &bindings);
    }
}

static void apply_items(DisplayBuilder *builder, const Term *term, bool show) {
    g_autoptr(GPtrArray) items = term_items(term, ";,");
    FOR_EACH (const Term, item, items)
        apply_item(builder, item, show);
}

static void hide_all(DisplayBuilder *builder) {
    set_all_visible(builder, false, VALUES_ALL, true, true);
}

Display read_display(Signature *signature, Loader *loader, const GPtrArray *overrides) {
    const Reader *reader = &signature->reader;
    const GPtrArray *statements = loader->statements[STATEMENT_SHOW];
    DisplayBuilder builder = {signature,
                              {POOL_MANY(reader->pool, bool, constant_count(signature)),
                               POOL_MANY(reader->pool, bool, atom_count(signature))}};
    set_all_visible(&builder, true, VALUES_POSITIVE, false, true);
    bool accumulates = false;
    FOR_EACH (const Statement, statement, statements)
        accumulates |= g_str_equal(statement->word, "hide");
    FOR_EACH (const Statement, statement, statements) {
        bool show = g_str_equal(statement->word, "show");
        // Without `hide`, the last `show` replaces all before it.
        if (show && statement == statements->pdata[accumulates ? 0 : statements->len - 1])
            hide_all(&builder);
        apply_items(&builder, statement->term, show);
    }
    if (overrides->len > 0)
        hide_all(&builder);
    FOR_EACH (const char, text, overrides) {
        const Source *source = source_new(reader->pool, "--show", text, strlen(text));
        Term *term = parse_term(reader, source_span(source));
        term = term ? macros_expand(loader->macros, reader, term) : NULL;
        if (term)
            apply_items(&builder, term, true);
    }
    return builder.display;
}
