#include "front/statements/display.h"

#include "front/resolve.h"

typedef struct {
    Signature *signature;
    Display display;
} DisplayBuilder;

// Which values of a constant an item is about.
typedef enum { VALUES_POSITIVE, VALUES_NEGATIVE, VALUES_ALL } Polarity;

typedef struct {
    bool show;
    Polarity polarity;
    const Expr *pattern; // NULL: the whole family
    const Expr *value;   // may be NULL
} Item;

static bool concerns(const Display *display, const Item *item, Ground constant,
                     Bindings *bindings) {
    bindings->bound = 0;
    return !item->pattern ||
           expr_match_ground(display->signature, item->pattern, constant, bindings);
}

static bool is_listed(const Display *display, Ground constant, Value value) {
    const GArray *items = display->items[constant.family->index];
    Bindings bindings;
    for (uint32_t i = items->len; i-- > 0;) {
        const Item *item = &AT(items, Item, i);
        if (!concerns(display, item, constant, &bindings))
            continue;
        if (item->value ? expr_match(display->signature, item->value, value, &bindings)
                        : !item->show || item->polarity == VALUES_ALL ||
                              (value == ground_null(display->signature, constant)) ==
                                  (item->polarity == VALUES_NEGATIVE))
            return item->show;
    }
    return false;
}

// Hiding some of a constant's values leaves it shown if others are listed.
static bool is_shown(const Display *display, Ground constant) {
    const GArray *items = display->items[constant.family->index];
    Bindings bindings;
    uint32_t end = items->len;
    while (end > 0 && !concerns(display, &AT(items, Item, end - 1), constant, &bindings))
        end--;
    const Item *last = end > 0 ? &AT(items, Item, end - 1) : NULL;
    if (!last || last->show || !last->value)
        return last && last->show;
    const Sort *domain = ground_domain(display->signature, constant);
    bool any = domain->is_open || domain->ranges;
    for (uint32_t position = 0; !any && position < sort_size(domain); position++)
        any = is_listed(display, constant, sort_member(domain, position));
    return any;
}

bool display_shows(const Display *display, Ground constant) {
    return constant.index == NO_INDEX ? is_shown(display, constant)
                                      : display->shown[constant.index];
}

bool display_lists(const Display *display, Ground constant, Value value) {
    return constant.index == NO_INDEX
               ? is_listed(display, constant, value)
               : display->listed[ground_atom_index(display->signature, constant, value)];
}

bool display_may_show(const Display *display, const Family *family) {
    const GArray *items = display->items[family->index];
    bool may = false;
    FOR_VALUE (Item, item, items)
        may |= item.show;
    return may;
}

bool display_shows_all(const Display *display, const Family *family) {
    const GArray *items = display->items[family->index];
    const Item *last = items->len > 0 ? &AT(items, Item, items->len - 1) : NULL;
    return last && last->show && !last->pattern;
}

// Hiding a whole family undoes the items before.
static void add_item(DisplayBuilder *builder, const Family *family, Item item) {
    GArray *items = builder->display.items[family->index];
    if (!item.show && !item.pattern && !item.value)
        items->len = 0;
    else
        g_array_append_val(items, item);
}

static void tabulate(Display *display) {
    FOR_INDEX (index, constant_count(display->signature)) {
        const Constant *numbered = constant_at(display->signature, index);
        Ground constant = ground_at(display->signature, index);
        display->shown[index] = is_shown(display, constant);
        FOR_INDEX (position, sort_size(numbered->domain))
            display->listed[numbered->first_atom + position] =
                is_listed(display, constant, sort_member(numbered->domain, position));
    }
}

// Actions stay shown, since a plan is useless without them. Only a pattern can hide an action.
static void set_all_visible(DisplayBuilder *builder, bool show, Polarity polarity, bool labels,
                            bool others) {
    FOR_EACH (const Family, family, builder->signature->families) {
        if (family->is_label ? labels : others)
            add_item(builder, family,
                     (Item){.show = show || (kind_is_action(family->kind) && !family->is_label),
                            .polarity = show ? polarity : VALUES_POSITIVE});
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
    // A bare name stands for its families of every arity.
    bool is_bare =
        term_is_word(subject) && pattern->kind != EXPR_VARIABLE && pattern->kind != EXPR_ANY;
    FOR_EACH (const Family, family, signature->families) {
        if (pattern->kind == EXPR_VARIABLE || pattern->kind == EXPR_ANY ||
            g_str_equal(family->name, subject->name))
            add_item(builder, family, (Item){show, polarity, is_bare ? NULL : pattern, value});
    }
}

static void apply_items(DisplayBuilder *builder, const Term *term, bool show) {
    g_autoptr(GPtrArray) items = term_items(term, ";,");
    FOR_EACH (const Term, item, items)
        apply_item(builder, item, show);
}

static void hide_all(DisplayBuilder *builder) {
    builder->display.is_chosen = true;
    set_all_visible(builder, false, VALUES_ALL, true, true);
}

Display read_display(Signature *signature, Loader *loader, const GPtrArray *overrides) {
    const Reader *reader = &signature->reader;
    const GPtrArray *statements = loader->statements[STATEMENT_SHOW];
    DisplayBuilder builder = {signature,
                              {signature,
                               POOL_MANY(reader->pool, GArray *, signature->families->len),
                               POOL_MANY(reader->pool, bool, constant_count(signature)), false,
                               POOL_MANY(reader->pool, bool, atom_count(signature))}};
    FOR_INDEX (i, signature->families->len)
        builder.display.items[i] = pool_array(reader->pool, sizeof(Item));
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
    tabulate(&builder.display);
    return builder.display;
}
