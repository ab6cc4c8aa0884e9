#include "base/output.h"

void output_write(const char *text, size_t length, void *context) {
    const Output *output = context;
    if (output->waiting)
        g_ptr_array_add(output->waiting, g_strndup(text, length));
    else if (output->write)
        output->write(text, length, output->context);
}

void output_hold(Output *output) {
    if (!output)
        return;
    g_assert(!output->waiting);
    output->waiting = g_ptr_array_new_with_free_func(g_free);
}

void output_release(Output *output) {
    if (!output)
        return;
    g_autoptr(GPtrArray) waiting = g_steal_pointer(&output->waiting);
    FOR_EACH (const char, message, waiting)
        output_write(message, strlen(message), output);
}
