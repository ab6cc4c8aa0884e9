#include "lsp/workspace.h"

#include "lsp/spec_choice.h"

static void document_free(void *data) {
    Document *document = data;
    analysis_free(document->analysis);
    g_free(document->uri);
    g_free(document->path);
    g_free(document);
}

static GHashTable *table_by_path(Pool *pool, GDestroyNotify free_value) {
    return pool_adopt(pool, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value),
                      (GDestroyNotify)g_hash_table_unref);
}

Workspace *workspace_new(Pool *pool, Reading reading) {
    reading.texts = table_by_path(pool, (GDestroyNotify)g_bytes_unref);
    Workspace *workspace = POOL_INIT(pool, Workspace, reading, pool_list(pool), pool_list(pool),
                                     table_by_path(pool, (GDestroyNotify)g_ptr_array_unref));
    g_ptr_array_set_free_func(workspace->roots, g_free);
    g_ptr_array_set_free_func(workspace->documents, document_free);
    return workspace;
}

// A document that is no file, such as `untitled:1`, gets a name in a folder that has no files.
static char *path_of(const char *uri) {
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    g_autofree char *escaped = g_uri_escape_string(uri, NULL, FALSE);
    return path ? canonical_path(path) : g_strconcat("/dev/null/", escaped, NULL);
}

void workspace_add_root(Workspace *workspace, const char *uri) {
    list_add(workspace->roots, path_of(uri));
}

Document *workspace_document_at(const Workspace *workspace, const char *path) {
    FOR_EACH (Document, document, workspace->documents) {
        if (g_str_equal(document->path, path))
            return document;
    }
    return NULL;
}

Document *workspace_document(const Workspace *workspace, const char *uri) {
    FOR_EACH (Document, document, workspace->documents) {
        if (g_str_equal(document->uri, uri))
            return document;
    }
    g_autofree char *path = path_of(uri);
    return workspace_document_at(workspace, path);
}

// An incomplete analysis may have lacked just this file.
static void invalidate(const Workspace *workspace, const char *path) {
    FOR_EACH (Document, document, workspace->documents) {
        const Analysis *analysis = document->analysis;
        if (analysis && (analysis_outline(analysis, path) || analysis->loader->incomplete))
            g_clear_pointer(&document->analysis, analysis_free);
    }
}

static void set_text(Workspace *workspace, Document *document, GBytes *text) {
    g_hash_table_insert(workspace->reading.texts, g_strdup(document->path), text);
    document->is_published = false;
    invalidate(workspace, document->path);
}

Document *workspace_open(Workspace *workspace, const char *uri, const char *text, size_t length) {
    Document *document = workspace_document(workspace, uri);
    if (!document) {
        document =
            g_memdup2(&(Document){.uri = g_strdup(uri), .path = path_of(uri)}, sizeof *document);
        list_add(workspace->documents, document);
    }
    g_hash_table_remove(workspace->guesses, document->path);
    set_text(workspace, document, g_bytes_new(text, length));
    return document;
}

void workspace_close(Workspace *workspace, Document *document) {
    invalidate(workspace, document->path);
    g_hash_table_remove(workspace->reading.texts, document->path);
    g_ptr_array_remove(workspace->documents, document);
}

bool workspace_change(Workspace *workspace, Document *document, const json_t *change) {
    const json_t *range = json_object_get(change, "range");
    const json_t *inserted = json_object_get(change, "text");
    gsize length = 0;
    const char *old =
        g_bytes_get_data(g_hash_table_lookup(workspace->reading.texts, document->path), &length);
    size_t start = 0;
    size_t end = length;
    if (!json_is_string(inserted) ||
        (json_is_object(range) &&
         !(offset_of(old, length, json_object_get(range, "start"), &start) &&
           offset_of(old, length, json_object_get(range, "end"), &end) && start <= end)))
        return false;
    GString *text =
        g_string_erase(g_string_new_len(old, (gssize)length), (gssize)start, (gssize)(end - start));
    g_string_insert_len(text, (gssize)start, json_string_value(inserted),
                        (gssize)json_string_length(inserted));
    set_text(workspace, document, g_string_free_to_bytes(text));
    return true;
}

void workspace_refresh(Workspace *workspace) {
    g_hash_table_remove_all(workspace->guesses);
    FOR_EACH (Document, document, workspace->documents)
        g_clear_pointer(&document->analysis, analysis_free);
}

GPtrArray *workspace_specs(Workspace *workspace, const char *path) {
    GPtrArray *named = specs_named(&workspace->reading, path);
    if (named)
        return named;
    if (!g_hash_table_contains(workspace->guesses, path))
        g_hash_table_insert(workspace->guesses, g_strdup(path),
                            specs_guessed(&workspace->reading, path));
    return g_ptr_array_ref(g_hash_table_lookup(workspace->guesses, path));
}

bool workspace_guess_ahead(Workspace *workspace) {
    g_autoptr(Pool) pool = pool_new();
    FOR_EACH (const Document, document, workspace->documents) {
        g_autofree char *folder = g_path_get_dirname(document->path);
        const GPtrArray *files = source_files(pool, &workspace->reading, folder, false);
        FOR_EACH (const char, file, files) {
            if (is_spec_name(file) || g_hash_table_contains(workspace->guesses, file))
                continue;
            g_autoptr(GPtrArray) specs = workspace_specs(workspace, file);
            // It is not there if the file names its spec.
            if (g_hash_table_contains(workspace->guesses, file))
                return true;
        }
    }
    return false;
}

const Analysis *workspace_analysis(Workspace *workspace, Document *document) {
    if (!document->analysis) {
        g_autoptr(GPtrArray) specs = workspace_specs(workspace, document->path);
        document->analysis = analysis_new(&workspace->reading, specs, document->path);
    }
    return document->analysis;
}

json_t *workspace_uri(const Workspace *workspace, const char *path) {
    const Document *document = workspace_document_at(workspace, path);
    g_autofree char *uri = document ? g_strdup(document->uri) : g_filename_to_uri(path, NULL, NULL);
    g_assert(uri);
    return json_string(uri);
}

json_t *workspace_location(const Workspace *workspace, const Analysis *analysis, Span span) {
    const char *path = analysis_path(analysis, span.source);
    return path ? json_pack("{so so}", "uri", workspace_uri(workspace, path), "range",
                            range_of(span))
                : NULL;
}
