// The life cycle of the server, and the dispatch of JSON-RPC messages.
#include "lsp/server.h"

#include "lsp/features.h"
#include "lsp/problems.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMETERS = -32602,
    NOT_INITIALISED = -32002,
    REQUEST_FAILED = -32803
};
enum { INCREMENTAL_SYNC = 2, LOG_WARNING = 2 };

struct Server {
    Transport transport;
    Workspace *workspace;
    json_t *published;
    bool is_initialised, is_shut_down, has_exited;
    bool has_changes; // since the diagnostics were published
};

typedef enum { AT_POSITION, IN_RANGE, OF_DOCUMENT } Scope;

typedef struct {
    const char *method;
    Scope scope;
    json_t *(*answer)(Inquiry *inquiry);
} ServerFeature;

static const ServerFeature features[] = {
    {"textDocument/definition", AT_POSITION, lsp_definition},
    {"textDocument/references", AT_POSITION, lsp_references},
    {"textDocument/prepareRename", AT_POSITION, lsp_prepare_rename},
    {"textDocument/rename", AT_POSITION, lsp_rename},
    {"textDocument/hover", AT_POSITION, lsp_hover},
    {"textDocument/completion", AT_POSITION, lsp_completion},
    {"textDocument/codeAction", IN_RANGE, lsp_code_actions},
    {"textDocument/documentSymbol", OF_DOCUMENT, lsp_symbols},
};

Server *server_new(Pool *pool, Reading reading, Output output) {
    return POOL_INIT(pool, Server, .transport = {.output = output, .input = pool_text(pool)},
                     .workspace = workspace_new(pool, reading),
                     .published = pool_adopt(pool, json_object(), (GDestroyNotify)json_delete));
}

static void reply(Server *server, json_t *id, json_t *result) {
    transport_send(&server->transport, json_pack("{sO so?}", "id", id, "result", result));
}

static void refuse(Server *server, json_t *id, int code, const char *message) {
    transport_send(&server->transport, json_pack("{sO? s{si so}}", "id", id, "error", "code", code,
                                                 "message", json_of_text(message)));
}

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_t *initialise(Server *server, const json_t *parameters) {
    const json_t *folders = json_object_get(parameters, "workspaceFolders");
    FOR_INDEX (i, json_array_size(folders)) {
        if (string_at(json_array_get(folders, i), "uri"))
            workspace_add_root(server->workspace, string_at(json_array_get(folders, i), "uri"));
    }
    if (server->workspace->roots->len == 0 && string_at(parameters, "rootUri"))
        workspace_add_root(server->workspace, string_at(parameters, "rootUri"));
    server->is_initialised = true;
    json_t *capabilities =
        json_pack("{ss s{sb si sb} s{s[ss]} s{sb} s{s[s]}}", "positionEncoding", "utf-16",
                  "textDocumentSync", "openClose", true, "change", INCREMENTAL_SYNC, "save", true,
                  "completionProvider", "triggerCharacters", "'", "/", "renameProvider",
                  "prepareProvider", true, "codeActionProvider", "codeActionKinds", "quickfix");
    static const char *const plain[] = {"definitionProvider", "referencesProvider", "hoverProvider",
                                        "documentSymbolProvider"};
    FOR_INDEX (i, G_N_ELEMENTS(plain))
        json_object_set_new(capabilities, plain[i], json_true());
    return json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name", "cplusc",
                     "version", CPLUSC_VERSION);
}

// NULL if the parameters name none that is open.
static Document *document_of(const Server *server, const json_t *parameters) {
    const char *uri = string_at(json_object_get(parameters, "textDocument"), "uri");
    return uri ? workspace_document(server->workspace, uri) : NULL;
}

static bool read_place(Inquiry *inquiry, Scope scope) {
    const Source *source = inquiry->outline->source;
    const json_t *range = json_object_get(inquiry->parameters, "range");
    const json_t *position = json_object_get(inquiry->parameters, "position");
    size_t start = 0;
    size_t end = 0;
    if (scope != OF_DOCUMENT &&
        !(offset_of(source->text, source->length,
                    scope == IN_RANGE ? json_object_get(range, "start") : position, &start) &&
          offset_of(source->text, source->length,
                    scope == IN_RANGE ? json_object_get(range, "end") : position, &end)))
        return false;
    inquiry->start = (uint32_t)start;
    inquiry->end = (uint32_t)end;
    inquiry->mention = outline_mention_at(inquiry->outline, inquiry->start);
    return true;
}

static void serve(Server *server, json_t *id, const ServerFeature *feature,
                  const json_t *parameters) {
    Document *document = document_of(server, parameters);
    g_autoptr(Pool) pool = pool_new();
    Inquiry inquiry = {.pool = pool,
                       .workspace = server->workspace,
                       .document = document,
                       .parameters = parameters};
    inquiry.analysis = document ? workspace_analysis(server->workspace, document) : NULL;
    inquiry.outline = document ? analysis_outline(inquiry.analysis, document->path) : NULL;
    if (!inquiry.outline || !read_place(&inquiry, feature->scope)) {
        refuse(server, id, INVALID_PARAMETERS,
               inquiry.outline ? "expected a position or a range"
                               : "expected a document that is open");
        return;
    }
    json_t *result = feature->answer(&inquiry);
    g_assert(!(result && inquiry.refusal));
    if (inquiry.refusal)
        refuse(server, id, REQUEST_FAILED, inquiry.refusal);
    else
        reply(server, id, result);
}

