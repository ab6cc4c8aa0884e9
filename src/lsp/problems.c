#include "lsp/problems.h"

// LSP's DiagnosticSeverity.
enum { LSP_ERROR = 1, LSP_WARNING = 2 };

static void add_related(json_t *related, json_t *location, const char *message) {
    if (location)
        json_array_append_new(
            related, json_pack("{so so}", "location", location, "message", json_of_text(message)));
}

json_t *json_of_problem(const Workspace *workspace, const Analysis *analysis,
                        const Problem *problem, Span place) {
    const Diagnostic *diagnostic = &problem->diagnostic;
    Span typed = span_as_typed(diagnostic->span);
    g_autoptr(GString) message = g_string_new(NULL);
    json_t *related = json_array();
    if (typed.source != place.source && analysis_path(analysis, typed.source)) {
        g_autofree char *file = g_path_get_basename(typed.source->name);
        g_string_printf(message, "%s:%" G_GUINT64_FORMAT ": ", file, span_position(typed).line);
        add_related(related, workspace_location(workspace, analysis, typed), "the error is here");
    }
    g_string_append(message, diagnostic->message);
    if (diagnostic->hint)
        g_string_append_printf(message, "; %s", diagnostic->hint);
    if (diagnostic->span.expansion)
        add_related(related, workspace_location(workspace, analysis, diagnostic->span),
                    "in this macro");
    FOR_ELEMENT (const Diagnostic, note, problem->notes) {
        if (note->span.source)
            add_related(related, workspace_location(workspace, analysis, span_as_typed(note->span)),
                        note->message);
        else
            g_string_append_printf(message, "\n%s", note->message);
    }
    bool is_warning = diagnostic->severity == SEVERITY_WARNING;
    return json_pack("{so si ss* ss so so}", "range", range_of(place), "severity",
                     is_warning ? LSP_WARNING : LSP_ERROR, "code",
                     is_warning ? warning_name(diagnostic->name) : NULL, "source", "cplusc",
                     "message", json_of_text(message->str), "relatedInformation", related);
}

// Where a document shows an error from elsewhere: at the include that leads there, else on its
// first line. NO_SPAN if it is a part of another file, and the error does not keep it from being
// checked.
static Span place_for(const Analysis *analysis, const Outline *outline, const Source *elsewhere) {
    FOR_ELEMENT (const Mention, mention, outline->mentions) {
        const Source *file = mention->kind == MENTION_FILE ? included_file(mention) : NULL;
        if (file && (file == elsewhere || source_includes(file, elsewhere)))
            return mention->span;
    }
    FOR_EACH (const Outline, other, analysis->outlines) {
        if (elsewhere && !analysis->loader->incomplete &&
            source_includes(other->source, outline->source))
            return NO_SPAN;
    }
    return (Span){outline->source, 0, (uint32_t)strcspn(outline->source->text, "\r\n"), NULL};
}

// Takes over `uri`.
static json_t *list_for(json_t *by_uri, json_t *uri) {
    if (!json_object_get(by_uri, json_string_value(uri)))
        json_object_set_new(by_uri, json_string_value(uri), json_array());
    json_t *list = json_object_get(by_uri, json_string_value(uri));
    json_decref(uri);
    return list;
}

// Several documents may include the same file.
static void add_once(json_t *list, json_t *diagnostic) {
    FOR_INDEX (i, json_array_size(list)) {
        if (json_equal(json_array_get(list, i), diagnostic)) {
            json_decref(diagnostic);
            return;
        }
    }
    json_array_append_new(list, diagnostic);
}

// Of the errors in another file, the first is shown in the document too.
static void gather(Workspace *workspace, Document *document, json_t *by_uri) {
    const Analysis *analysis = workspace_analysis(workspace, document);
    const Outline *outline = analysis_outline(analysis, document->path);
    json_t *own = list_for(by_uri, json_string(document->uri));
    g_autoptr(GHashTable) mentioned = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; outline && i < analysis->problems->len; i++) {
        const Problem *problem = &AT(analysis->problems, Problem, i);
        Span place = span_as_typed(problem->diagnostic.span);
        const char *path = analysis_path(analysis, place.source);
        if (place.source == outline->source) {
            json_array_append_new(own, json_of_problem(workspace, analysis, problem, place));
        } else if (problem->diagnostic.severity == SEVERITY_ERROR) {
            Span here = place_for(analysis, outline, place.source);
            if (here.source && (!path || g_hash_table_add(mentioned, (char *)path)))
                json_array_append_new(own, json_of_problem(workspace, analysis, problem, here));
            if (path && !workspace_document_at(workspace, path))
                add_once(list_for(by_uri, workspace_uri(workspace, path)),
                         json_of_problem(workspace, analysis, problem, place));
        }
    }
}

void problems_publish(Workspace *workspace, Transport *transport, json_t *published) {
    g_autoptr(json_t) current = json_object();
    const char *uri = NULL;
    json_t *list = NULL;
    json_object_foreach (published, uri, list)
        json_object_set_new(current, uri, json_array());
    FOR_EACH (Document, document, workspace->documents)
        gather(workspace, document, current);
    json_object_foreach (current, uri, list) {
        Document *document = workspace_document(workspace, uri);
        if (!json_equal(list, json_object_get(published, uri)) ||
            (document && !document->is_published))
            transport_send(transport,
                           json_pack("{ss s{ss so* sO}}", "method",
                                     "textDocument/publishDiagnostics", "params", "uri", uri,
                                     "version", document ? json_integer(document->version) : NULL,
                                     "diagnostics", list));
        if (document)
            document->is_published = true;
        if (document || json_array_size(list) > 0)
            json_object_set(published, uri, list);
        else
            json_object_del(published, uri);
    }
}
