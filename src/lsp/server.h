// A language server. In: the bytes of the Language Server Protocol 3.17, from an editor. Out: its
// answers, and diagnostics. docs/editors.md says what it offers.
#ifndef CPLUSC_LSP_SERVER_H
#define CPLUSC_LSP_SERVER_H

#include "lsp/analysis.h"

typedef struct Server Server;

// `reading` lacks its texts.
Server *server_new(Pool *pool, Reading reading, Output output);

// Handles the messages that are complete. Diagnostics wait for a request or for the last message,
// so a burst of changes is analysed once. Returns false once the editor has said `exit`.
bool server_feed(Server *server, const char *bytes, size_t length);

// Does a little of the work that references would need. False if none is left.
bool server_prepare(Server *server);

// Whether the editor has asked for `shutdown`, as it should before it leaves.
bool server_is_shut_down(const Server *server);

#endif
