#include "lsp/transport.h"

#include <stdlib.h>

enum { LONGEST_HEADER = 1024, LONGEST_BODY = 1 << 28 };

static const char length_field[] = "Content-Length:";

void transport_feed(Transport *transport, const char *bytes, size_t length) {
    g_string_erase(transport->input, 0, (gssize)transport->taken);
    transport->taken = 0;
    g_string_append_len(transport->input, bytes, (gssize)length);
}

// Returns false if more input is needed.
static bool take_header(Transport *transport) {
    const GString *input = transport->input;
    for (; transport->taken + strlen(length_field) <= input->len; transport->taken++) {
        const char *field = input->str + transport->taken;
        if (g_ascii_strncasecmp(field, length_field, strlen(length_field)) != 0)
            continue;
        size_t available = MIN(input->len - transport->taken, LONGEST_HEADER);
        const char *end = g_strstr_len(field, (gssize)available, "\r\n\r\n");
        if (!end && available < LONGEST_HEADER && !memchr(field, '\0', available))
            return false;
        const char *digits = field + strlen(length_field);
        char *after = NULL;
        guint64 length = g_ascii_strtoull(digits, &after, 10);
        if (!end || after == digits || after > end || *after != '\r' || length > LONGEST_BODY)
            continue;
        transport->body_length = length;
        transport->taken = (size_t)(end - input->str) + strlen("\r\n\r\n");
        return true;
    }
    return false;
}

GBytes *transport_next(Transport *transport) {
    transport->has_header = transport->has_header || take_header(transport);
    if (!transport->has_header || transport->input->len - transport->taken < transport->body_length)
        return NULL;
    GBytes *body = g_bytes_new(transport->input->str + transport->taken, transport->body_length);
    transport->taken += transport->body_length;
    transport->has_header = false;
    return body;
}

void transport_send(Transport *transport, json_t *message) {
    g_assert(json_is_object(message));
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    g_autofree char *text = g_strdup_printf("%s %zu\r\n\r\n%s", length_field, strlen(body), body);
    output_write(text, strlen(text), &transport->output);
    free(body);
    json_decref(message);
}
