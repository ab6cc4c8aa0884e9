// Puts a call under its spec's time limit and cancel flag.
#include "api/spec.h"

void cplusc_spec_set_cancelled(cplusc_spec *spec, bool is_cancelled) {
    if (spec)
        atomic_store(&spec->is_cancelled, is_cancelled);
}

void call_begin(Call *call, cplusc_spec *spec, bool keeps_state) {
    if (!spec || spec->call)
        return;
    spec_drop_prepared(spec);
    call->spec = spec;
    call->cancellation =
        (Cancellation){.flag = &spec->is_cancelled,
                       .deadline = spec->time_limit ? g_get_monotonic_time() + spec->time_limit : 0,
                       .keeps_state = keeps_state};
    call->outer = cancellation_install(&call->cancellation);
    spec->call = call;
}

bool call_is_abandoned(const cplusc_spec *spec) {
    return spec && spec->call && spec->call->cancellation.reason &&
           !spec->call->cancellation.keeps_state;
}

void call_end(Call *call) {
    cplusc_spec *spec = call->spec;
    if (!spec)
        return;
    g_assert(spec->call == call && cancellation_current() == &call->cancellation);
    bool is_abandoned = call_is_abandoned(spec);
    cancellation_install(call->outer);
    spec->call = NULL;
    if (!is_abandoned)
        return;
    diagnostics_restart(&spec->diagnostics);
    report_refusal(&spec->diagnostics, NO_SPAN, "%s", call->cancellation.reason);
}
