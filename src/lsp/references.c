// References and renaming. A file may be part of several specs, so both look at every spec of the
// workspace: two declarations are one thing if some mention, in a file that they share, names each.
#include "lsp/features.h"
#include "lsp/keywords.h"
#include "lsp/spec_choice.h"

typedef struct {
    const Analysis *analysis;
    const Entity *entity;
    const Mention *mention;
    const char *place; // the same in every analysis
} Occurrence;

// The folders that have a file with this text, as a set.
static GHashTable *folders_with(Pool *pool, const Reading *reading, const GPtrArray *files,
                                const char *text) {
    GHashTable *folders = pool_table(pool, g_str_hash, g_str_equal);
    FOR_EACH (const char, file, files) {
        char *folder = pool_adopt(pool, g_path_get_dirname(file), g_free);
        if (!g_hash_table_contains(folders, folder) && file_contains(reading, file, text))
            g_hash_table_add(folders, folder);
    }
    return folders;
}

// The files of the workspace and of the document's folder, each once.
static GPtrArray *all_files(const Inquiry *inquiry) {
    Pool *pool = inquiry->pool;
    const Workspace *workspace = inquiry->workspace;
    GPtrArray *listed =
        source_files(pool, &workspace->reading,
                     pool_adopt(pool, g_path_get_dirname(inquiry->document->path), g_free), false);
    FOR_EACH (const char, root, workspace->roots)
        g_ptr_array_extend(listed, source_files(pool, &workspace->reading, root, true), NULL, NULL);
    GHashTable *seen = pool_table(pool, g_str_hash, g_str_equal);
    GPtrArray *files = pool_list(pool);
    FOR_EACH (char, file, listed) {
        if (g_hash_table_add(seen, file))
            list_add(files, file);
    }
    return files;
}

static bool is_in_any(const GPtrArray *analyses, const char *path) {
    FOR_EACH (const Analysis, analysis, analyses) {
        if (analysis_outline(analysis, path))
            return true;
    }
    return false;
}

static void add_analysis(const Inquiry *inquiry, const GPtrArray *specs, const char *file,
                         GPtrArray *analyses) {
    list_add(analyses,
             pool_adopt(inquiry->pool, analysis_of_names(&inquiry->workspace->reading, specs, file),
                        (GDestroyNotify)analysis_free));
}

// Guessing a spec is slow. A supplement that another one includes has been read with that one's
// spec, so only its namesake is left to try.
static void add_supplement(const Inquiry *inquiry, const char *file, GPtrArray *analyses) {
    bool is_included = is_in_any(analyses, file);
    const char *namesake = namesake_of(inquiry->pool, &inquiry->workspace->reading, file, ".cp");
    g_autoptr(GPtrArray) specs =
        is_included ? g_ptr_array_new() : workspace_specs(inquiry->workspace, file);
    if (is_included && namesake)
        list_add(specs, namesake);
    if (!is_included || namesake)
        add_analysis(inquiry, specs, file, analyses);
}

// Any file near one with the name may include that. A part of a spec that has been analysed needs
// no analysis of its own, so the supplements come first, and then the outermost specs.
static GPtrArray *analyses_with(const Inquiry *inquiry, const char *name) {
    Pool *pool = inquiry->pool;
    const Reading *reading = &inquiry->workspace->reading;
    const GPtrArray *files = all_files(inquiry);
    GHashTable *folders = folders_with(pool, reading, files, name);
    GPtrArray *near = pool_list(pool);
    FOR_EACH (const char, file, files) {
        g_autofree char *folder = g_path_get_dirname(file);
        if (g_hash_table_contains(folders, folder) && !g_str_equal(file, inquiry->document->path))
            list_add(near, file);
    }
    put_outermost_first(reading, near);
    GPtrArray *analyses = pool_list(pool);
    GPtrArray *parts = pool_list(pool);
    list_add(analyses, inquiry->analysis);
    FOR_EACH (const char, file, near) {
        g_autoptr(GPtrArray) named = specs_named(reading, file);
        if (named)
            add_analysis(inquiry, named, file, analyses);
        else if (!is_supplement(reading, file))
            list_add(parts, file);
        else if (file_contains(reading, file, name) || file_contains(reading, file, "include"))
            add_supplement(inquiry, file, analyses);
    }
    FOR_EACH (const char, part, parts) {
        if (!is_in_any(analyses, part))
            add_analysis(inquiry, pool_list(pool), part, analyses);
    }
    return analyses;
}

