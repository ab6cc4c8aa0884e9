// Turns the problems of the open documents into LSP's diagnostics, and tells the editor what
// changed.
#ifndef CPLUSC_LSP_PROBLEMS_H
#define CPLUSC_LSP_PROBLEMS_H

#include "lsp/transport.h"
#include "lsp/workspace.h"

// The problem as a Diagnostic at `place`.
json_t *json_of_problem(const Workspace *workspace, const Analysis *analysis,
                        const Problem *problem, Span place);

// `published` has the diagnostics that the editor holds, by URI, and is brought up to date.
void problems_publish(Workspace *workspace, Transport *transport, json_t *published);

#endif