static void publish(Server *server) {
    if (server->has_changes && !server->is_shut_down)
        problems_publish(server->workspace, &server->transport, server->published);
    server->has_changes = false;
}

static void take_request(Server *server, json_t *id, const char *method, const json_t *parameters) {
    const ServerFeature *feature = NULL;
    FOR_INDEX (i, G_N_ELEMENTS(features))
        feature = g_str_equal(method, features[i].method) ? &features[i] : feature;
    if (!server->is_initialised && g_str_equal(method, "initialize")) {
        reply(server, id, initialise(server, parameters));
    } else if (!server->is_initialised) {
        refuse(server, id, NOT_INITIALISED, "expected 'initialize' first");
    } else if (server->is_shut_down || g_str_equal(method, "initialize")) {
        refuse(server, id, INVALID_REQUEST,
               server->is_shut_down ? "expected 'exit' after 'shutdown'"
                                    : "expected 'initialize' only once");
    } else if (g_str_equal(method, "shutdown")) {
        publish(server);
        server->is_shut_down = true;
        reply(server, id, NULL);
    } else if (feature) {
        serve(server, id, feature, parameters);
    } else {
        refuse(server, id, METHOD_NOT_FOUND, "there is no such method");
    }
    publish(server);
}

// False if the parameters do not fit the method. Other methods are ignored, as the protocol allows.
static bool synchronise(Server *server, const char *method, const json_t *parameters) {
    const json_t *item = json_object_get(parameters, "textDocument");
    const json_t *changes = json_object_get(parameters, "contentChanges");
    Document *document = document_of(server, parameters);
    bool fits = true;
    if (g_str_equal(method, "textDocument/didOpen")) {
        fits = string_at(item, "uri") && string_at(item, "text");
        if (fits)
            document =
                workspace_open(server->workspace, string_at(item, "uri"), string_at(item, "text"),
                               json_string_length(json_object_get(item, "text")));
    } else if (g_str_equal(method, "textDocument/didChange")) {
        fits = document && json_is_array(changes);
        for (size_t i = 0; fits && i < json_array_size(changes); i++)
            fits = workspace_change(server->workspace, document, json_array_get(changes, i));
    } else if (g_str_equal(method, "textDocument/didClose")) {
        fits = document != NULL;
        if (fits)
            workspace_close(server->workspace, g_steal_pointer(&document));
    } else if (g_str_equal(method, "textDocument/didSave") ||
               g_str_equal(method, "workspace/didChangeWatchedFiles")) {
        workspace_refresh(server->workspace);
    } else {
        return true;
    }
    if (document && json_is_integer(json_object_get(item, "version")))
        document->version = json_integer_value(json_object_get(item, "version"));
    server->has_changes = true;
    return fits;
}

static void take_notification(Server *server, const char *method, const json_t *parameters) {
    server->has_exited = g_str_equal(method, "exit");
    if (server->is_initialised && !server->is_shut_down && !synchronise(server, method, parameters))
        transport_send(&server->transport,
                       json_pack("{ss s{si ss+}}", "method", "window/logMessage", "params", "type",
                                 LOG_WARNING, "message", "ignored a malformed ", method));
}

static void take_message(Server *server, GBytes *body) {
    json_error_t error;
    size_t length = g_bytes_get_size(body);
    g_autoptr(json_t) message = json_loadb(length ? g_bytes_get_data(body, NULL) : "", length,
                                           JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    json_t *id = json_object_get(message, "id");
    bool is_request = json_is_integer(id) || json_is_string(id);
    const char *method = string_at(message, "method");
    if (!message)
        refuse(server, NULL, PARSE_ERROR, error.text);
    else if (method && is_request)
        take_request(server, id, method, json_object_get(message, "params"));
    else if (method && !id)
        take_notification(server, method, json_object_get(message, "params"));
    else if (!json_object_get(message, "result") && !json_object_get(message, "error"))
        refuse(server, is_request ? id : NULL, INVALID_REQUEST,
               "expected a request or a notification");
}

bool server_feed(Server *server, const char *bytes, size_t length) {
    transport_feed(&server->transport, bytes, length);
    for (GBytes *body = NULL; !server->has_exited && (body = transport_next(&server->transport));) {
        take_message(server, body);
        g_bytes_unref(body);
    }
    if (!server->has_exited)
        publish(server);
    return !server->has_exited;
}

bool server_prepare(Server *server) {
    return !server->is_shut_down && workspace_guess_ahead(server->workspace);
}

bool server_is_shut_down(const Server *server) {
    return server->is_shut_down;
}
