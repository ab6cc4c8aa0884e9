#include "lsp/entities.h"

#define ANY_ARITY NO_INDEX

// With `file`, only one that is declared there.
static Entity *find(const Entities *entities, const char *name, MentionKind kind, uint32_t arity,
                    const Source *file) {
    const GPtrArray *named = g_hash_table_lookup(entities->by_name, name);
    for (uint32_t i = 0; named && i < named->len; i++) {
        Entity *entity = named->pdata[i];
        if (entity->first->kind == kind && (arity == ANY_ARITY || entity->first->arity == arity) &&
            (!file || entity->first->span.source == file))
            return entity;
    }
    return NULL;
}

static Entity *declared_by(const Entities *entities, const Mention *mention) {
    bool is_local = mention->kind == MENTION_VARIABLE || mention->kind == MENTION_EQUATION;
    return find(entities, mention->name, mention->kind, mention->arity,
                is_local ? mention->span.source : NULL);
}

// A macro is expanded before it is declared, and a sort among objects stands for its members.
static const Entity *overriding(const Entities *entities, const Mention *mention) {
    const Entity *macro = find(entities, mention->name, MENTION_MACRO, mention->arity, NULL);
    return macro || mention->kind != MENTION_OBJECT
               ? macro
               : find(entities, mention->name, MENTION_SORT, mention->arity, NULL);
}

static void declare(Pool *pool, Entities *entities, const Mention *mention) {
    Entity *entity = declared_by(entities, mention);
    if (!entity) {
        entity = POOL_INIT(pool, Entity, mention, pool_list(pool));
        if (!g_hash_table_contains(entities->by_name, mention->name))
            g_hash_table_insert(entities->by_name, (char *)mention->name, pool_list(pool));
        list_add(g_hash_table_lookup(entities->by_name, mention->name), entity);
        list_add(entities->all, entity);
    }
    list_add(entity->declarations, mention);
}

static void declare_all(Pool *pool, Entities *entities, const Outline *outline, MentionKind kind) {
    FOR_ELEMENT (const Mention, mention, outline->mentions) {
        if (mention->kind == kind && (kind == MENTION_MACRO || !overriding(entities, mention)))
            declare(pool, entities, mention);
    }
}

Entities entities_new(Pool *pool, const GPtrArray *outlines) {
    Entities entities = {pool_list(pool), pool_table(pool, g_str_hash, g_str_equal)};
    FOR_INDEX (kind, MENTION_OBJECT + 1) {
        FOR_EACH (const Outline, outline, outlines)
            declare_all(pool, &entities, outline, kind);
    }
    return entities;
}

// The rule of signature_variable: the first that would be met if `file` were read on its own.
static const Entity *first_variable(const Entities *entities, const char *name, const Source *file,
                                    GHashTable *visited) {
    if (!g_hash_table_add(visited, (Source *)file))
        return NULL;
    const Entity *own = find(entities, name, MENTION_VARIABLE, 0, file);
    for (const Inclusion *inclusion = file->inclusions;
         inclusion && !(own && own->first->span.start < inclusion->offset);
         inclusion = inclusion->next) {
        const Entity *found = first_variable(entities, name, inclusion->source, visited);
        if (found)
            return found;
    }
    return own;
}

static const Entity *variable_for(const Entities *entities, const Mention *mention) {
    const Entity *any = find(entities, mention->name, MENTION_VARIABLE, mention->arity, NULL);
    const Entity *own =
        find(entities, mention->name, MENTION_VARIABLE, mention->arity, mention->span.source);
    if (own || !any)
        return own;
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    const Entity *included = first_variable(entities, mention->name, mention->span.source, visited);
    return included ? included : any;
}

static const Entity *in_formula(const Entities *entities, const Mention *mention) {
    const char *name = mention->name;
    uint32_t arity = mention->arity;
    const Entity *choices[] = {
        find(entities, name, MENTION_EQUATION, arity, mention->span.source),
        mention->kind == MENTION_IN_LOG ? NULL : variable_for(entities, mention),
        find(entities, name, MENTION_CONSTANT, arity, NULL),
        find(entities, name, MENTION_OBJECT, arity, NULL),
        arity == 0 ? find(entities, name, MENTION_CONSTANT, ANY_ARITY, NULL) : NULL, // a pattern
        arity <= 1 ? find(entities, name, MENTION_SORT, 0, NULL)
                   : NULL, // a stand-in, or in a macro
    };
    FOR_INDEX (i, G_N_ELEMENTS(choices)) {
        if (choices[i])
            return choices[i];
    }
    return NULL;
}

const Entity *entities_resolve(const Entities *entities, const Mention *mention) {
    bool is_quoted_file =
        mention->kind == MENTION_FILE && mention->span.source->text[mention->span.start] == '\'';
    const Entity *first = is_quoted_file ? NULL : overriding(entities, mention);
    if (first || mention->kind == MENTION_FILE || mention->kind == MENTION_LABEL)
        return first;
    if (mention_declares(mention))
        return declared_by(entities, mention);
    if (mention->kind != MENTION_AS_SORT)
        return in_formula(entities, mention);
    const Entity *sort = find(entities, mention->name, MENTION_SORT, mention->arity, NULL);
    return sort ? sort : find(entities, mention->name, MENTION_OBJECT, mention->arity, NULL);
}

const Entity *entities_guess(const Entities *entities, const Mention *mention) {
    const Entity *entity = entities_resolve(entities, mention);
    const GPtrArray *named = g_hash_table_lookup(entities->by_name, mention->name);
    return entity || !named || mention->kind >= MENTION_FILE ? entity : named->pdata[0];
}

char *declaration_text(const Mention *declaration) {
    g_assert(mention_declares(declaration));
    Span term = declaration->span;
    term.end = declaration->term_end;
    g_autofree char *name = span_quote(term);
    g_autofree char *type = declaration->type.source ? span_quote(declaration->type) : NULL;
    return type
               ? g_strconcat(name, declaration->kind == MENTION_MACRO ? " -> " : " :: ", type, NULL)
               : g_steal_pointer(&name);
}
