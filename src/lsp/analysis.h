// In: a file, and the files that make up its spec. Out: their outlines and entities, and if wanted
// their diagnostics and as much of their description as could be read. Nothing is grounded.
#ifndef CPLUSC_LSP_ANALYSIS_H
#define CPLUSC_LSP_ANALYSIS_H

#include "front/description.h"
#include "lsp/entities.h"

// How to read files.
typedef struct {
    // Makes a loader with the user's settings, and applies their allowances to the diagnostics.
    Loader *(*new_loader)(const Reader *reader, void *context);
    void *context;
    Limits limits;
    GHashTable *texts; // the open documents, as for Loader
} Reading;

typedef struct {
    Diagnostic diagnostic;
    GArray *notes; // of Diagnostic
} Problem;

typedef struct {
    Pool *pool;
    Diagnostics diagnostics;
    Limits limits;
    Loader *loader;
    GPtrArray *outlines;
    GHashTable *by_path; // canonical, to Outline
    GHashTable *paths;   // by Source
    Entities entities;

    GArray *problems;               // of Problem
    const Description *description; // or NULL
    unsigned hidden_errors;         // that a syntax error may have caused
    bool is_too_large;              // the reading met a limit
} Analysis;

// `specs` are read before `path`. One that is not absolute is looked for as an include would be.
// The first gives only outlines and entities.
Analysis *analysis_of_names(const Reading *reading, const GPtrArray *specs, const char *path);
Analysis *analysis_new(const Reading *reading, const GPtrArray *specs, const char *path);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

// By canonical path; NULL if it was not read.
static inline const Outline *analysis_outline(const Analysis *analysis, const char *path) {
    return g_hash_table_lookup(analysis->by_path, path);
}

// The canonical path; NULL if the source is no file.
static inline const char *analysis_path(const Analysis *analysis, const Source *source) {
    return g_hash_table_lookup(analysis->paths, source);
}

// By the file's ending.
Role role_of_file(const char *path);

// The file that a mention in `:- include` has led to; or NULL.
const Source *included_file(const Mention *mention);

#endif
