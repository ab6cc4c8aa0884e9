#include "base/cancel.h"

enum { POLLS_PER_CLOCK_READING = 64 };

static _Thread_local Cancellation *current;

Cancellation *cancellation_current(void) {
    return current;
}

Cancellation *cancellation_install(Cancellation *cancellation) {
    Cancellation *replaced = current;
    current = cancellation;
    return replaced;
}

bool cancel_search(void) {
    Cancellation *own = current;
    if (!own || own->reason)
        return own != NULL;
    if (own->flag && atomic_load(own->flag))
        own->reason = "the call was cancelled";
    else if (own->deadline && g_get_monotonic_time() >= own->deadline)
        own->reason = "the time limit was reached";
    return own->reason != NULL;
}

bool cancel_construction(void) {
    Cancellation *own = current;
    return own && !own->keeps_state &&
           (own->reason || (++own->polls % POLLS_PER_CLOCK_READING == 0 && cancel_search()));
}

const char *cancel_reason(void) {
    return current ? current->reason : NULL;
}
