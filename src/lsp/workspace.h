// The documents that the editor has open, each with its analysis, which is made on first need.
#ifndef CPLUSC_LSP_WORKSPACE_H
#define CPLUSC_LSP_WORKSPACE_H

#include "lsp/analysis.h"
#include "lsp/positions.h"

typedef struct {
    char *uri;
    char *path; // canonical
    json_int_t version;
    bool is_published;  // the editor has had diagnostics since it last changed
    Analysis *analysis; // NULL if out of date
} Document;

typedef struct {
    Reading reading;
    GPtrArray *roots;     // the editor's folders
    GPtrArray *documents; // in the order of opening
    GHashTable *guesses;  // by path: the specs that were guessed for it; kept until a file is saved
} Workspace;

// `reading` lacks its texts.
Workspace *workspace_new(Pool *pool, Reading reading);
void workspace_add_root(Workspace *workspace, const char *uri);

// NULL if it is not open.
Document *workspace_document(const Workspace *workspace, const char *uri);
Document *workspace_document_at(const Workspace *workspace, const char *path);

Document *workspace_open(Workspace *workspace, const char *uri, const char *text, size_t length);
void workspace_close(Workspace *workspace, Document *document);
// Takes a TextDocumentContentChangeEvent. False if it is none.
bool workspace_change(Workspace *workspace, Document *document, const json_t *change);
// Files may have changed on disk.
void workspace_refresh(Workspace *workspace);

// The `specs` for an analysis of any file. The caller frees the list.
GPtrArray *workspace_specs(Workspace *workspace, const char *path);
// Guesses the spec of one more file beside the documents. False if none is left.
bool workspace_guess_ahead(Workspace *workspace);
const Analysis *workspace_analysis(Workspace *workspace, Document *document);

// The URI by which the editor knows a canonical path.
json_t *workspace_uri(const Workspace *workspace, const char *path);
// A Location; NULL if the span is in no file.
json_t *workspace_location(const Workspace *workspace, const Analysis *analysis, Span span);

#endif
