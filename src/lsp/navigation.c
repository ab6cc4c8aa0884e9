// Go to definition, and the outline of a document.
#include "lsp/features.h"
#include "lsp/keywords.h"

// LSP's SymbolKind.
enum {
    SYMBOL_CLASS = 5,
    SYMBOL_PROPERTY = 7,
    SYMBOL_FIELD = 8,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
    SYMBOL_CONSTANT = 14,
    SYMBOL_MEMBER = 22,
    SYMBOL_EVENT = 24
};

json_t *lsp_definition(Inquiry *inquiry) {
    const Entity *entity = inquiry_entity(inquiry);
    const Source *file = inquiry->mention ? included_file(inquiry->mention) : NULL;
    json_t *locations = json_array();
    if (file)
        json_array_append_new(locations, workspace_location(inquiry->workspace, inquiry->analysis,
                                                            (Span){.source = file}));
    for (uint32_t i = 0; entity && i < entity->declarations->len; i++)
        json_array_append_new(
            locations, workspace_location(inquiry->workspace, inquiry->analysis,
                                          ((const Mention *)entity->declarations->pdata[i])->span));
    return locations;
}

static json_t *symbol(const Inquiry *inquiry, const char *name, int kind, const char *directive,
                      Span span) {
    return json_pack("{so si so* so}", "name", json_of_text(name), "kind", kind, "containerName",
                     *directive ? json_of_text(directive) : NULL, "location",
                     workspace_location(inquiry->workspace, inquiry->analysis, span));
}

static json_t *declared_symbol(const Inquiry *inquiry, const Mention *mention,
                               const char *directive) {
    static const int kinds[] = {
        [MENTION_MACRO] = SYMBOL_CONSTANT,    [MENTION_SORT] = SYMBOL_CLASS,
        [MENTION_VARIABLE] = SYMBOL_VARIABLE, [MENTION_EQUATION] = SYMBOL_PROPERTY,
        [MENTION_CONSTANT] = SYMBOL_FIELD,    [MENTION_OBJECT] = SYMBOL_MEMBER};
    const Entity *entity =
        mention_declares(mention) ? entities_resolve(&inquiry->analysis->entities, mention) : NULL;
    if (!entity || entity->first->kind != mention->kind)
        return NULL;
    Span term = {mention->span.source, mention->span.start, mention->term_end, NULL};
    g_autofree char *name = span_quote(term);
    bool is_action =
        mention->kind == MENTION_CONSTANT && mention->type.source &&
        g_regex_match_simple("^(\\w*[aA]ction|attribute)\\b",
                             pool_adopt(inquiry->pool, span_quote(mention->type), g_free), 0, 0);
    return symbol(inquiry, name, is_action ? SYMBOL_FUNCTION : kinds[mention->kind], directive,
                  term);
}

// A query or the like is named by its label; a norm or timer by its action.
static json_t *section_symbol(const Inquiry *inquiry, const Section *section,
                              const Mention *mentions, uint32_t count) {
    const char *directive = section->directive;
    bool is_question = g_str_equal(directive, "query") || g_str_equal(directive, "property");
    const Mention *title = NULL;
    for (uint32_t i = 0; i < count && !title; i++) {
        const Lexeme *before = outline_lexeme_before(inquiry->outline, mentions[i].span.start);
        g_assert(before && before > &AT(inquiry->outline->lexemes, Lexeme, section->first));
        if (mentions[i].kind == MENTION_LABEL ||
            (lexeme_is(before, "::") &&
             (lexeme_is(before - 1, "act") || lexeme_is(before - 1, "fires"))))
            title = &mentions[i];
    }
    g_autofree char *name =
        title ? span_quote((Span){title->span.source, title->span.start, title->term_end, NULL})
              : g_strdup(directive);
    return symbol(inquiry, name, is_question ? SYMBOL_PROPERTY : SYMBOL_EVENT, directive,
                  section->span);
}

json_t *lsp_symbols(Inquiry *inquiry) {
    const GArray *mentions = inquiry->outline->mentions;
    json_t *symbols = json_array();
    uint32_t next = 0;
    FOR_ELEMENT (const Section, section, inquiry->outline->sections) {
        uint32_t first = next;
        for (; next < mentions->len && AT(mentions, Mention, next).span.start < section->span.end;
             next++)
            json_array_append_new(symbols, declared_symbol(inquiry, &AT(mentions, Mention, next),
                                                           section->directive));
        if (clause_keywords(section->directive))
            json_array_append_new(
                symbols,
                section_symbol(inquiry, section,
                               next > first ? &AT(mentions, Mention, first) : NULL, next - first));
    }
    return symbols;
}
