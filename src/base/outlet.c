#include "base/outlet.h"

#include <assert.h>

void outlet_write(const char *text, size_t length, void *context) {
    const Outlet *outlet = context;
    if (outlet->waiting)
        g_ptr_array_add(outlet->waiting, g_strndup(text, length));
    else if (outlet->write)
        outlet->write(text, length, outlet->context);
}

void outlet_hold(Outlet *outlet) {
    if (!outlet)
        return;
    assert(!outlet->waiting);
    outlet->waiting = g_ptr_array_new_with_free_func(g_free);
}

void outlet_release(Outlet *outlet) {
    if (!outlet)
        return;
    g_autoptr(GPtrArray) waiting = g_steal_pointer(&outlet->waiting);
    FOR_EACH (const char, message, waiting)
        outlet_write(message, strlen(message), outlet);
}