static void add_occurrences(Pool *pool, const Analysis *analysis, const Outline *outline,
                            const char *name, GArray *occurrences) {
    FOR_ELEMENT (const Mention, mention, outline->mentions) {
        const Entity *entity = g_str_equal(mention->name, name)
                                   ? entities_resolve(&analysis->entities, mention)
                                   : NULL;
        if (entity)
            APPEND(occurrences, Occurrence, analysis, entity, mention,
                   pool_printf(pool, "%s\n%010u", analysis_path(analysis, outline->source),
                               mention->span.start));
    }
}

static int compare_places(gconstpointer left, gconstpointer right) {
    return strcmp(((const Occurrence *)left)->place, ((const Occurrence *)right)->place);
}

// The occurrences of the entity and of all that are one with it, by place. A place comes once for
// each analysis that has it.
static GArray *find_occurrences(const Inquiry *inquiry, const Entity *entity) {
    Pool *pool = inquiry->pool;
    const GPtrArray *analyses = analyses_with(inquiry, entity->first->name);
    GArray *all = pool_array(pool, sizeof(Occurrence));
    FOR_EACH (const Analysis, analysis, analyses) {
        FOR_EACH (const Outline, outline, analysis->outlines)
            add_occurrences(pool, analysis, outline, entity->first->name, all);
    }
    GHashTable *entities = pool_table(pool, NULL, NULL);
    GHashTable *places = pool_table(pool, g_str_hash, g_str_equal);
    for (bool has_grown = g_hash_table_add(entities, (Entity *)entity); has_grown;) {
        has_grown = false;
        FOR_VALUE (Occurrence, occurrence, all) {
            if (!g_hash_table_contains(entities, occurrence.entity) &&
                !g_hash_table_contains(places, occurrence.place))
                continue;
            has_grown |= g_hash_table_add(entities, (Entity *)occurrence.entity);
            has_grown |= g_hash_table_add(places, (char *)occurrence.place);
        }
    }
    GArray *found = pool_array(pool, sizeof(Occurrence));
    FOR_VALUE (Occurrence, occurrence, all) {
        if (g_hash_table_contains(places, occurrence.place))
            g_array_append_val(found, occurrence);
    }
    g_array_sort(found, compare_places);
    return found;
}

static bool repeats_place(const GArray *occurrences, const Occurrence *occurrence) {
    return occurrence > &AT(occurrences, Occurrence, 0) &&
           compare_places(occurrence - 1, occurrence) == 0;
}

json_t *lsp_references(Inquiry *inquiry) {
    const Entity *entity = inquiry_entity(inquiry);
    if (!entity)
        return NULL;
    bool wants_declarations = json_is_true(
        json_object_get(json_object_get(inquiry->parameters, "context"), "includeDeclaration"));
    const GArray *occurrences = find_occurrences(inquiry, entity);
    json_t *locations = json_array();
    FOR_ELEMENT (const Occurrence, occurrence, occurrences) {
        if (!repeats_place(occurrences, occurrence) &&
            (wants_declarations || occurrence->mention->kind != occurrence->entity->first->kind))
            json_array_append_new(locations,
                                  workspace_location(inquiry->workspace, occurrence->analysis,
                                                     occurrence->mention->span));
    }
    return locations;
}

