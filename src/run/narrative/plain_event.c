#include "run/narrative/plain_event.h"

enum { MOST_DIGITS = 15 };

// The name that starts at `*at`, which is moved past it. NULL if there is none, or it is a macro's.
static const char *take_name(const Description *description, char **at) {
    char *start = *at;
    if (!g_ascii_isalpha(*start))
        return NULL;
    while (g_ascii_isalnum(**at) || **at == '_')
        ++*at;
    char after = **at;
    **at = '\0';
    const char *name = macros_have(description->macros, start)
                           ? NULL
                           : values_name(description->signature->reader.values, start);
    **at = after;
    return name;
}

// VALUE_UNDEFINED unless it is an object.
static Value take_argument(const Description *description, char **at) {
    Values *values = description->signature->reader.values;
    if (g_ascii_isdigit(**at)) {
        const char *start = *at;
        int64_t number = 0;
        for (; g_ascii_isdigit(**at) && *at - start < MOST_DIGITS; ++*at)
            number = 10 * number + (**at - '0');
        return number <= values->largest_integer && (*start != '0' || *at == start + 1)
                   ? value_of_integer(number)
                   : VALUE_UNDEFINED;
    }
    const char *text = take_name(description, at);
    const Name *name = text ? signature_find(description->signature, text, 0) : NULL;
    bool is_object = text && (!name || (name->is_object && !name->family && !name->variables));
    return is_object ? values_atom(values, text) : VALUE_UNDEFINED;
}

Ground plain_event_read(const Description *description, char *text, size_t length,
                        Value *arguments) {
    const Signature *signature = description->signature;
    const Ground nothing = {.index = NO_INDEX};
    char *at = text;
    const char *action = take_name(description, &at);
    uint32_t arity = 0;
    while (action && *at == (arity ? ',' : '(') && arity < MOST_ARGUMENTS) {
        at++;
        arguments[arity] = take_argument(description, &at);
        if (arguments[arity++] == VALUE_UNDEFINED)
            return nothing;
    }
    if (!action || arity == 0 || *at != ')' || at + 1 != text + length)
        return nothing;
    const Name *name = signature_find(signature, action, arity);
    const Family *family = name ? name->family : NULL;
    return family && kind_is_proper_action(family->kind) && family->domain == signature->boolean
               ? ground_find(signature, family, arguments)
               : nothing;
}
