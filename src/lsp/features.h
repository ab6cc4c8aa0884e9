// The requests about a document. Each returns its result, or NULL for JSON's null.
#ifndef CPLUSC_LSP_FEATURES_H
#define CPLUSC_LSP_FEATURES_H

#include "lsp/workspace.h"

typedef struct {
    Pool *pool;
    Workspace *workspace;
    const Document *document;
    const Analysis *analysis;
    const Outline *outline;
    const json_t *parameters;
    uint32_t start, end;    // of the range; for a position, both are its offset
    const Mention *mention; // at `start`; or NULL
    const char *refusal;    // set by a request that fails, to say why
} Inquiry;

json_t *lsp_definition(Inquiry *inquiry);
json_t *lsp_symbols(Inquiry *inquiry);
json_t *lsp_references(Inquiry *inquiry);
json_t *lsp_prepare_rename(Inquiry *inquiry);
json_t *lsp_rename(Inquiry *inquiry);
json_t *lsp_hover(Inquiry *inquiry);
json_t *lsp_completion(Inquiry *inquiry);
json_t *lsp_code_actions(Inquiry *inquiry);

// What the mention is taken for; or NULL.
static inline const Entity *inquiry_entity(const Inquiry *inquiry) {
    return inquiry->mention ? entities_guess(&inquiry->analysis->entities, inquiry->mention) : NULL;
}

#endif