// NULL after a refusal.
static const Entity *entity_to_rename(Inquiry *inquiry) {
    const Entity *entity =
        inquiry->mention ? entities_resolve(&inquiry->analysis->entities, inquiry->mention) : NULL;
    if (!entity) {
        inquiry->refusal = "there is no declared name here";
        return NULL;
    }
    FOR_EACH (const Mention, declaration, entity->declarations) {
        if (declaration->span.source->is_library)
            inquiry->refusal =
                pool_printf(inquiry->pool, "'%s' is declared in a spec that comes with cplusc",
                            declaration->name);
    }
    return inquiry->refusal ? NULL : entity;
}

json_t *lsp_prepare_rename(Inquiry *inquiry) {
    return entity_to_rename(inquiry) ? range_of(inquiry->mention->span) : NULL;
}

// The name that the text stands for; NULL if it is not one name.
static const char *name_typed_as(Pool *pool, const char *text) {
    const Source *source = source_new(pool, "", text, strlen(text));
    const GArray *lexemes = lexemes_of(pool, source, pool_array(pool, sizeof(Span)));
    const Lexeme *name = lexemes->len == 1 ? &AT(lexemes, Lexeme, 0) : NULL;
    if (!name || name->end - name->start != strlen(text))
        return NULL;
    bool is_closed = name->kind == LEXEME_QUOTED && name->end > 2 &&
                     text[name->end - 1] == text[0] && *name->text;
    return name->kind == LEXEME_WORD || is_closed ? name->text : NULL;
}

// A mention that would be captured by the new name, or would capture the renamed ones; or NULL.
static const Mention *rival_in(const Analysis *analysis, const char *name, uint32_t arity) {
    FOR_EACH (const Outline, outline, analysis->outlines) {
        FOR_ELEMENT (const Mention, mention, outline->mentions) {
            if (mention->kind < MENTION_FILE && g_str_equal(mention->name, name) &&
                (mention->arity == arity || mention->arity == 0 || arity == 0))
                return mention;
        }
    }
    return NULL;
}

json_t *lsp_rename(Inquiry *inquiry) {
    Pool *pool = inquiry->pool;
    const Entity *entity = entity_to_rename(inquiry);
    const char *typed = json_string_value(json_object_get(inquiry->parameters, "newName"));
    const char *name = typed ? name_typed_as(pool, typed) : NULL;
    if (entity && (!name || is_keyword(name)))
        inquiry->refusal =
            name ? pool_printf(pool, "'%s' is a word of the language; expected another name", name)
                 : "expected a name, or any text in single quotes";
    if (!entity || !name || inquiry->refusal)
        return NULL;
    const GArray *occurrences = find_occurrences(inquiry, entity);
    GHashTable *checked = pool_table(pool, NULL, NULL);
    json_t *changes = json_object();
    FOR_ELEMENT (const Occurrence, occurrence, occurrences) {
        const Mention *rival =
            !g_str_equal(name, entity->first->name) &&
                    g_hash_table_add(checked, (Entity *)occurrence->entity)
                ? rival_in(occurrence->analysis, name, occurrence->entity->first->arity)
                : NULL;
        if (rival) {
            inquiry->refusal =
                pool_printf(pool, "'%s' is already used, at %s:%" G_GUINT64_FORMAT, name,
                            rival->span.source->name, span_position(rival->span).line);
            json_decref(changes);
            return NULL;
        }
        if (repeats_place(occurrences, occurrence))
            continue;
        json_t *uri =
            workspace_uri(inquiry->workspace,
                          analysis_path(occurrence->analysis, occurrence->mention->span.source));
        if (!json_object_get(changes, json_string_value(uri)))
            json_object_set_new(changes, json_string_value(uri), json_array());
        json_array_append_new(json_object_get(changes, json_string_value(uri)),
                              text_edit(occurrence->mention->span, typed));
        json_decref(uri);
    }
    return json_pack("{so}", "changes", changes);
}
