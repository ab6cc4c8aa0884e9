// The base protocol of LSP: JSON messages, each after a Content-Length header.
#ifndef CPLUSC_LSP_TRANSPORT_H
#define CPLUSC_LSP_TRANSPORT_H

#include "base/output.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    Output output;
    GString *input;
    size_t taken;       // of the input
    bool has_header;    // and its body has not all come yet
    size_t body_length; // by that header
} Transport;

void transport_feed(Transport *transport, const char *bytes, size_t length);

// The next body, which the caller frees; NULL if none is complete. Bytes that are no header are
// passed over, so a malformed message costs no more than itself and those that it overlaps.
GBytes *transport_next(Transport *transport);

// Takes over the message, an object, and adds the version of JSON-RPC.
void transport_send(Transport *transport, json_t *message);

#endif
